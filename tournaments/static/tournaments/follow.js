// Keeps the [data-follow] part of a page fresh, and takes its player to a table that is waiting.
//
// A poke reaches every open page at once, so each waits a random part of data-spread before it
// asks, and never asks twice within it. It also polls, for the pokes that were lost.

import { goTo } from "../js/live.js";

const part = () => document.querySelector("[data-follow]");
const LEAVING_MS = 2000;
let leavingAt = 0;
let askedAt = Date.now();
let pokeTimer = null;
let pollTimer = null;

function refresh() {
  clearTimeout(pokeTimer);
  pokeTimer = null;
  askedAt = Date.now();
  // A page that is about to be left need not be fresh.
  if (askedAt > leavingAt + Number(part().dataset.spread) + LEAVING_MS) htmx.trigger(part(), "refresh");
  poll();
}

function refreshSoon() {
  if (!part()) return;
  const spread = Number(part().dataset.spread);
  pokeTimer ??= setTimeout(refresh, Math.max(Math.random() * spread, askedAt + spread - Date.now()));
}

function poll() {
  clearTimeout(pollTimer);
  if (part()) pollTimer = setTimeout(refreshSoon, part().dataset.follow);
}

function arrive() {
  const link = document.querySelector("a[data-awaited]");
  if (link) goTo(link.pathname);
}

document.addEventListener("submit", (event) => {
  const { confirm: question, askReason } = event.target.dataset;
  const answer = askReason ? prompt(askReason) : !question || confirm(question);
  if (answer === null || answer === false) event.preventDefault();
  else if (askReason) event.target.elements.reason.value = answer;
});

for (const news of ["live:tournament", "live:missed", "live:over"]) {
  document.body.addEventListener(news, refreshSoon);
}
document.body.addEventListener("live:leaving", () => (leavingAt = Date.now()));
document.addEventListener("visibilitychange", () => document.hidden || refreshSoon());
htmx.onLoad((loaded) => {
  arrive();
  if (loaded === part()) poll();
});
arrive();
poll();
