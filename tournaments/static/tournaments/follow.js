// Keeps the [data-follow] part of a page fresh, and takes its player to a table that is waiting.
//
// A poke reaches every open page at once, so each waits a random part of data-spread before it
// asks. It also asks every data-follow milliseconds, for the pokes that were lost.

const part = () => document.querySelector("[data-follow]");
let timer = null;
let dueAt = Infinity;

function refreshWithin(least) {
  if (!part()) return;
  const wait = least + Math.random() * part().dataset.spread;
  if (Date.now() + wait >= dueAt) return;
  clearTimeout(timer);
  dueAt = Date.now() + wait;
  timer = setTimeout(() => {
    dueAt = Infinity;
    htmx.trigger(part(), "refresh");
    poll();
  }, wait);
}

const poll = () => refreshWithin(Number(part()?.dataset.follow));

function arrive() {
  const link = document.querySelector("a[data-awaited]");
  if (link && link.pathname !== location.pathname) location.assign(link.href);
  poll();
}

// Tables and brackets that scroll sideways stay where the reader put them.
let scrolled = [];
const scrollers = () => [...document.querySelectorAll("[data-follow] .scroll-x")];
document.addEventListener("htmx:beforeSwap", () => (scrolled = scrollers().map((s) => s.scrollLeft)));
document.addEventListener("htmx:afterSwap", () => {
  scrollers().forEach((scroller, index) => (scroller.scrollLeft = scrolled[index] ?? 0));
});

document.addEventListener("submit", (event) => {
  const { confirm: question, askReason } = event.target.dataset;
  const answer = askReason ? prompt(askReason) : !question || confirm(question);
  if (answer === null || answer === false) event.preventDefault();
  else if (askReason) event.target.elements.reason.value = answer;
});

for (const news of ["live:tournament", "live:open", "live:over"]) {
  document.body.addEventListener(news, () => refreshWithin(0));
}
document.addEventListener("visibilitychange", () => document.hidden || refreshWithin(0));
htmx.onLoad(arrive);
arrive();
