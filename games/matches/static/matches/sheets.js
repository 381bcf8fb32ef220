// What opens over the table: the yazboz, the menu, other sheets and the chat.

import { celebrate } from "./moments.js";
import { submit } from "./outbox.js";
import { byId, pace, table } from "./state.js";
import { announce } from "./turn.js";
import { current, watch } from "./updates.js";

// Time to see the move that ended the hand.
const LAST_MOVE_MS = 1700;
const yazboz = byId("yazboz");
const chat = byId("chat");
let opening = null;
// Whether the person is reading the yazboz and has not said Devam.
let reading = false;

// The yazboz is not modal, so that the chat and the menu stay in reach between hands.
function openYazboz(toRead) {
  reading = toRead;
  yazboz.querySelector(".last-ending")?.remove();
  const typing = chat.contains(document.activeElement) && document.activeElement;
  yazboz.show();
  yazboz.querySelector(".sheet-body").scrollTop = 0;
  (typing || byId("ready"))?.focus?.();
}

function toggle(sheet) {
  if (sheet.open) sheet.close();
  else if (sheet === yazboz) openYazboz(true);
  else sheet.showModal();
}

table.addEventListener("click", ({ target }) => {
  if (target.closest("#ready")) reading = false;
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

/** The next hand is dealt under the yazboz, which keeps the last one's reckoning until it is closed. */
function readOn(ending) {
  if (ending.isConnected || yazboz.querySelector(".last-ending")) return;
  ending.removeAttribute("id");
  ending.className = "last-ending";
  byId("ending").before(ending);
  if (document.activeElement === document.body) byId("read-on").focus();
}

watch(({ now, was, dealt }, ending) => {
  const ended = now.turn === null;
  if (ended && (was?.turn !== null || now.over !== was.over)) {
    clearTimeout(opening);
    opening = setTimeout(showEnding, was ? LAST_MOVE_MS * pace : 0, was !== null);
  } else if (!ended && was && (dealt || was.turn === null)) {
    clearTimeout(opening);
    // Only a clock is a reason to take it away.
    if (yazboz.open && reading && now.seated && !table.dataset.turnSeconds) readOn(ending);
    else yazboz.close();
  }
}, () => byId("ending"));

function showEnding(cheering) {
  // A site with no pauses leaves no time for reading.
  openYazboz(pace > 0 || (yazboz.open && reading));
  if (current().over && cheering) celebrate(yazboz);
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
  const answer = current().over ? {} : await submit({ type: "leave" });
  // The seat is still theirs, and the menu would cover the reason.
  if (answer.code === "too_many") byId("menu").close();
  else location.assign(byId("home").href);
});
