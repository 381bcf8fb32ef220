// Yanık's moves: what happens when a card is put somewhere, or a button under the rack is pressed.

import { toast } from "../js/toast.js";
import { heldCards } from "./hand.js";
import { JOKER, isMeld, isRun, naturalsOf, rankOf } from "./melds.js";
import { arrive, launch, likeness, rectOf } from "./motion.js";
import { facesIn, groupsToOpen, isLaying, jokerMelds, rackFaces, terms } from "./opening.js";
import { isBusy, isWarning, reasonOf, request, submit, submitOnce } from "./outbox.js";
import { preferences } from "./preferences.js";
import { ask, words } from "./question.js";
import { arrange, drawTo, faceOf, groups, pick, rack, slotRect } from "./rack.js";
import { all, byId, element } from "./state.js";
import { current } from "./updates.js";

const accepts = (warning) => ask(warning, [{ content: [words.anyway], value: true, kind: "danger" }]);

/** The server holds back a `careful` message that would cost something, and says what. */
async function sendCarefully(message, send = submit) {
  const careful = (plain) => ({ careful: preferences.warnings, ...plain });
  const answer = await send(typeof message === "function" ? () => careful(message()) : careful(message));
  if (!isWarning(answer)) return answer;
  const { version } = current();
  if (!(await accepts(answer.refused))) return answer;
  return version === current().version ? send(message) : sendCarefully(message, send);
}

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
  if (drawing && slot !== undefined) drawTo(slot);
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
  launch(card, rectOf(destination), sendCarefully(message), ghost);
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

/** A marked card on a settled table needs no round trip to be warned of. */
async function discarding(card) {
  const message = { type: "discard", card: faceOf(card) };
  const settled = isLaying() && !isBusy() && !byId("lay");
  const foul = "fouls" in terms() && "foul" in card.dataset && heldCards().length > 1;
  if (!(preferences.warnings && settled && foul)) return message;
  const accepted = await accepts(faceOf(card) === JOKER ? words.foulJoker : words.foulDiscard);
  return accepted ? { ...message, careful: false } : null;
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

/** `cards` are those of the rack that the message takes, so that no twin goes in their place. */
async function press(message, cards = []) {
  pick(null);
  cards.forEach((card) => card.classList.add("named"));
  await sendCarefully(message, submitOnce);
  cards.forEach((card) => card.classList.remove("named"));
}

export const collect = () => press({ type: "collect" });
export const lay = () => press({ type: "lay" });
export const openAutomatically = (area) => press({ type: "auto", area, groups: rackFaces() }, groupsToOpen(area).flat());

export function placeJokerMeld(number) {
  const cards = jokerMelds()[number];
  return press({ type: "place_group", area: "series", cards: cards.map(faceOf) }, cards);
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
