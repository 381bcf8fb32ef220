// Buttons that send a message, and the keyboard.

import "./sheets.js";
import "./speed.js";
import "./terms.js";
import { forgetLastPress, isRepeat } from "../js/press.js";
import { submitOnce } from "./outbox.js";
import { all, byId, table } from "./state.js";
import { watch } from "./updates.js";

const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
let usingKeys = false;

export { isRepeat };

export const stepOf = (event) => STEPS[event.key] ?? 0;

table.addEventListener("click", async (click) => {
  const button = click.target.closest("[data-send]");
  if (!button || isRepeat(click)) return;
  button.classList.add("pressed");
  await submitOnce(JSON.parse(button.dataset.send));
  button.classList.remove("pressed");
});

// The second half of a double tap lands on the question or the sheet that the first one opened.
function spareDialog(click) {
  if (!isRepeat(click) || !click.target.closest("dialog:modal")) return;
  click.preventDefault();
  click.stopPropagation();
}
table.addEventListener("click", spareDialog, true);

const isUsable = (button) => !button.disabled && button.offsetWidth > 0;

function roam(step) {
  const choices = all(".choices button").filter(isUsable);
  const ring = choices.length ? choices : all("button[data-card]").filter(isUsable);
  const at = ring.indexOf(document.activeElement);
  ring.at(at < 0 ? Math.min(step, 0) : (at + step) % ring.length)?.focus();
}

document.addEventListener("keydown", (event) => {
  usingKeys = true;
  const elsewhere = event.target.closest("input, textarea, select, dialog:modal, #chat");
  if (elsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
  if (stepOf(event)) {
    if (!event.shiftKey && !event.target.closest("dialog")) roam(stepOf(event));
    return;
  }
  // The key marked I gives ı or İ on a Turkish keyboard.
  const key = event.key.replace(/[ıİ]/, "i").toLowerCase();
  const button = all("[data-key]").find((each) => each.dataset.key === key && !each.disabled);
  if (!button || event.repeat) return;
  event.preventDefault();
  button.click();
});
document.addEventListener("pointerdown", () => (usingKeys = false));

// The move that ends the viewer's turn is their own, even if the card was their partner's.
watch(({ fresh, was }) => fresh.slice(was?.mine ? 1 : 0).some(({ place }) => place) && forgetLastPress());

// Playing a card or a bid takes its button away; the next turn then starts on something useful.
watch(({ now }) => {
  const focused = document.activeElement;
  const lost = focused === document.body || focused.disabled || !focused.offsetWidth;
  if (!usingKeys || !lost || !now.mine) return;
  (byId("pass") ?? table.querySelector(".choices button, button[data-card]:enabled"))?.focus();
});

table.dataset.ready = "";
