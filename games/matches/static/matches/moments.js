// What people play for: a cut, a trick, going down, a burn, a finish, a win. And what they say.
// All of it floats over the table and takes no tap.

import { play } from "./sound.js";
import { watch } from "./updates.js";

const STAMP_MS = 1700;
const BUBBLE_MS = 4500;
const CONFETTI = 28;
const table = /** @type {HTMLElement} */ (document.getElementById("table"));

/** @param {number | string} seat */
function plateOf(seat) {
  const { seat: own, counts = "" } = document.getElementById("status")?.dataset ?? {};
  const seats = counts.split(" ").length;
  return document.getElementById(`seat_${(Number(seat) - Number(own) + seats) % seats}`);
}

/**
 * @param {Element | null} anchor
 * @param {string} className
 * @param {string} text
 * @param {number} ms
 */
function float(anchor, className, text, ms) {
  if (!anchor || document.hidden) return null;
  const shown = Object.assign(document.createElement("span"), { className, textContent: text, ariaHidden: "true" });
  table.append(shown);
  const { left, top, width, height } = anchor.getBoundingClientRect();
  const reach = shown.offsetWidth / 2 + 10;
  shown.style.left = `${Math.min(Math.max(left + width / 2, reach), innerWidth - reach)}px`;
  shown.style.top = `${top + height / 2}px`;
  shown.style.setProperty("--clear", `${height / 2}px`);
  shown.classList.toggle("under", top < innerHeight / 4);
  setTimeout(() => shown.remove(), ms);
  return shown;
}

/**
 * @param {Element} where
 * @param {string} moment
 */
export function flash(where, moment) {
  float(where, `ripple ${moment}`, "", 600);
  play(moment);
}

/** @param {Element} plate */
export const cheer = (plate) => float(plate, "ripple", "", 600);

/** @param {Element} sheet */
export function celebrate(sheet) {
  const result = sheet.querySelector("[data-won]");
  play(result ? "win" : "end");
  const shower = float(result, "confetti", "", 2600);
  for (let piece = 0; shower && piece < CONFETTI; piece++) {
    const { style } = shower.appendChild(document.createElement("i"));
    style.setProperty("--across", `${(Math.random() - 0.5) * 420}px`);
    style.setProperty("--late", `${Math.random() * 0.5}s`);
  }
}

function stampEnding() {
  const sounds = new Set();
  for (const line of document.querySelectorAll("#ending [data-moment]")) {
    const { moment, word = "", seats = "" } = /** @type {HTMLElement} */ (line).dataset;
    for (const seat of seats.split(" ")) float(plateOf(seat), `stamp ${moment}`, word, STAMP_MS);
    sounds.add(moment);
  }
  [...sounds].forEach((moment, at) => {
    setTimeout(play, 250 + at * 500, moment);
  });
}

watch((/** @type {any} */ { now, was, fresh }) => {
  if (!was) return;
  if (now.turn === null && was.turn !== null && fresh.length) stampEnding();
  for (const { type, place } of fresh) {
    if (type !== "claim") continue;
    float(document.getElementById(`seat_${place}`), "stamp finish", table.dataset.claim ?? "", STAMP_MS);
    play("claim");
  }
});

document.body.addEventListener("chat:line", ({ detail: { seat, text } }) => {
  table.querySelector(`.bubble[data-seat="${seat}"]`)?.remove();
  if (seat !== "") float(plateOf(seat), "bubble", text, BUBBLE_MS)?.setAttribute("data-seat", seat);
});
