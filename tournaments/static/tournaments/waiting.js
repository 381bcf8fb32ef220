// A table's page before its round: the game's script starts when the socket brings the cards.

import { isOpen, serverNow } from "../js/live.js";
import { jittered } from "../js/retry.js";

// How long after its time the page asks what became of the table.
const PATIENCE_MS = { withSocket: 12000, without: 2000 };
/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const panel = find("#waiting-seat");
const table = find("#table");

function askAgain() {
  timer = setTimeout(() => location.reload(), isOpen() ? jittered(PATIENCE_MS.withSocket) : 0);
}
let timer = setTimeout(askAgain, Number(panel.dataset.seconds) * 1000 + jittered(PATIENCE_MS.without));

function begin() {
  if (!panel.isConnected || !("version" in find("#status").dataset)) return;
  clearTimeout(timer);
  panel.remove();
  history.replaceState(null, "", panel.dataset.table);
  table.classList.remove("undealt");
  table.dataset.now = String(serverNow());
  const script = /** @type {HTMLLinkElement} */ (find("link[data-game]"));
  import(script.href).catch(() => location.reload());
  // The round's clock and the chat's people can wait until everybody has cards.
  const spread = Number(find("#table [data-spread]").dataset.spread);
  setTimeout(() => document.body.dispatchEvent(new CustomEvent("live:missed")), spread + jittered(spread));
}

table.addEventListener("htmx:wsAfterMessage", begin);
