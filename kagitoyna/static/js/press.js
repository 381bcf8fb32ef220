// The page's part in making a press safe to repeat (core/presses.py) and its refusal seen.

import { toast } from "./toast.js";

const DOUBLE_TAP_MS = 350;
const DOUBLE_KEY_MS = 600;
const FINGER_PX = 24;
// The same request, this long after its answer, is meant anew.
const ANEW_MS = 1000;

const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
const served = arrival?.type === "back_forward" ? null : document.querySelector("[name=press]");
// One for the page, since a part that is fetched again between two taps comes with another.
let key = served?.getAttribute("value") ?? newKey();
let answeredAt = Infinity;

addEventListener("pageshow", ({ persisted }) => {
  if (persisted) key = newKey();
});

document.addEventListener("submit", ({ target }) => {
  /** @type {Element} */ (target).querySelector("[name=press]")?.setAttribute("value", key);
});

document.addEventListener("htmx:configRequest", (event) => {
  const { verb, elt, formData, triggeringEvent } = /** @type {CustomEvent} */ (event).detail;
  if (verb !== "post" || triggeringEvent?.isTrusted === false || elt.matches("[hx-params=none]")) return;
  if (event.timeStamp - answeredAt > ANEW_MS) key = newKey();
  answeredAt = Infinity;
  formData.set("press", key);
});

document.addEventListener("htmx:afterRequest", (event) => {
  const { xhr, requestConfig } = /** @type {CustomEvent} */ (event).detail;
  // After a lost answer or a server's failure it may have been done, so the next try is the same press.
  const isKnown = xhr.status > 0 && xhr.status < 500;
  if (isKnown && requestConfig.formData.get("press") === key) answeredAt = event.timeStamp;
});

/** @type {KeyboardEvent | PointerEvent | null} */
let last = null;
let repeatedAt = -Infinity;

/** @param {KeyboardEvent | PointerEvent} now */
function repeatsLast(now) {
  const gap = now.timeStamp - (last?.timeStamp ?? -Infinity);
  if (now instanceof KeyboardEvent) {
    // A shortcut is meant each time it is typed, as when three cards are placed in a row.
    const isDouble = ["Enter", " "].includes(now.key) && gap < DOUBLE_KEY_MS;
    return last instanceof KeyboardEvent && now.key === last.key && (now.repeat || isDouble);
  }
  // Not every phone counts taps in a click's `detail`.
  if (!(last instanceof PointerEvent) || now.pointerType !== "touch" || gap > DOUBLE_TAP_MS) return false;
  return Math.hypot(now.clientX - last.clientX, now.clientY - last.clientY) < FINGER_PX;
}

/** @param {KeyboardEvent | PointerEvent} now */
function note(now) {
  repeatedAt = repeatsLast(now) ? now.timeStamp : -Infinity;
  last = now;
}
addEventListener("keydown", note, true);
addEventListener("pointerdown", note, true);

/**
 * The second half of a double click, tap or Enter lands on whatever the first put in its place.
 * @param {MouseEvent} click
 */
export const isRepeat = (click) => click.detail > 1 || click.timeStamp - repeatedAt < DOUBLE_KEY_MS;

/** Something has happened that the next press may be an answer to, however soon it comes. */
export function forgetLastPress() {
  last = null;
}

// A repeat on the same button is let through: the server knows it, and the first may have been lost.
/** @type {Element | null} */
let pressed = null;
// An update may turn a button into its opposite, as Mute into Unmute.
let pressedWords = "";

/** @param {MouseEvent} click */
function spareOtherButtons(click) {
  const button = /** @type {Element} */ (click.target).closest("form button, button[hx-post]");
  if (!isRepeat(click)) [pressed, pressedWords] = [button, button?.textContent ?? ""];
  else if (button && (button !== pressed || button.textContent !== pressedWords)) {
    click.preventDefault();
    click.stopPropagation();
  }
}
addEventListener("click", spareOtherButtons, true);

// A browser says nothing of a wrong field that it cannot show.
/** @param {Event} event */
function reveal({ target }) {
  const field = /** @type {HTMLInputElement} */ (target);
  field.closest("details")?.setAttribute("open", "");
  if (!field.offsetParent) toast(`${field.labels?.[0]?.textContent ?? field.name} ${field.validationMessage}`);
}
addEventListener("invalid", reveal, true);

document.querySelector(".errorlist, .notice.error")?.scrollIntoView({ block: "nearest" });
for (const sent of document.querySelectorAll(".toast")) toast(sent.textContent ?? "", sent.classList[1]);
