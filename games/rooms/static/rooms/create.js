// Shows the options of the chosen game. The others are disabled too, so none can block the form.

const form = /** @type {HTMLFormElement} */ (document.querySelector(".room-form"));
/** @type {Record<string, Record<string, string>> | null} Each game's last house rules. */
const starting = JSON.parse(form.dataset.starting ?? "null");

function showOptions() {
  const sent = new FormData(form);
  for (const option of form.querySelectorAll("fieldset")) {
    const games = option.dataset.games?.split(" ");
    if (!games) continue;
    option.hidden = !games.includes(String(sent.get("game")));
    option.disabled = option.hidden || ("casual" in option.dataset && sent.has("rated"));
  }
}

/**
 * Games share a field, but a target that suits one would end another at once.
 * @param {Record<string, string>} values
 */
function fill(values) {
  for (const field of form.querySelectorAll(".option :is(select, input:not([type=checkbox]))")) {
    const control = /** @type {HTMLInputElement} */ (field);
    if (!control.matches(":disabled") || control.closest("[data-casual]")) {
      control.value = values[control.name] ?? "";
    }
  }
}

form.addEventListener("change", (event) => {
  showOptions();
  const { name, value } = /** @type {HTMLInputElement} */ (event.target);
  if (name === "game" && starting) fill(starting[value]);
});
// A browser puts the last choice back after Back or a reload.
addEventListener("pageshow", showOptions);
