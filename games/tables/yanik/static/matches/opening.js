// What the rack and the opening areas would come to: the live line, and what to press next.

import { heldCards } from "./hand.js";
import { JOKER, isMeld, judge, meldsIn, totalOf } from "./melds.js";
import { likeness } from "./motion.js";
import { faceOf, groups, placedFaces } from "./rack.js";
import { all, byId, element, table } from "./state.js";
import { current } from "./updates.js";

const AREAS = ["series", "pairs"];
const line = byId("limit");

export const facesIn = (node) => all(".card", node).map(faceOf);
export const rackFaces = () => groups().map((group) => group.map(faceOf));
export const terms = () => byId("tools").dataset;
export const isLaying = () => current().mine && current().phase === "lay";

const meldedGroups = (area) => groups().filter((group) => meldsIn([group.map(faceOf)], area).length);
export const jokerMelds = () => meldedGroups("series").filter((group) => group.map(faceOf).includes(JOKER));

/** The groups that an automatic button takes from. */
export function groupsToOpen(area) {
  const byHand = area === "series" ? jokerMelds().flat() : [];
  return meldedGroups(area).filter(([card]) => !byHand.includes(card));
}

const placedIn = (area) => all(`[data-area="${area}"] [data-group]`).map(facesIn);
const everyCard = () => [...heldCards().map(faceOf), ...placedFaces()];
const isSpoiled = (area) =>
  AREAS.some((each) => placedIn(each).some((cards) => each !== area || !isMeld(cards, each)));

/** The opening of what lies in the area, with these groups of the rack. */
function openingWith(area, more) {
  const placed = placedIn(area).filter((cards) => isMeld(cards, area));
  const melds = [...placed, ...meldsIn(more.map((group) => group.map(faceOf)), area)];
  return judge(area, melds, everyCard(), Number(terms().allowed), !isLaying());
}

function bestOpening() {
  const started = AREAS.filter((area) => placedIn(area).length);
  const openings = (started.length ? started : AREAS).flatMap((area) =>
    [groups(), groupsToOpen(area), []].map((more) => openingWith(area, more)),
  );
  return openings.sort((one, other) => other.opens - one.opens || other.nearness - one.nearness)[0];
}

function underlineMelds() {
  for (const group of groups()) {
    const faces = group.map(faceOf);
    const whole = AREAS.some((area) => meldsIn([faces], area).flat().length === faces.length);
    group.forEach((card) => card.classList.toggle("melded", whole));
  }
}

/** The rack's joker melds, drawn in the area where one tap puts them. */
function offerJokerMelds(wanted) {
  const melds = wanted && isLaying() ? jokerMelds() : [];
  const labels = melds.map((cards) => `${line.dataset.placeGroup}: ${cards.map((card) => card.ariaLabel).join(", ")}`);
  const shown = all("[data-pending]", byId("areas"));
  if (shown.map((button) => button.ariaLabel).join() === labels.join()) return;
  shown.forEach((button) => button.remove());
  melds.forEach((cards, number) => {
    const button = element("button", "meld cards", ...cards.map(likeness));
    button.dataset.pending = number;
    button.ariaLabel = labels[number];
    byId("area_series").before(button);
  });
}

function say(text, facts, verdict, remark) {
  const filled = text.replace(/\{(\w+)\}/g, (_, name) => facts[name]);
  line.textContent = remark ? `${filled} · ${line.dataset[remark]}` : filled;
  line.dataset.verdict = verdict;
}

function showOpened({ opened, room, pairsRival }) {
  const kept = totalOf(everyCard()) * (opened === "pairs" ? 2 : 1);
  const verdict = kept > room ? "over" : pairsRival !== undefined && 2 * kept > room ? "risky" : "";
  say(room < 0 ? line.dataset.burnt : line.dataset.opened, { kept, allowed: room }, verdict, verdict === "risky" && verdict);
  byId("lay")?.classList.toggle("primary", all("[data-group]:not(.whole)").length === 0);
  offerJokerMelds(opened === "series" && groups().length > 1);
}

function verdictOn({ area, opens, enough, whole }, ready) {
  if (!opens) return !enough ? "" : whole ? "whole" : "over";
  if (isSpoiled(area)) return "spoiled";
  return ready || !isLaying() ? "enough" : "unplaced";
}

/** A button is lit only if pressing it opens the hand, or is the next step of an opening. */
function showUnopened({ allowed }) {
  const opening = bestOpening();
  const { area } = opening;
  const automatic = groupsToOpen(area);
  const [byLaying, byAuto] = [[], automatic].map((more) => openingWith(area, more).opens);
  const verdict = verdictOn(opening, byLaying || byAuto);
  // A stray pair is no news, and its figures only puzzle a beginner.
  const hasBegun = opening.count >= (area === "pairs" ? 3 : 1) || placedIn(area).length > 0;
  say(hasBegun ? line.dataset[area] : line.dataset.nothing, { ...opening, allowed }, verdict, verdict);
  const goesOn = verdict === "unplaced" || (verdict === "enough" && byAuto);
  byId("lay")?.classList.toggle("primary", verdict === "enough" && byLaying);
  byId(`auto_${area}`).classList.toggle("primary", goesOn && automatic.length > 0);
  offerJokerMelds(verdict === "unplaced");
}

export function showOpening() {
  if (table.matches(".watching")) return;
  all("[data-auto]").forEach((button) => button.classList.remove("primary"));
  underlineMelds();
  (terms().opened ? showOpened : showUnopened)(terms());
}
