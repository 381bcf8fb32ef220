// Plays the only card allowed, for whoever has asked for that.

import { isBusy, submit } from "./outbox.js";
import { preferences } from "./preferences.js";
import { current, watch } from "./updates.js";

// The pause is one of the player's own over a real choice, so that it tells the others nothing.
const pauses = [1400, 1900, 2600];
const [SHORTEST_MS, LONGEST_MS, PAUSES_KEPT] = [700, 4000, 12];
let timer = 0;
let seen = "";
let choosingSince = 0;

const allowed = () => [...document.querySelectorAll("button[data-card]:enabled")];

function naturalPause() {
  const pause = pauses[Math.floor(Math.random() * pauses.length)] * (0.85 + 0.3 * Math.random());
  return Math.min(Math.max(pause, SHORTEST_MS), LONGEST_MS);
}

function playIt() {
  const cards = allowed();
  if (!preferences.playForced || cards.length !== 1 || isBusy() || document.getElementById("resume")) return;
  submit({ type: "play", card: cards[0].getAttribute("data-card"), forced: true });
}

function plan() {
  const { mine, phase } = current();
  clearTimeout(timer);
  if (!mine || phase !== "play") return;
  if (allowed().length === 1) timer = setTimeout(playIt, naturalPause());
  else choosingSince ||= Date.now();
}

watch(() => {
  const now = `${current().version} ${current().mine}`;
  if (now === seen) return;
  seen = now;
  if (choosingSince && pauses.push(Date.now() - choosingSince) > PAUSES_KEPT) pauses.shift();
  choosingSince = 0;
  plan();
});
document.addEventListener("preferences:change", plan);
