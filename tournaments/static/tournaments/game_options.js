// Offers only the options that the chosen game has.

const form = /** @type {HTMLFormElement} */ (document.querySelector("form.settings"));

function offer() {
  const game = String(new FormData(form).get("game"));
  for (const each of form.querySelectorAll("[data-games]")) {
    const control = /** @type {HTMLInputElement} */ (each);
    control.disabled = !control.dataset.games?.split(" ").includes(game);
    control.closest(".setting")?.toggleAttribute("hidden", control.disabled);
  }
}

form.addEventListener("change", offer);
// A browser puts the last choice back after Back or a reload.
addEventListener("pageshow", offer);
