// Brings the lobby's lists into the order that the socket gives, touching only what changed.

import { isOpen } from "../js/live.js";

const OFFLINE_POLL_MS = 10000;
// For what changes without a word, such as a table that pauses.
const POLL_MS = 120000;
const tables = document.getElementById("tables");

const fetchAll = () => htmx.trigger(tables, "refresh");

function parse(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content.firstElementChild;
}

/** False if a table is neither on the page nor among the new `cards`. */
function arrange(list, keys, cards) {
  const shown = new Map([...list.querySelectorAll("[data-key]")].map((card) => [card.dataset.key, card]));
  if (!keys.every((key) => shown.has(key) || key in cards)) return false;
  for (const [key, card] of shown) if (!keys.includes(key)) card.remove();
  keys.forEach((key, place) => {
    const card = shown.get(key) ?? parse(cards[key]);
    if (list.children[place] !== card) list.children[place].before(card);
  });
  list.querySelector(".empty").hidden = keys.length > 0;
  return true;
}

document.body.addEventListener("live:listing", ({ detail: { lists, cards } }) => {
  const focused = document.activeElement.id;
  const done = Object.entries(lists).every(([id, keys]) => arrange(document.getElementById(id), keys, cards));
  if (!done) fetchAll();
  if (focused && document.activeElement === document.body) {
    document.getElementById(focused)?.focus({ preventScroll: true });
  }
});

setInterval(() => isOpen() || document.hidden || fetchAll(), OFFLINE_POLL_MS);
setInterval(() => document.hidden || fetchAll(), POLL_MS);
