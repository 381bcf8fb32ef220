// Brings new lines into the chat, reads the newest out, and tells the table of it (chat:message).

const NEAR_END_PX = 24;
const lines = document.getElementById("chat-lines");
const form = document.getElementById("chat-form");
const log = () => document.getElementById("chat-log");
const newestLine = () => [...lines.querySelectorAll("[data-line]")].at(-1);
let newestSeen = Number(newestLine()?.dataset.line ?? 0);
let isAtEnd = true;

function followEnd() {
  if (isAtEnd && log()) log().scrollTop = log().scrollHeight;
}

/** Lines that are shown stay as they are, and with them the reader's place and selection. */
function addLines(html) {
  const fresh = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  const isSame = (part) => lines.querySelector(part)?.outerHTML === fresh.querySelector(part)?.outerHTML;
  if (!newestLine() || !isSame(".chat-people")) return false;
  const last = Number(newestLine().dataset.line);
  log().append(...[...fresh.querySelectorAll("[data-line]")].filter((line) => line.dataset.line > last));
  return true;
}

function noteNewest() {
  const newest = newestLine();
  const number = Number(newest?.dataset.line ?? 0);
  for (const line of lines.querySelectorAll("[data-line]")) {
    const detail = { seat: line.dataset.seat, text: line.lastElementChild.textContent };
    if (line.dataset.line > newestSeen) document.body.dispatchEvent(new CustomEvent("chat:line", { detail }));
  }
  if (number > newestSeen && newest.classList.contains("own")) isAtEnd = true;
  else if (number > newestSeen) {
    document.getElementById("chat-heard").textContent = newest.textContent;
    document.body.dispatchEvent(new CustomEvent("chat:message", { detail: newest.textContent }));
  }
  newestSeen = Math.max(newestSeen, number);
  followEnd();
}

let scrolled = 0;
let showsPeople = false;
lines.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.shouldSwap) return;
  scrolled = log()?.scrollTop;
  showsPeople = document.getElementById("chat-people")?.open ?? false;
  isAtEnd = !log() || log().scrollHeight - scrolled - log().clientHeight < NEAR_END_PX;
  if (!addLines(detail.serverResponse)) return;
  detail.shouldSwap = false;
  noteNewest();
});

// Muting someone changes the old lines too, so then all are replaced.
lines.addEventListener("htmx:afterSwap", () => {
  document.getElementById("chat-people").open = showsPeople;
  log().scrollTop = scrolled;
  noteNewest();
});

// On a slow link the next line may be under way in the field.
form.addEventListener("htmx:afterRequest", ({ detail }) => {
  const field = form.elements.text;
  const sent = detail.requestConfig.parameters.text;
  if (detail.successful && field.value.startsWith(sent)) field.value = field.value.slice(sent.length);
});

// A hidden panel cannot be scrolled, so it goes to the end as it opens.
let height = 0;
new ResizeObserver(() => {
  const wasAtEnd = log() && log().scrollHeight - log().scrollTop - height < NEAR_END_PX;
  isAtEnd = height === 0 || wasAtEnd;
  height = log()?.clientHeight ?? 0;
  followEnd();
}).observe(lines);
