// The table of İhaleli Batak: the fan, playing a card, and tricks coming and going.

import { isRepeat } from "./controls.js";
import { dealFrom, hand, heldCards, patchHand, putInOrder } from "./hand.js";
import { arrive, depart, landingOf, launch, rectOf, shift } from "./motion.js";
import { isBusy, submit } from "./outbox.js";
import { all, byId, element, pace, plateAt } from "./state.js";
import { announce } from "./turn.js";
import { current, watch } from "./updates.js";

const LOOK_MS = 1300;
const MOST_IN_A_ROW = 7;
const middle = byId("middle");
let taken = null;

/** Where a narrow screen starts the second row: between two suits, if that is near the middle. */
function foldOf(cards) {
  if (cards.length <= MOST_IN_A_ROW) return 0;
  const longer = (at) => Math.max(at, cards.length - at);
  const betweenSuits = [...cards.keys()]
    .filter((at) => at && cards[at].dataset.card[1] !== cards[at - 1].dataset.card[1])
    .filter((at) => longer(at) <= MOST_IN_A_ROW)
    .sort((one, other) => longer(one) - longer(other));
  return betweenSuits[0] ?? Math.ceil(cards.length / 2);
}

function spread(cards) {
  const fold = foldOf(cards);
  putInOrder(cards);
  cards.forEach((card, at) => {
    const [first, size] = at < fold ? [0, fold] : [fold, cards.length - fold];
    card.style.setProperty("--along", at - (cards.length - 1) / 2);
    card.style.setProperty("--along-row", at - first - (size - 1) / 2);
    card.style.setProperty("--row", at < fold ? 0 : 1);
  });
  hand.style.setProperty("--gaps", Math.max(cards.length - 1, 1));
}

function spotOfOwnCard() {
  const spot = element("span", "played", element("span", "card"));
  spot.dataset.from = 0;
  byId("trick").append(spot);
  const rect = rectOf(spot);
  spot.remove();
  return rect;
}

hand.addEventListener("click", (click) => {
  const card = click.target.closest("button:enabled");
  if (!card || hand.querySelector(".leaving") || isRepeat(click)) return;
  sweep();
  launch(card, spotOfOwnCard(), submit({ type: "play", card: card.dataset.card }));
});

// A disabled button has no click. The server refuses the card, and says why.
hand.addEventListener("pointerup", ({ target }) => {
  const card = target.closest("button:disabled");
  const { mine, phase } = current();
  if (card && mine && phase === "play" && !isBusy()) submit({ type: "play", card: card.dataset.card });
});

/** The server clears a whole trick at once; here it lies a while before its winner gets it. */
function keepInSight(last) {
  sweep();
  const trick = last.querySelector(".trick").cloneNode(true);
  trick.classList.add("taken");
  trick.ariaHidden = "true";
  middle.append(trick);
  taken = { trick, winner: last.dataset.winner, timer: setTimeout(sweep, LOOK_MS * pace) };
  announce(last.querySelector("p").textContent);
}

function sweep() {
  if (!taken) return;
  const to = rectOf(plateAt(taken.winner));
  for (const card of all(".card", taken.trick)) depart(card, rectOf(card), to);
  clearTimeout(taken.timer);
  taken.trick.remove();
  taken = null;
}

const lastTrickNumber = () => byId("last_trick").dataset.number;

patchHand((change) => shift(heldCards(), () => spread(change().order)));
spread(heldCards());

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
    arrive(middle.querySelector(`[data-face="${card}"]`), from);
  }
}, lastTrickNumber);
