// Yanık's felt after a push: melds sized to fit, cards travelling, fouls pointed out.

import { toast } from "../js/toast.js";
import { heldCards } from "./hand.js";
import { arrive, cardBack, depart, landingOf, rectOf } from "./motion.js";
import { words } from "./question.js";
import { faceOf, newCards } from "./rack.js";
import { play } from "./sound.js";
import { all, byId, element, plateAt, table } from "./state.js";
import { announce } from "./turn.js";
import { watch } from "./updates.js";

const PLACES = [0, 1, 2, 3];
const SMALLEST_CARD_PX = 24;
const ROOMY_CARD_PX = 40;
const laid = byId("laid");

const topOf = (place) => byId(`pile_${place}`).lastElementChild;
const foulsOf = (place) => Number(plateAt(place).querySelector("[data-fouls]").dataset.fouls);

/** The melds get the largest cards with which they all fit; past the smallest they scroll. */
function fitMelds() {
  const melds = byId("melds");
  melds.style.removeProperty("--card-width");
  // The opponents give up their room before the melds get hard to read.
  const felt = laid.parentElement;
  felt.classList.add("roomy");
  melds.style.setProperty("--card-width", `${ROOMY_CARD_PX}px`);
  felt.classList.toggle("roomy", melds.offsetHeight <= laid.clientHeight);
  melds.style.removeProperty("--card-width");
  let width = melds.querySelector(".card")?.offsetWidth ?? 0;
  while (melds.offsetHeight > laid.clientHeight && width > SMALLEST_CARD_PX) {
    width -= 2;
    melds.style.setProperty("--card-width", `${width}px`);
  }
  laid.classList.toggle("overfull", melds.offsetHeight > laid.clientHeight);
}

function look() {
  const own = [...all("[data-group] .card"), ...heldCards()];
  return {
    melds: byId("melds"),
    areas: byId("areas"),
    tops: PLACES.map(topOf),
    fouls: PLACES.map(foulsOf),
    own: own.map((card) => ({ card, rect: rectOf(card) })),
  };
}

/** The cards of each meld or group under `root` that its namesake under `old` lacked. */
function addedCards(root, old) {
  if (root === old) return [];
  return all(".meld[id]", root).flatMap((meld) => {
    const before = all(`#${meld.id} .card`, old).map(faceOf);
    return all(".card", meld).filter((card) => {
      const at = before.indexOf(faceOf(card));
      return at < 0 || !before.splice(at, 1);
    });
  });
}

function showTravels({ now, fresh }, before) {
  const gone = before.own.filter(({ card }) => !card.isConnected);
  const fromOwn = (face) => {
    const at = gone.findIndex(({ card }) => faceOf(card) === face);
    return landingOf(face) ?? (at < 0 ? undefined : gone.splice(at, 1)[0].rect);
  };
  const isOwn = (place) => place === 0 && now.seated;
  const originOf = (face, place) => (isOwn(place) && fromOwn(face)) || rectOf(plateAt(place));

  let source;
  for (const { type, place, card, meld } of fresh) {
    const previous = (place + 3) % 4;
    if (type === "discard" && topOf(place)?.dataset.face === card) {
      arrive(topOf(place), originOf(card, place));
    } else if (type === "draw" || type === "take") {
      const from = rectOf(type === "draw" ? table.querySelector(".stock .card") : byId(`pile_${previous}`));
      const shown = (type === "take" && before.tops[previous]) || cardBack();
      if (isOwn(place)) source = landingOf(faceOf(shown)) ?? from;
      else depart(shown, from, rectOf(plateAt(place)));
    } else if (type === "swap" && isOwn(place)) {
      source = rectOf(byId(`meld_${meld}`));
    }
  }
  const layer = fresh.findLast(({ type }) => ["open", "meld", "layoff", "swap"].includes(type));
  if (layer) {
    for (const card of addedCards(byId("melds"), before.melds)) arrive(card, originOf(faceOf(card), layer.place));
  }
  for (const card of addedCards(byId("areas"), before.areas)) arrive(card, fromOwn(faceOf(card)));
  for (const card of newCards()) {
    arrive(card, source ?? fromOwn(faceOf(card)));
    card.classList.toggle("new", source !== undefined);
  }
}

function showFouls({ now }, before) {
  for (const place of PLACES.filter((each) => foulsOf(each) > before.fouls[each])) {
    const name = plateAt(place).querySelector(".name").textContent;
    play("foul");
    if (place === 0 && now.seated) toast(words.fouled);
    else announce(`${name}: ${plateAt(place).querySelector("[data-fouls] .bad").textContent}`);
  }
}

function listDiscards() {
  const lists = [3, 2, 1, 0].flatMap((place) => [
    element("h3", "", plateAt(place).querySelector(".name").textContent),
    element("p", "cards", ...byId(`pile_${place}`).cloneNode(true).children),
  ]);
  byId("all-discards").replaceChildren(...lists);
}

watch((update, before) => {
  if (before.melds !== byId("melds")) fitMelds();
  if (!update.now.mine) heldCards().forEach((card) => card.classList.remove("new"));
  if (byId("discards").open) listDiscards();
  if (update.dealt || !update.was) return;
  showTravels(update, before);
  showFouls(update, before);
}, look);

new ResizeObserver(() => requestAnimationFrame(fitMelds)).observe(laid);
table.addEventListener("click", ({ target }) => target.closest('[data-opens="discards"]') && listDiscards());
