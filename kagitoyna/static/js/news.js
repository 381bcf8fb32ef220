// The strip of news at the top of every page, and whether a starting match may take the page away.

const RECHECK_MS = 30000;
const strip = document.getElementById("news");
// The server's time of the last notice that needs no showing.
let seenAt = strip?.dataset.rendered;
let shown = "";

const calledLine = () => document.getElementById("called");

function isTyping() {
  /** @type {NodeListOf<HTMLInputElement | HTMLTextAreaElement>} */
  const fields = document.querySelectorAll("textarea, input[type=text]");
  return [...fields].some((field) => field.value !== field.defaultValue);
}

/** Only a page where one waits for a match is left unasked, and never while it is in use. */
function mayLeave() {
  // A waiting room is nothing without its table, and its one field is saved as it changes.
  if (document.querySelector("[data-passing]")) return true;
  const isPlaying = document.querySelector("#table[data-awake]:not(:has([data-match-over]))");
  const stays = document.querySelector("#news[data-quiet], #news [data-suspended]");
  return !(stays || isPlaying || isTyping());
}

/** @param {string} path */
function offer(path) {
  calledLine()?.querySelector("a")?.setAttribute("href", path);
  calledLine()?.removeAttribute("hidden");
  shown = "";
  markTab();
}

// For a page that is behind another. A table's title is its own.
const title = document.title;
function markTab() {
  const call = strip?.querySelector("#called:not([hidden]) b");
  if (!strip?.closest("#table")) document.title = call ? `● ${call.textContent} ${title}` : title;
}

document.body.addEventListener("live:going", (event) => {
  if (mayLeave()) return;
  event.preventDefault();
  offer(/** @type {CustomEvent<string>} */ (event).detail);
});

strip?.addEventListener("click", ({ target }) => {
  const line = target instanceof Element && target.closest(".dismiss")?.parentElement;
  if (!line) return;
  seenAt = line.dataset.at ?? seenAt;
  line.remove();
});

strip?.addEventListener("htmx:configRequest", (event) => {
  /** @type {CustomEvent} */ (event).detail.parameters.since = seenAt;
});

// The same words are not put in again, or a screen reader would repeat them.
strip?.addEventListener("htmx:beforeSwap", (event) => {
  const { detail } = /** @type {CustomEvent} */ (event);
  if (detail.serverResponse === shown) detail.shouldSwap = false;
  if (detail.shouldSwap) shown = detail.serverResponse;
});

strip?.addEventListener("htmx:afterSwap", markTab);

// Nothing is pushed when a match ends, since its players are nearly always at the table.
setInterval(() => {
  if (calledLine()?.hidden === false) document.body.dispatchEvent(new CustomEvent("live:notices"));
}, RECHECK_MS);
