// Cards on the move. The page is always in its final state; only the looks catch up.

import { element, table } from "./state.js";

const TRAVEL_MS = 300;
const SHIFT_MS = 160;
const EASING = "cubic-bezier(0.2, 0.8, 0.3, 1)";
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export const rectOf = (node) => node.getBoundingClientRect();
export const centreOf = ({ left, top, width, height }) => ({ x: left + width / 2, y: top + height / 2 });
const timing = (ms, delay = 0) =>
  stillness.matches || document.hidden ? { duration: 0 } : { duration: ms, delay, easing: EASING };

/** The transform that puts something lying at `rect` onto `other`. */
function onto(rect, other) {
  const [here, there] = [centreOf(rect), centreOf(other)];
  const scale = Math.min(other.width, other.height / 1.4) / rect.width || 1;
  return `translate(${there.x - here.x}px, ${there.y - here.y}px) scale(${Math.min(scale, 2)})`;
}

/** `card` comes to where it now lies, from the rectangle `from`. */
export function arrive(card, from, delay = 0) {
  if (!card || !from) return;
  card.getAnimations().forEach((earlier) => earlier.cancel());
  const start = { transform: onto(rectOf(card), from), zIndex: 25, opacity: delay ? 0 : 1 };
  const frames = [start, { opacity: 1, offset: 0.2 }, { transform: "none", zIndex: 25 }];
  card.animate(frames, { ...timing(TRAVEL_MS, delay), fill: "backwards" });
}

/** Runs `change`, and slides those of `cards` that it moved. */
export function shift(cards, change) {
  const placeOf = (card) => [card.offsetLeft, card.offsetTop];
  const before = cards.map(placeOf);
  change();
  cards.map(placeOf).forEach(([left, top], at) => {
    const [dx, dy] = [before[at][0] - left, before[at][1] - top];
    if (!cards[at].isConnected || (!dx && !dy)) return;
    const frames = [{ transform: `translate(${dx}px, ${dy}px)` }, { transform: "none" }];
    cards[at].animate(frames, timing(SHIFT_MS));
  });
}

export const cardBack = () => element("span", "card back");

/** A likeness of a card that is no button and says nothing. */
export function likeness(card) {
  const copy = element("span", card.matches(".back") ? "card back" : "card");
  if (card.dataset.face) copy.dataset.face = card.dataset.face;
  copy.append(...card.cloneNode(true).childNodes);
  copy.ariaHidden = "true";
  return copy;
}

/** A likeness that floats over the table, at `rect`. */
export function ghostOf(card, rect = rectOf(card)) {
  const ghost = likeness(card);
  const width = Math.min(rect.width, rect.height / 1.4);
  ghost.classList.add("flying");
  ghost.style.setProperty("--card-width", `${width}px`);
  ghost.style.left = `${centreOf(rect).x - width / 2}px`;
  ghost.style.top = `${rect.top}px`;
  table.append(ghost);
  return ghost;
}

export function glide(ghost, to, opacity = 1) {
  const frame = { transform: onto(rectOf(ghost), to), opacity };
  return ghost.animate([frame], { ...timing(TRAVEL_MS), fill: "forwards" }).finished;
}

/** A likeness of `card` goes from one rectangle to another and is gone. */
export function depart(card, from, to) {
  const ghost = ghostOf(card, from);
  glide(ghost, to, 0.2).finally(() => ghost.remove());
}

const launched = new Set();

/**
 * Sends a ghost ahead of the server's answer, so that a tap is seen at once. The real card
 * takes over from it with `landingOf`; if none has by the time of `answer`, the card goes back.
 */
export async function launch(card, to, answer, ghost = ghostOf(card)) {
  launched.add(ghost);
  if (card.dataset.card) card.classList.add("leaving");
  glide(ghost, to);
  await answer;
  card.classList.remove("leaving");
  if (!launched.has(ghost)) return;
  const from = takeOver(ghost);
  if (card.isConnected) arrive(card, from);
}

/** Where the ghost of this face has got to, if one was launched. A back has no face. */
export function landingOf(face) {
  const ghost = [...launched].find((each) => each.dataset.face === face);
  return ghost && takeOver(ghost);
}

function takeOver(ghost) {
  const rect = rectOf(ghost);
  launched.delete(ghost);
  ghost.remove();
  return rect;
}
