// The page of a write link. The server draws the sheet; this adds the lines that it has not got yet.

import { isRepeat } from "../js/press.js";
import { edit, inWords, showNames, warnIf, withHand } from "./editor.js";
import { draftOf, isFragile, keep, notePad, recall } from "./kept.js";
import { isSame, Outbox } from "./outbox.js";

/**
 * @typedef {import("./outbox.js").Entry} Entry
 * @typedef {import("./outbox.js").Line} Line
 * @typedef {import("./outbox.js").State} State
 */

// A line that is answered sooner than this is never shown as waiting.
const QUIET_MS = 700;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const [page, adder, shelf, begun] = ["pad-page", "add-line", "unsent", "begun"].map(byId);
const { key = "", change: address = "" } = page.dataset;

/** @returns {State} */
const drawn = () => JSON.parse(byId("pad-head").dataset.state ?? "");
let state = drawn();
let quietUntil = 0;
let shelved = "";
/** The line that stood at the hand being typed when the typing began. @type {Line | null} */
let seen = null;

const outbox = new Outbox(key, address, (answered) => {
  take(answered);
  if (answered && answered.version > drawn().version) htmx.trigger(document.body, "live:pad");
});
// A line whose answer was lost may have come back by the socket already.
const unsent = () => outbox.entries.filter(({ id }) => !state.made.includes(id));

/** The lines as they will be when all is sent. */
function expected() {
  const lines = [...state.lines];
  for (const { number, line } of unsent()) lines.splice(number, 1, ...(line ? [line] : []));
  return lines;
}

const savedDraft = () => recall(draftOf(key), { number: -1, typed: {}, answered: {} });

/** @param {number} number */
function write(number) {
  const [was = null, count] = [expected().at(number), expected().length];
  const draft = savedDraft();
  seen = was;
  edit({
    number,
    line: was,
    mayDelete: was !== null,
    // Calls are typed before the hand is played, and the phone may sleep until the tricks are known.
    typed: draft.number === number ? draft.typed : {},
    note: (typed, answered) => was || keep(draftOf(key), { number, typed, answered }),
    save(line) {
      if (isSame(line, was)) return;
      quietUntil = performance.now() + QUIET_MS;
      setTimeout(show, QUIET_MS + 20);
      outbox.add({ number, line, was, count });
      if (!was) keep(draftOf(key), null);
    },
  });
}

/**
 * What can be done about a line, by its button.
 * @param {Entry} entry
 * @returns {Record<string, (() => void) | false>}
 */
function waysOut({ id, number, line, was, count, refused, code }) {
  if (!refused) return { correct: line !== null && (() => write(number)) };
  const [theirs = null, written] = [state.lines.at(number), state.lines.length];
  /** @param {Partial<Entry>} differently */
  const resend = (differently) => outbox.replace(id, { number, line, was, count, ...differently });
  const drop = () => outbox.replace(id, null);
  if (code === "conflict") {
    return {
      drop,
      insist: theirs !== null && (() => resend({ was: theirs, count: written })),
      append: line !== null && !(was && theirs) && !state.finished && (() => resend({ number: written, was: null })),
    };
  }
  function correct() {
    seen = line;
    edit({ number, line, mayDelete: false, save: (mended) => resend({ line: mended }) });
  }
  return { drop, retry: () => resend({}), correct: line !== null && code === "refused" && correct };
}

/**
 * @param {Entry} entry
 * @param {boolean} isHeldUp
 */
function card(entry, isHeldUp) {
  const template = /** @type {HTMLTemplateElement} */ (byId("unsent-line"));
  const made = /** @type {HTMLElement} */ (template.content.firstElementChild?.cloneNode(true));
  const part = (/** @type {string} */ name) => /** @type {HTMLElement} */ (made.querySelector(`[data-part=${name}]`));
  const [words, ways] = [made.dataset, waysOut(entry)];
  const theirs = entry.code === "conflict" && state.lines.at(entry.number);
  made.classList.toggle("refused", Boolean(entry.refused));
  part("heading").textContent = withHand(words.heading, entry.number);
  part("reason").textContent = entry.refused ?? words[isHeldUp ? "queued" : isFragile() ? "fragile" : "waiting"] ?? "";
  part("mine").lastElementChild?.append(entry.line ? inWords(entry.line) : (words.deletion ?? ""));
  if (theirs) part("theirs").lastElementChild?.append(inWords(theirs));
  else part("theirs").remove();
  for (const button of made.querySelectorAll("button")) {
    const way = ways[button.dataset.does ?? ""];
    if (way) button.addEventListener("click", (click) => isRepeat(click) || way());
    else button.remove();
  }
  return made;
}

function show() {
  const [entries, lines] = [unsent(), expected()];
  const isHeldUp = Boolean(entries[0]?.refused);
  const listed = isHeldUp || entries.length > 1 || performance.now() > quietUntil ? entries : [];
  const content = JSON.stringify([listed, isHeldUp && state.version]);
  if (content !== shelved) {
    shelved = content;
    shelf.replaceChildren(...listed.map((entry) => card(entry, isHeldUp)));
    shelf.querySelector(".refused")?.scrollIntoView({ block: "center" });
  }
  page.classList.toggle("has-unsent", entries.length > 0);
  adder.textContent = withHand(adder.dataset.words, lines.length);
  adder.hidden = state.locked || isHeldUp || lines.length >= state.hands || (state.finished && !entries.length);
  const draft = savedDraft();
  const said = draft.number === lines.length && !adder.hidden && inWords(draft.answered);
  begun.textContent = said ? `${withHand(begun.dataset.words, draft.number)} ${said}` : "";
  warnIf((number) => !isSame(lines.at(number), seen));
}

/** @param {State} [news] */
function take(news) {
  if (news && news.version >= state.version) state = news;
  showNames(state);
  show();
}

function arrive() {
  const grew = drawn().lines.length > rowsShown;
  rowsShown = drawn().lines.length;
  take(drawn());
  notePad({ key, path: location.pathname, title: page.querySelector("h1")?.textContent ?? "", names: state.names });
  // The totals, or the result, belong on the screen after each hand.
  if (grew && !shelf.querySelector(".refused")) byId("pad").scrollIntoView({ block: "end" });
}
let rowsShown = state.lines.length;

adder.addEventListener("click", (click) => isRepeat(click) || write(expected().length));
byId("pad").addEventListener("click", (click) => {
  const row = /** @type {Element} */ (click.target).closest("tr");
  // After a deletion that is not sent yet, the rows on show are no longer the lines.
  const number = Number(row?.dataset.line);
  const gone = unsent().filter((entry) => !entry.line && entry.number < number).length;
  const isDeleted = unsent().some((entry) => !entry.line && entry.number === number - gone);
  if (row?.dataset.line && !isDeleted && !isRepeat(click)) write(number - gone);
});
byId("editor").addEventListener("close", show);
byId("pad").addEventListener("htmx:afterSwap", arrive);

for (const type of ["online", "storage", "pageshow", "live:open", "visibilitychange"]) {
  addEventListener(type, () => outbox.resume());
}
addEventListener("beforeunload", (event) => {
  if (isFragile() && unsent().length) event.preventDefault();
});
arrive();
outbox.send();
