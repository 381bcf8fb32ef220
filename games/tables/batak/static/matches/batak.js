// The table of every Batak game: the fan, playing a card, and tricks coming and going.

import { isRepeat } from "./controls.js";
import { dealFrom, hand, heldCards, patchHand, putInOrder } from "./hand.js";
import { arrive, depart, landingOf, launch, rectOf, shift } from "./motion.js";
import { isBusy, submit } from "./outbox.js";
import { preferences, tempo } from "./preferences.js";
import { play } from "./sound.js";
import { all, byId, element, pace, plateAt, table } from "./state.js";
import { cheer, flash } from "./moments.js";
import "./forced.js";
import { announce } from "./turn.js";
import { current, watch } from "./updates.js";

const LOOK_MS = 1300;
const FULL_ROW = 7;
const MOST_IN_TWO_ROWS = 16;
const middle = byId("middle");
let taken = null;

/** The rows of a narrow screen. They break between two suits, if that leaves them nearly even. */
function rowsOf(cards, count) {
  if (count === 1) return [cards];
  const even = Math.ceil(cards.length / count);
  const most = cards.length > 2 * FULL_ROW ? even + 1 : FULL_ROW;
  const offEven = (at) => Math.abs(at - cards.length / count);
  const [fold = even] = [...cards.keys()]
    .filter((at) => at && cards[at].dataset.face[1] !== cards[at - 1].dataset.face[1])
    .filter((at) => at <= most && cards.length - at <= most * (count - 1))
    .sort((one, other) => offEven(one) - offEven(other));
  return [cards.slice(0, fold), ...rowsOf(cards.slice(fold), count - 1)];
}

/** Gives each card its place in one fan and in rows; the styles choose between them. */
export function spread(cards, holder) {
  const count = cards.length > MOST_IN_TWO_ROWS ? 3 : 2;
  const rows = cards.length > FULL_ROW ? rowsOf(cards, count) : [[], cards];
  cards.forEach((card, at) => card.style.setProperty("--along", at - (cards.length - 1) / 2));
  rows.forEach((row, number) => {
    row.forEach((card, at) => {
      card.style.setProperty("--along-row", at - (row.length - 1) / 2);
      card.style.setProperty("--row", number);
    });
  });
  holder.style.setProperty("--gaps", Math.max(cards.length - 1, 1));
  holder.style.setProperty("--row-gaps", Math.max(FULL_ROW, ...rows.map((row) => row.length)) - 1);
  holder.style.setProperty("--rows", count);
}

function spreadHand(cards) {
  const ranks = "23456789TJQKA";
  const suits = [...new Set(cards.map((card) => card.dataset.face[1]))];
  const way = preferences.order === "falling" ? -1 : 1;
  const placeOf = ({ dataset: { face } }) => 100 * suits.indexOf(face[1]) + way * ranks.indexOf(face[0]);
  const ordered = [...cards].sort((one, other) => placeOf(one) - placeOf(other));
  putInOrder(ordered);
  spread(ordered, hand);
}

function spotOf(place) {
  const spot = element("span", "played", element("span", "card"));
  spot.dataset.from = place;
  byId("trick").append(spot);
  const rect = rectOf(spot);
  spot.remove();
  return rect;
}

/** A tap on one of `holder`'s buttons plays that card, from this place at the table. */
export function playFrom(holder, place) {
  holder.addEventListener("click", (click) => {
    const card = click.target.closest("button:enabled");
    if (!card || current().phase !== "play" || table.querySelector(".leaving") || isRepeat(click)) return;
    sweep();
    launch(card, spotOf(place), submit({ type: "play", card: card.dataset.card }));
  });
  // A disabled button has no click. The server refuses the card, and says why.
  holder.addEventListener("pointerup", ({ target }) => {
    const card = target.closest("button:disabled");
    const { mine, phase } = current();
    if (card && mine && phase === "play" && !isBusy()) submit({ type: "play", card: card.dataset.card });
  });
}

/** The server clears a whole trick at once; here it lies a while before its winner gets it. */
function keepInSight(last) {
  sweep();
  const trick = last.querySelector(".trick").cloneNode(true);
  trick.classList.add("taken");
  trick.ariaHidden = "true";
  middle.append(trick);
  taken = { trick, winner: last.dataset.winner, timer: setTimeout(sweep, LOOK_MS * pace * tempo()) };
  announce(last.querySelector("p").textContent);
}

function sweep() {
  if (!taken) return;
  const to = rectOf(plateAt(taken.winner));
  for (const card of all(".card", taken.trick)) depart(card, rectOf(card), to);
  play("sweep");
  cheer(plateAt(taken.winner));
  clearTimeout(taken.timer);
  taken.trick.remove();
  taken = null;
}

const lastTrickNumber = () => byId("last_trick").dataset.number;

patchHand((change) => shift(heldCards(), () => spreadHand(change().order)));
spreadHand(heldCards());
playFrom(hand, 0);
document.addEventListener("preferences:change", () => shift(heldCards(), () => spreadHand(heldCards())));

watch(({ now, fresh, dealt }, numberBefore) => {
  const number = lastTrickNumber();
  byId("recall").disabled = !number;
  if (dealt) {
    sweep();
    dealFrom(middle);
  }
  if (number && number !== numberBefore) keepInSight(byId("last_trick"));
  if (!number || (now.mine && fresh.length && now.deadline !== null)) byId("last").close();
  for (const { card, place } of fresh.filter(({ type }) => type === "play")) {
    const from = landingOf(card) ?? rectOf(plateAt(place));
    const played = middle.querySelector(`[data-face="${card}"]`);
    arrive(played, from);
    if (played?.closest(".cut")) flash(played.parentElement, "cut");
  }
}, lastTrickNumber);
