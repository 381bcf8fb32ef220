// The table of Yanık: taps, drags and keys, and the places that light up for a card.

import { toast } from "../js/toast.js";
import { isRepeat, stepOf } from "./controls.js";
import { enableDragging } from "./drag.js";
import { hand, heldCards } from "./hand.js";
import { collect, gain, lay, openAutomatically, placeJokerMeld, putBack, putOn, sort, waysOf } from "./laying.js";
import { isLaying, showOpening, terms } from "./opening.js";
import { words } from "./question.js";
import { groups, moveTo, pick, pickedCard, rack, slotNearest, slotOf } from "./rack.js";
import { all, byId, table } from "./state.js";
import { announce } from "./turn.js";
import { current } from "./updates.js";
import "./yanik-felt.js";

const SOURCES = "#draw, #take:not([data-opens])";
const TARGETS = "[data-drop], [data-meld], #lay_off";

function lightTargets() {
  const card = isLaying() && pickedCard();
  const melds = card && terms().opened ? waysOf(card).map(({ meld }) => byId(`meld_${meld}`)) : [];
  const lit = card ? [...melds, ...all("[data-drop]")] : [];
  for (const target of all(TARGETS)) target.classList.toggle("lit", lit.includes(target));
  const fitting = isLaying() && (card ? melds.length > 0 : heldCards().some((each) => each.dataset.fits));
  byId("lay_off")?.classList.toggle("primary", fitting);
}

function tapRack(click) {
  const [card, picked] = [click.target.closest("[data-card]"), pickedCard()];
  // While a card could be played, tapping another is a change of mind, not a place for the first.
  if (!picked || card === picked || (card && isLaying())) return pick(card === picked ? null : card);
  moveTo(picked, card ? slotOf(card) : slotNearest({ x: click.clientX, y: click.clientY }));
  pick(null);
}

/** The card meant for a target: the one picked up, the one the keyboard is on, or the only one. */
function cardFor(target, click) {
  const focused = !click.detail && document.activeElement.closest("[data-card]");
  const candidates = heldCards().filter((card) => target.id !== "lay_off" || card.dataset.fits);
  const obvious = candidates.length === 1 && target.matches("#lay_off, #discard") && candidates[0];
  return pickedCard() || focused || obvious;
}

function tapTarget(target, click) {
  const card = cardFor(target, click);
  if (card) card.matches(".leaving") || putOn(target, card);
  else if (target.id === "discard" && !isLaying()) table.querySelector('[data-opens="discards"]').click();
  else if (isLaying()) toast(words.pick, "info");
}

async function press(button, action) {
  button.classList.add("pressed");
  await action;
  button.classList.remove("pressed");
}

table.querySelector(".felt").addEventListener("click", (click) => {
  const on = (selector) => click.target.closest(selector);
  if (!current().seated) return;
  if (on("#rack")) return tapRack(click);
  if (isRepeat(click)) return;
  if (on(SOURCES)) gain(on(SOURCES));
  else if (on("[data-pending]") && !pickedCard()) press(on("button"), placeJokerMeld(on("button").dataset.pending));
  else if (on(TARGETS)) tapTarget(on(TARGETS), click);
  else if (on("[data-sort]")) press(on("button"), sort(on("button").dataset.sort));
  else if (on("[data-auto]")) press(on("button"), openAutomatically(on("button").dataset.auto));
  else if (on("#collect")) press(on("button"), collect());
  else if (on("#lay")) press(on("button"), lay());
  else pick(null);
});

enableDragging({
  cardAt(pressed) {
    const drawing = current().mine && current().phase === "draw";
    const source = drawing && pressed.closest(SOURCES);
    return source ? source.querySelector(".card:last-child") : pressed.closest("[data-card]");
  },
  onStart: (card) => pick(card.dataset.card ? card : null),
  onDrop(card, target, point, ghost) {
    const source = card.closest(SOURCES);
    if (source && target === rack) return gain(source, ghost, slotNearest(point));
    if (!source && target && target !== rack) return putOn(target, card, ghost);
    if (!source && target) moveTo(card, slotNearest(point));
    pick(null);
    putBack(card, ghost);
  },
});

hand.addEventListener("keydown", (event) => {
  if (event.key === "Escape") pick(null);
  if (!event.shiftKey || !stepOf(event)) return;
  const card = event.target;
  moveTo(card, slotOf(card) + stepOf(event));
  announce(groups().find((group) => group.includes(card)).map((each) => each.ariaLabel).join(", "));
});

function refresh() {
  lightTargets();
  showOpening();
}
table.addEventListener("rack:change", refresh);
refresh();
