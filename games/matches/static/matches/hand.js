// The viewer's cards. A push changes their buttons in place, so it cannot take one from a finger.

import { arrive, rectOf } from "./motion.js";
import { all, byId, table } from "./state.js";

const FROM_SERVER = ["disabled", "aria-label", "data-fits", "data-foul", "data-fresh"];
const DEAL_STEP_MS = 45;

export const hand = byId("hand");
export const heldCards = () => all("button[data-card]", hand);

/** Calls `onChange(change)` for each push of the hand; `change()` gives `{ added, order }`. */
export function patchHand(onChange) {
  table.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
    if (detail.target !== hand) return;
    detail.shouldSwap = false;
    onChange(() => patch(all("button", detail.fragment)));
  });
}

function patch(wanted) {
  // Of two twins, the one that was sent away is the one to go.
  const isLeaving = (card) => card.matches(".leaving, .named");
  const removed = heldCards().sort((one, other) => isLeaving(one) - isLeaving(other));
  const added = [];
  const order = wanted.map((model) => {
    const at = removed.findIndex((card) => card.dataset.card === model.dataset.card);
    if (at < 0) return added[added.push(model) - 1];
    const [card] = removed.splice(at, 1);
    for (const name of FROM_SERVER) {
      if (model.hasAttribute(name)) card.setAttribute(name, model.getAttribute(name));
      else card.removeAttribute(name);
    }
    return card;
  });
  for (const card of removed) {
    if (card === document.activeElement) (card.nextElementSibling ?? card.previousElementSibling)?.focus();
    card.remove();
  }
  hand.append(...added);
  return { added, order };
}

/** The order in the page is the order for the Tab key, for a screen reader and of overlapping. */
export function putInOrder(cards) {
  const focused = document.activeElement;
  cards.forEach((card, at) => hand.children[at] === card || hand.insertBefore(card, hand.children[at]));
  hand.classList.add("ready");
  if (cards.includes(focused)) focused.focus({ preventScroll: true });
}

export function dealFrom(source) {
  const from = rectOf(source);
  heldCards().forEach((card, at) => arrive(card, from, 1 + at * DEAL_STEP_MS));
}
