// Recomputes a match's deals from its record, and marks each check on the page.

import { seedGivenTo } from "../js/seed.js";
import { commitmentTo, deck, firstDealer } from "./shuffle.js";

const proof = document.getElementById("proof");
const byId = (id) => document.getElementById(id);

function showOnly(attribute, value) {
  for (const note of proof.querySelectorAll(`[data-${attribute}]`)) note.hidden = note.dataset[attribute] !== value;
}

function mark(badge, passed) {
  badge.classList.add(passed ? "good" : "bad");
  badge.textContent = passed ? `✓ ${proof.dataset.passed}` : `✗ ${proof.dataset.failed}`;
  return passed;
}

const element = (tag, textContent, className = "") =>
  Object.assign(document.createElement(tag), { textContent, className });

function showSeeds(seeds) {
  const own = seedGivenTo(proof.dataset.commitment);
  for (const seed of seeds) {
    const item = byId("seeds").appendChild(document.createElement("li"));
    item.append(element("code", seed));
    if (seed === own) item.append(element("span", proof.dataset.yours, "badge gold"));
  }
  if (own) showOnly("seeds", seeds.includes(own) ? "" : "missing");
  else showOnly("seeds", seeds.length ? "others" : "none");
}

function showDeck(row, due, dealt) {
  const faces = due.map((card, at) => {
    const face = byId("faces").content.querySelector(`[data-face="${card}"]`).cloneNode(true);
    face.classList.toggle("differs", dealt[at] !== card);
    return face;
  });
  row.querySelector(".deck").append(...faces);
}

// No deck may be skipped: each is the next hand's first or, where void deals are dealt again, this hand's next.
function follows([hand, redeal], [lastHand, lastRedeal]) {
  if (redeal === 0) return hand === lastHand + 1;
  return "redeals" in proof.dataset && hand === lastHand && redeal === lastRedeal + 1;
}

async function checkDecks({ fairness, deals }) {
  const rows = [...proof.querySelectorAll("details[data-hand]")];
  const results = [rows.length === deals.length];
  let last = [-1, 0];
  for (const [at, row] of rows.entries()) {
    const key = [Number(row.dataset.hand), Number(row.dataset.redeal)];
    const [due, dealt] = [await deck(fairness, proof.dataset.pack.split(" "), ...key), deals[at]?.deck ?? []];
    const passed = follows(key, last) && JSON.stringify(due) === JSON.stringify(dealt);
    showDeck(row, due, dealt);
    row.open = !passed;
    results.push(mark(row.querySelector(".badge"), passed));
    last = key;
  }
  return results;
}

async function check(record) {
  const { secret, seeds, commitment } = record.fairness;
  byId("secret").textContent = secret;
  showSeeds(seeds);
  const [committed, dealer] = [await commitmentTo(secret), await firstDealer(record.fairness, Number(proof.dataset.seats))];
  byId("first-dealer").textContent = JSON.parse(byId("names").textContent)[dealer];
  return [
    mark(byId("check-commitment"), committed === commitment && committed === proof.dataset.commitment),
    mark(byId("check-dealer"), dealer === record.first_dealer),
    ...(await checkDecks(record)),
  ].every(Boolean);
}

fetch(proof.dataset.record)
  .then((response) => response.json())
  .then(check)
  .then((passed) => showOnly("verdict", passed ? "passed" : "failed"))
  .catch(() => showOnly("verdict", "unread"));
