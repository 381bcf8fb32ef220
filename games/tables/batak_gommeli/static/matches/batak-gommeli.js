// Gömmeli's burial. The choice stays in the page until it is confirmed, so it can be changed.

import "./batak.js";
import { toast } from "../js/toast.js";
import { isRepeat } from "./controls.js";
import { heldCards } from "./hand.js";
import { likeness } from "./motion.js";
import { isBusy, submitOnce } from "./outbox.js";
import { announce } from "./turn.js";
import { current, watch } from "./updates.js";

const TO_BURY = 4;
/** @type {string[]} */
let chosen = [];
let deal = current().deal;

const burial = () => /** @type {HTMLElement | null} */ (document.querySelector(".burial"));

function show() {
  const panel = burial();
  if (!panel || deal !== current().deal) chosen = [];
  deal = current().deal;
  /** @type {HTMLElement[]} */
  const cards = heldCards();
  for (const card of cards) card.ariaPressed = panel && String(chosen.includes(card.dataset.card ?? ""));
  panel?.querySelectorAll(".burial-places > span").forEach((place, at) => {
    const card = cards.find((each) => each.dataset.card === chosen[at]);
    place.replaceChildren(...(card ? [likeness(card)] : []));
  });
  panel?.querySelector("#bury")?.toggleAttribute("disabled", chosen.length < TO_BURY);
}

/**
 * @param {string} face
 * @param {DOMStringMap} words
 */
function toggle(face, words) {
  if (chosen.includes(face)) chosen = chosen.filter((each) => each !== face);
  else if (chosen.length === TO_BURY) toast(words.full);
  else if (chosen.push(face) === TO_BURY) announce(words.ready);
  show();
}

document.addEventListener("click", (click) => {
  const panel = burial();
  const target = /** @type {HTMLElement} */ (click.target);
  if (!panel || isBusy()) return;
  const face = target.closest("#hand .card, .burial .card")?.getAttribute("data-face");
  if (target.closest("#bury")) submitOnce({ type: "bury", cards: chosen });
  // A double tap would take back what it chose.
  else if (face && !(chosen.includes(face) && isRepeat(click))) toggle(face, panel.dataset);
});

watch(show);
