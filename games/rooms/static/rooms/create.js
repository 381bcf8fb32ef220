// Shows the options of the chosen game. The others are disabled too, so none can block the form.

const form = /** @type {HTMLFormElement} */ (document.querySelector(".room-form"));

function showOptions() {
  const game = String(new FormData(form).get("game"));
  for (const option of form.querySelectorAll("fieldset")) {
    const games = option.dataset.games?.split(" ");
    if (!games) continue;
    option.hidden = !games.includes(game);
    option.disabled = option.hidden;
  }
}

form.addEventListener("change", showOptions);
// A browser puts the last choice back after Back or a reload.
addEventListener("pageshow", showOptions);
