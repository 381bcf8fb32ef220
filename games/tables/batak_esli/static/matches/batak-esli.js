// Eşli Batak's second hand: the open one or, for someone who stands in for a bot, the declarer's.

import { playFrom, spread } from "./batak.js";
import { hand } from "./hand.js";
import { isBusy, submit } from "./outbox.js";
import { announce } from "./turn.js";
import { watch } from "./updates.js";

const PARTNERS_PLACE = 2;
const tray = /** @type {HTMLElement} */ (document.getElementById("tray"));
let caption = "";

function showTray() {
  const cards = [...tray.querySelectorAll(".card")];
  spread(cards, tray);
  const now = tray.querySelector("p")?.textContent ?? "";
  if (now && now !== caption) announce([now, ...cards.map((card) => card.ariaLabel)].join(", "));
  caption = now;
}

playFrom(tray, PARTNERS_PLACE);
watch(showTray);

// Whoever tries their own open cards is told by the server who plays them.
hand?.addEventListener("pointerup", ({ target }) => {
  const { card } = /** @type {HTMLElement} */ (target).closest("button")?.dataset ?? {};
  if (card && tray.querySelector("[data-waits]") && !isBusy()) submit({ type: "play", card });
});
