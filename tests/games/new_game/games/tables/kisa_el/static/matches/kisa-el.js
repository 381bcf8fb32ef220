// A tap on a card buries or plays it, from the viewer's hand or the open one.

import { isRepeat } from "./controls.js";
import { heldCards, patchHand, putInOrder } from "./hand.js";
import { submitOnce } from "./outbox.js";
import { current } from "./updates.js";

document.addEventListener("click", (click) => {
  const card = /** @type {Element} */ (click.target).closest("button[data-card]:enabled");
  if (!card || isRepeat(click)) return;
  submitOnce({ type: current().phase, card: card.getAttribute("data-card") });
});

patchHand((/** @type {() => { order: Element[] }} */ change) => putInOrder(change().order));
putInOrder(heldCards());
