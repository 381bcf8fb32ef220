// Steps through a match. Each deal comes whole, as a film (film.py), and its neighbours come early.

import { toast } from "../js/toast.js";

const PLAY_MS = 900;
// Browsers refuse a flood of history changes, which a held key would make.
const ADDRESS_MS = 120;

const byId = (id) => document.getElementById(id);
const [root, picker, slider, playButton] = ["", "-deal", "-move", "-play"].map((end) => byId(`replay${end}`));
const regions = [...root.querySelectorAll("[data-region]")];
const moveList = root.querySelector(".replay-moves");
const lastDeal = picker.options.length - 1;

let at = { deal: Number(root.dataset.deal), frame: Number(root.dataset.frame) };
let film = JSON.parse(byId("replay-film").textContent);
let wanted = at;
let playing = null;
let addressTimer = null;
const films = new Map([[at.deal, Promise.resolve(film)]]);
const shown = new Map();

function filmOf(deal) {
  if (!films.has(deal)) {
    const loading = fetch(`${root.dataset.film}?deal=${deal}`).then((response) => response.json());
    loading.catch(() => films.delete(deal));
    films.set(deal, loading);
  }
  return films.get(deal);
}

function atThisMoment(address) {
  const url = new URL(address);
  url.searchParams.set("deal", at.deal);
  if (at.frame) url.searchParams.set("move", at.frame - 1);
  else url.searchParams.delete("move");
  return url.href;
}

function markMove() {
  const [old, current] = [moveList.querySelector("[aria-current]"), moveList.children[at.frame].firstChild];
  const hadFocus = moveList.contains(document.activeElement);
  old?.removeAttribute("aria-current");
  old?.setAttribute("tabindex", -1);
  current.setAttribute("aria-current", "step");
  current.setAttribute("tabindex", 0);
  if (hadFocus) current.focus({ preventScroll: true });
  moveList.scrollTop = current.offsetTop - moveList.clientHeight / 2;
}

function draw() {
  for (const region of regions) {
    const html = film.parts[film.frames[at.frame][region.dataset.region]];
    if (shown.get(region) !== html) region.innerHTML = html;
    shown.set(region, html);
  }
  const last = film.frames.length - 1;
  Object.assign(root.dataset, at);
  Object.assign(slider, { max: last, value: at.frame });
  picker.value = at.deal;
  byId("replay-count").textContent = `${at.frame} / ${last}`;
  for (const button of root.querySelectorAll("[data-go]")) {
    const stuck = button.dataset.go.startsWith("next") ? atEnd() : !at.deal && !at.frame;
    button.setAttribute("aria-disabled", stuck);
  }
  markMove();
  for (const link of root.querySelectorAll("[data-at-moment]")) link.href = atThisMoment(link.href);
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", atThisMoment(location.href)), ADDRESS_MS);
  for (const near of [at.deal + 1, at.deal - 1]) if (near >= 0 && near <= lastDeal) filmOf(near);
}

const endOfDeal = () => at.frame === film.frames.length - 1;
const atEnd = () => at.deal === lastDeal && endOfDeal();

async function go(deal, frame) {
  const target = (wanted = { deal, frame });
  const loaded = await filmOf(deal).catch(() => null);
  if (target !== wanted) return;
  if (loaded) {
    film = loaded;
    at = { deal, frame: Math.min(frame, film.frames.length - 1) };
    draw();
  } else {
    setPlaying(false);
    picker.value = at.deal;
    toast(root.dataset.failed);
  }
  wanted = at;
}

const STEPS = {
  first: () => go(at.deal, 0),
  last: () => go(at.deal, Infinity),
  next: () => (endOfDeal() && !atEnd() ? go(at.deal + 1, 0) : go(at.deal, at.frame + 1)),
  previous: () => (at.frame ? go(at.deal, at.frame - 1) : at.deal && go(at.deal - 1, Infinity)),
  "next-deal": () => (wanted.deal < lastDeal ? go(wanted.deal + 1, 0) : go(lastDeal, Infinity)),
  "previous-deal": () => go(Math.max(wanted.deal - 1, 0), 0),
};
const KEYS = { ArrowRight: "next", ArrowLeft: "previous", Home: "first", End: "last" };

function setPlaying(on) {
  clearInterval(playing);
  playing = on ? setInterval(() => (atEnd() ? setPlaying(false) : STEPS.next()), PLAY_MS) : null;
  playButton.setAttribute("aria-pressed", on);
}

function byHand(step) {
  setPlaying(false);
  step();
}

async function copyLink() {
  const link = atThisMoment(location.href);
  try {
    await navigator.clipboard.writeText(link);
    toast(root.dataset.copied, "info");
  } catch {
    // There is no clipboard on a plain-HTTP address.
    prompt(byId("replay-copy").textContent, link);
  }
}

root.addEventListener("click", ({ target }) => {
  const { go: step, frame } = target.closest("button")?.dataset ?? {};
  if (step) byHand(STEPS[step]);
  if (frame) byHand(() => go(at.deal, Number(frame)));
});
document.addEventListener("keydown", (event) => {
  const step = STEPS[KEYS[event.key] + (event.shiftKey ? "-deal" : "")];
  if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  byHand(step);
});
picker.addEventListener("change", () => byHand(() => go(Number(picker.value), 0)));
slider.addEventListener("input", () => byHand(() => go(at.deal, Number(slider.value))));
playButton.addEventListener("click", () => setPlaying(!playing));
byId("replay-copy")?.addEventListener("click", copyLink);
draw();
