// Yanık's rack: where each card stands, and which one is picked up. Only this browser knows.

import { dealFrom, heldCards, patchHand, putInOrder } from "./hand.js";
import { JOKER, meldsIn, rankOf } from "./melds.js";
import { centreOf, rectOf, shift } from "./motion.js";
import { ROW, SLOTS, emptyRack, freeSlot, groupsOf, layOut, move } from "./slots.js";
import { all, byId, element, table } from "./state.js";
import { load, save } from "./storage.js";
import { watch } from "./updates.js";

const KEY = "kagitoyna-racks";
const TABLES_KEPT = 8;

export const rack = byId("rack");
const grooves = emptyRack().map(() => element("span", "groove"));
let slots = emptyRack();
let picked = null;
let deal = null;
let arrivals = [];
// The slots that the cards in the opening areas came from, as [face, slot].
let vacated = [];
// The slot that the card being drawn was dragged to.
let awaited = null;
// How the rack was shown when `slots` was last looked at.
let folded = false;

export const faceOf = (card) => card.dataset.face;
export const pickedCard = () => picked;
export const groups = () => groupsOf(slots, folded);
export const slotOf = (card) => slots.indexOf(card);
export const slotRect = (at = freeSlot(slots)) => rectOf(grooves[at]);
export const drawTo = (at) => (awaited = at);
export const placedFaces = () => all("[data-group] .card").map(faceOf);

const isFolded = () => grooves[0].offsetTop !== grooves[ROW].offsetTop;
const changed = () => rack.dispatchEvent(new CustomEvent("rack:change", { bubbles: true }));

export function pick(card) {
  picked?.removeAttribute("aria-pressed");
  picked = card;
  picked?.setAttribute("aria-pressed", "true");
  rack.classList.toggle("picking", picked !== null);
  changed();
}

export function slotNearest({ x, y }) {
  const distances = grooves.map((groove) => {
    const centre = centreOf(rectOf(groove));
    return Math.hypot(centre.x - x, centre.y - y);
  });
  return distances.indexOf(Math.min(...distances));
}

export function moveTo(card, at) {
  if (at < 0 || at >= SLOTS) return;
  move(slots, card, at, folded);
  shift(heldCards(), paint);
}

/** `melds` and `loose` are faces, as the server arranged them. */
export function arrange(melds, loose) {
  const unplaced = heldCards();
  const cardsOf = (faces) => faces.flatMap((face) => takeFrom(unplaced, face) ?? []);
  slots = melds.length ? layOut(melds.map(cardsOf), cardsOf(loose)) : bySuit(cardsOf(loose));
  unplaced.forEach((card) => (slots[freeSlot(slots)] = card));
  vacated = [];
  shift(heldCards(), paint);
}

function takeFrom(cards, face) {
  const at = cards.findIndex((card) => faceOf(card) === face);
  return at < 0 ? null : cards.splice(at, 1)[0];
}

function paint() {
  slots.forEach((card, at) => {
    card?.style.setProperty("--slot", at);
    card?.style.setProperty("--column", at % ROW);
    card?.style.setProperty("--row", Math.floor(at / ROW));
  });
  putInOrder(slots.filter(Boolean));
  remember();
  changed();
}

function remember() {
  const { [table.dataset.code]: _, ...others } = load(KEY);
  const mine = { deal, folded, vacated, faces: slots.map((card) => card && faceOf(card)) };
  const kept = [[table.dataset.code, mine], ...Object.entries(others)].slice(0, TABLES_KEPT);
  save(KEY, Object.fromEntries(kept));
}

function startDeal(number) {
  const stored = load(KEY)[table.dataset.code];
  const cards = heldCards();
  deal = number;
  vacated = [];
  if (stored?.deal === deal && Array.isArray(stored.faces)) {
    slots = emptyRack().map((_, at) => takeFrom(cards, stored.faces[at]));
    cards.forEach((card) => (slots[freeSlot(slots)] = card));
    if (Array.isArray(stored.vacated)) vacated = stored.vacated.filter(Array.isArray);
    folded = stored.folded ?? isFolded();
  } else {
    slots = bySuit(cards);
  }
}

function bySuit(cards) {
  cards.sort((one, other) => rankOf(faceOf(one)) - rankOf(faceOf(other)));
  const ofSuit = (suit) => cards.filter((card) => faceOf(card)[1] === suit);
  return layOut([..."SHCD"].map(ofSuit), cards.filter((card) => faceOf(card) === JOKER));
}

function followHand() {
  const placed = placedFaces();
  const isUnlisted = (face) => placed.filter((each) => each === face).length > vacated.filter(([each]) => each === face).length;
  slots.forEach((card, at) => {
    if (!card || card.isConnected) return;
    slots[at] = null;
    if (isUnlisted(faceOf(card))) vacated.push([faceOf(card), at]);
  });
  for (const card of heldCards().filter((each) => !slots.includes(each))) {
    const listed = vacated.findLastIndex(([face]) => face === faceOf(card));
    move(slots, card, listed < 0 ? (awaited ?? freeSlot(slots)) : vacated.splice(listed, 1)[0][1], folded);
    awaited = null;
  }
  if (!placed.length) vacated = [];
}

/** Turning the phone opens or closes the gap between the rows; the melds must stay as they were. */
function followFold() {
  const before = groups();
  folded = isFolded();
  const meldsOf = (some) => ["series", "pairs"].map((area) => meldsIn(some.map((group) => group.map(faceOf)), area));
  const isIntact = () => JSON.stringify(meldsOf(groups())) === JSON.stringify(meldsOf(before));
  if (isIntact()) return;
  slots = layOut(before, []);
  if (isIntact()) return;
  const isMelded = (group) => meldsOf([group]).flat().length > 0;
  slots = layOut(before.filter(isMelded), before.filter((group) => !isMelded(group)).flat());
}

/** The cards that the latest push brought. */
export const newCards = () => arrivals;

rack.prepend(element("div", "grooves", ...grooves));
patchHand((change) => (arrivals = change().added));
watch(
  ({ now, dealt }) => {
    if (picked && (!picked.isConnected || dealt)) pick(null);
    if (now.deal === deal) followHand();
    else startDeal(now.deal);
    if (!now.mine) awaited = null;
    followFold();
    paint();
    if (dealt) dealFrom(table.querySelector(".stock .card"));
  },
  () => (arrivals = []),
);
new ResizeObserver(() => {
  if (folded === isFolded()) return;
  followFold();
  requestAnimationFrame(paint);
}).observe(rack);
