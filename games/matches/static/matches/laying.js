// Yanık's moves: what happens when a card is put somewhere, or a button under the rack is pressed.

import { toast } from "../js/toast.js";
import { heldCards } from "./hand.js";
import { JOKER, isMeld, isRun, naturalsOf, rankOf } from "./melds.js";
import { arrive, launch, likeness, rectOf } from "./motion.js";
import { autoOpeningFails, facesIn, layingFails, rackFaces, terms } from "./opening.js";
import { isBusy, reasonOf, request, submit, submitOnce } from "./outbox.js";
import { preferences } from "./preferences.js";
import { ask, words } from "./question.js";
import { arrange, faceOf, groups, pick, promise, rack, slotRect } from "./rack.js";
import { all, byId, element } from "./state.js";
import { current } from "./updates.js";

export const isLaying = () => current().mine && current().phase === "lay";
const warns = () => preferences.warnings && "fouls" in terms() && isLaying();
const accepts = (warning) => ask(warning, [{ content: [words.anyway], value: true, kind: "danger" }]);

/** The places on the table that take this card: `{ meld, way }`, the way being an end or "swap". */
export function waysOf(card) {
  const fits = card?.dataset.fits?.split(" ") ?? [];
  return fits.map((fit) => fit.split(":")).map(([meld, way]) => ({ meld: Number(meld), way }));
}

/** The ghost, if the card was dragged, goes back to the card. */
export function putBack(card, ghost) {
  if (!ghost) return;
  if (card.isConnected) arrive(card, rectOf(ghost));
  ghost.remove();
}

export function gain(source, ghost, slot) {
  if (isBusy()) return ghost?.remove();
  const card = source.querySelector(".card:last-child");
  const drawing = current().mine && current().phase === "draw";
  if (drawing && slot !== undefined) promise(undefined, slot);
  const answer = submit({ type: source.id });
  if (drawing) launch(card, slotRect(slot), answer, ghost);
  else ghost?.remove();
}

/** `target` is the discard pile, a meld, an opening area or a group in one. */
export async function putOn(target, card, ghost) {
  const message = await messageFor(target, card);
  pick(null);
  if (!message) return putBack(card, ghost);
  const destination = byId(`meld_${message.meld}`) ?? target.querySelector(".thrown") ?? target;
  launch(card, rectOf(destination), submit(message), ghost);
}

function messageFor(target, card) {
  if (target.id === "discard") return discarding(card);
  if (target.id === "lay_off") return layingOff(card, waysOf(card));
  if (!target.dataset.meld) return placing(target, card);
  const meld = Number(target.dataset.meld);
  const ways = waysOf(card).filter((fit) => fit.meld === meld);
  // Where it does not fit, the server says why.
  return layingOff(card, ways.length && isLaying() && terms().opened ? ways : [{ meld, way: "high" }]);
}

async function discarding(card) {
  const drafting = byId("areas").querySelector(".card");
  const foul = "foul" in card.dataset && heldCards().length > 1 && !(drafting && !terms().opened);
  const warning = faceOf(card) === JOKER ? words.foulJoker : words.foulDiscard;
  if (foul && warns() && !(await accepts(warning))) return null;
  return { type: "discard", card: faceOf(card) };
}

async function layingOff(card, ways) {
  if (!ways.length) return toast(words.fitsNowhere);
  const chosen = ways.length === 1 ? ways[0] : await ask(words.where, ways.map((fit) => offer(fit, card)));
  if (!chosen) return null;
  const move = { meld: chosen.meld, card: faceOf(card) };
  return chosen.way === "swap" ? { type: "swap", ...move } : { type: "layoff", ...move, end: chosen.way };
}

/** An answer that pictures the meld, with the card on it. */
function offer(fit, card, meld = byId(`meld_${fit.meld}`)) {
  const cards = all(".card", meld).map((each) => each.cloneNode(true));
  const added = likeness(card);
  added.classList.add("added");
  if (fit.way !== "swap") cards.splice(fit.way === "low" ? 0 : cards.length, 0, added);
  const isSet = fit.way !== "swap" && !isRun(cards.map(faceOf));
  const label = isSet ? words.layoff : words[fit.way];
  return { content: [element("span", "cards", ...cards), label], value: fit };
}

async function placing(target, card) {
  const face = faceOf(card);
  const { area } = target.closest("[data-area]").dataset;
  const groupId = target.dataset.group && target.id;
  const faces = groupId ? facesIn(target) : [];
  const neighbours = groups().find((group) => group.includes(card));
  const leadsOwnMeld = isMeld(neighbours.filter((each) => !each.matches(".leaving")).map(faceOf), area);
  let end;
  if (face === JOKER && isRun([face, ...faces]) && isRun([...faces, face])) {
    const ends = ["low", "high"].map((way) => offer({ way }, card, target));
    end = (await ask(words.where, ends))?.way;
    if (!end) return null;
  }
  // Quick taps queue up, so the group is chosen only when the cards before this one lie there.
  return () => {
    const group = groupId ? byId(groupId) : groupToJoin(area, face, leadsOwnMeld);
    if (!group) return { type: "place", card: face, area };
    end ??= endFor(face, facesIn(group));
    return { type: "place", card: face, area, group: Number(group.dataset.group), end };
  };
}

/** A card put on the bare area joins the last group while that is short, or if it lengthens it. */
function groupToJoin(area, face, leadsOwnMeld) {
  const last = all(`[data-area="${area}"] [data-group]`).at(-1);
  if (!last) return null;
  const faces = facesIn(last);
  const short = faces.length < (area === "pairs" ? 2 : 3);
  return short || (!leadsOwnMeld && isMeld([...faces, face], area)) ? last : null;
}

function endFor(face, faces) {
  const [first] = naturalsOf(faces);
  if (face === JOKER) return isRun([face, ...faces]) && !isRun([...faces, face]) ? "low" : "high";
  return first && rankOf(face) < rankOf(first) && !isRun([...faces, face]) ? "low" : "high";
}

async function sendUnlessRegretted(message, warning) {
  if (warning && warns() && !terms().opened && !(await accepts(warning))) return;
  pick(null);
  await submitOnce(message);
}

export const collect = () => sendUnlessRegretted({ type: "collect" }, words.foulCollect);

export const lay = () => sendUnlessRegretted({ type: "lay" }, !isBusy() && layingFails() && words.foulOpening);

export function openAutomatically(area) {
  const message = { type: "auto", area, groups: rackFaces() };
  return sendUnlessRegretted(message, autoOpeningFails(area) && words.foulOpening);
}

export async function sort(by) {
  try {
    const sorted = await request(`${rack.dataset.arrange}?by=${by}`);
    pick(null);
    arrange(sorted.groups, sorted.loose);
  } catch (error) {
    toast(reasonOf(error));
  }
}
