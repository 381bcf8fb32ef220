// What opens over the table: the yazboz, the menu, other sheets and the chat.

import { submit } from "./outbox.js";
import { byId, pace, table } from "./state.js";
import { announce } from "./turn.js";
import { current, watch } from "./updates.js";

// Time to see the move that ended the hand.
const LAST_MOVE_MS = 1700;
const yazboz = byId("yazboz");
const chat = byId("chat");
let opening = null;

// The yazboz is not modal, so that the chat and the menu stay in reach between hands.
function openYazboz() {
  const typing = chat.contains(document.activeElement) && document.activeElement;
  yazboz.show();
  yazboz.querySelector(".sheet-body").scrollTop = 0;
  (typing || byId("ready"))?.focus?.();
}

function toggle(sheet) {
  if (sheet.open) sheet.close();
  else if (sheet === yazboz) openYazboz();
  else sheet.showModal();
}

table.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-opens]");
  if (opener) toggle(byId(opener.dataset.opens));
  else if (target.closest("[data-closes]")) target.closest("dialog").close();
  else if (target.matches("dialog:modal")) target.close();
  else if (target.closest(".felt")) yazboz.close();
});

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || table.querySelector("dialog:modal")) return;
  if (chat.matches(".open")) showChat(false);
  else yazboz.close();
});

watch(({ now, was, dealt }) => {
  const ended = now.turn === null;
  if (ended && (was?.turn !== null || now.over !== was.over)) {
    clearTimeout(opening);
    opening = setTimeout(showEnding, was ? LAST_MOVE_MS * pace : 0);
  } else if (!ended && was && (dealt || was.turn === null)) {
    clearTimeout(opening);
    yazboz.close();
  }
});

function showEnding() {
  openYazboz();
  announce(byId(current().over ? "result" : "ending").innerText);
}

function showChat(open) {
  chat.classList.toggle("open", open);
  byId("chat-button").ariaExpanded = open;
  byId("unread").hidden = true;
  byId("unread").textContent = "";
  byId(open ? "chat-close" : "chat-button").focus();
}

byId("chat-button").addEventListener("click", () => showChat(!chat.matches(".open")));
byId("chat-close").addEventListener("click", () => showChat(false));
document.body.addEventListener("chat:message", () => {
  if (chat.offsetWidth) return;
  const unread = byId("unread");
  unread.hidden = false;
  unread.textContent = Math.min(Number(unread.textContent) + 1, 99);
});

byId("leave")?.addEventListener("click", async () => {
  if (!current().over) await submit({ type: "leave" });
  location.assign(byId("home").href);
});
