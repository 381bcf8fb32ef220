// What the rack and the opening areas would come to: the live line, and whether a try is a foul.

import { heldCards } from "./hand.js";
import { JOKER, isMeld, judge, meldsIn, totalOf } from "./melds.js";
import { faceOf, groups } from "./rack.js";
import { all, byId, table } from "./state.js";

const AREAS = ["series", "pairs"];

export const facesIn = (node) => all(".card", node).map(faceOf);
export const rackFaces = () => groups().map((group) => group.map(faceOf));
export const terms = () => byId("tools").dataset;

const placedIn = (area) => all(`[data-area="${area}"] [data-group]`).map(facesIn);
const everyCard = () => [...heldCards().map(faceOf), ...facesIn(byId("areas"))];
const judgeWith = (area, melds) => judge(area, melds, everyCard(), Number(terms().allowed));

function opensWith(area, more) {
  const placed = placedIn(area);
  const mixed = AREAS.some((other) => other !== area && placedIn(other).length);
  const whole = placed.every((cards) => isMeld(cards, area));
  return !mixed && whole && judgeWith(area, [...placed, ...more]).opens;
}

export const layingFails = () => !AREAS.some((area) => opensWith(area, []));

/** With too few melds, or with joker melds still to place, the server takes no foul. */
export function autoOpeningFails(area) {
  const melds = meldsIn(rackFaces(), area);
  if (area === "series" && melds.some((cards) => cards.includes(JOKER))) return false;
  const { enough } = judgeWith(area, [...placedIn(area), ...melds]);
  const spoiled = AREAS.some((each) => placedIn(each).some((cards) => each !== area || !isMeld(cards, each)));
  return melds.length > 0 && (enough || spoiled) && !opensWith(area, melds);
}

function bestOpening() {
  const started = AREAS.filter((area) => placedIn(area).length);
  const openings = (started.length ? started : AREAS).map((area) => {
    const placed = placedIn(area).filter((cards) => isMeld(cards, area));
    return judgeWith(area, [...placed, ...meldsIn(rackFaces(), area)]);
  });
  return openings.sort((one, other) => other.opens - one.opens || other.nearness - one.nearness)[0];
}

function underlineMelds() {
  for (const group of groups()) {
    const faces = group.map(faceOf);
    const whole = AREAS.some((area) => meldsIn([faces], area).flat().length === faces.length);
    group.forEach((card) => card.classList.toggle("melded", whole));
  }
}

function showLimit() {
  const line = byId("limit");
  const { allowed, opened } = terms();
  const fill = (text, facts) => text.replace(/\{(\w+)\}/g, (_, name) => ({ allowed, ...facts })[name]);
  if (opened) {
    const kept = totalOf(everyCard()) * (opened === "pairs" ? 2 : 1);
    line.textContent = fill(line.dataset.opened, { kept });
    line.dataset.verdict = kept > allowed ? "over" : "";
    return;
  }
  const opening = bestOpening();
  const verdict = opening.opens ? "enough" : opening.enough ? "over" : "";
  const parts = [fill(line.dataset[opening.area], opening), line.dataset[verdict]];
  line.textContent = parts.filter(Boolean).join(" · ");
  line.dataset.verdict = verdict;
  const onRack = meldsIn(rackFaces(), opening.area).length > 0;
  byId(`auto_${opening.area}`).classList.toggle("primary", opening.opens && onRack);
}

export function showOpening() {
  if (table.matches(".watching")) return;
  all("[data-auto]").forEach((button) => button.classList.remove("primary"));
  underlineMelds();
  showLimit();
}
