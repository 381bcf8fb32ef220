// The page's socket: reconnecting, a heartbeat, and the server's JSON frames as events.
//
// Events on <body>: live:open, live:down, live:leaving, live:answer (detail: the frame), and live:<topic>
// for each poke (detail: the frame). live:missed follows an opening if a poke came while there was
// no socket, and live:poll comes every few seconds while there is none. live:going (detail: a path)
// can be cancelled. <html> has the class "offline" while the socket is down.

import { backOff } from "./retry.js";

const PING_MS = 15000;
const SILENCE_MS = 4000;
const COMING_MS = 8000;
const POLL_MS = 2000;
const MOST_POLL_MS = 8000;
const SHUT = 4401;
const TOO_MANY = 4429;

const news = document.getElementById("news");
let socket = null;
let wrapper = null;
let silence = null;
let heartbeat = null;
let dialledAt = 0;
let [goingTo, wentAt] = ["", 0];
let failures = 0;
let isCaughtUp = false;
// The server's time when this page was last known to be up to date.
let heardAt = Number(news?.dataset.rendered);
let clockSkew = heardAt - Date.now() / 1000;

export const isOpen = () => socket?.readyState === WebSocket.OPEN;
// A socket that is still waiting its turn at a busy site.
export const isComing = () => socket?.readyState === WebSocket.CONNECTING && Date.now() - dialledAt < COMING_MS;
export const serverNow = () => Date.now() / 1000 + clockSkew;
export const setServerNow = (now) => (clockSkew = now - Date.now() / 1000);

export function send(message) {
  if (isOpen()) socket.send(JSON.stringify(message));
  return isOpen();
}

function fire(name, detail) {
  return document.body.dispatchEvent(new CustomEvent(`live:${name}`, { detail, bubbles: true, cancelable: true }));
}

function setDown(down) {
  isCaughtUp = false;
  document.documentElement.classList.toggle("offline", down);
  fire(down ? "down" : "open");
}

// A socket that died in a pocket never says so; closing it politely could take a minute.
function replaceSocket() {
  clearTimeout(silence);
  silence = null;
  if (!wrapper || !isOpen()) return;
  socket.onclose = null;
  setDown(true);
  wrapper.reconnect();
}

function ping() {
  if (send({ ping: true })) silence ??= setTimeout(replaceSocket, SILENCE_MS);
}

function catchUp(missed) {
  isCaughtUp = true;
  failures = 0;
  if (missed) fire("missed");
}

/** Asking again for a page that is on its way would only put it at the back of the queue. */
export function goTo(path) {
  if (path === location.pathname || (path === goingTo && Date.now() - wentAt < PING_MS)) return;
  if (!fire("going", path)) return;
  [goingTo, wentAt] = [path, Date.now()];
  location[isPassing() ? "replace" : "assign"](path);
}

// A page with [data-passing] only leads to a table, so it leaves no entry for Back to land on.
const isPassing = () => document.querySelector("[data-passing]") !== null;

document.addEventListener("htmx:beforeOnLoad", (event) => {
  const path = event.detail.xhr.getResponseHeader("HX-Redirect");
  if (!path || !isPassing()) return;
  event.preventDefault();
  goTo(path);
});

function leaveFor(path, seconds) {
  fire("leaving");
  setTimeout(goTo, seconds * 1000, path);
}

const reconnectDelay = () => backOff(failures++, 500, 4000);

htmx.config.wsReconnectDelay = reconnectDelay;
htmx.createWebSocket = (url) => {
  dialledAt = failures > 1 ? 0 : Date.now();
  return (socket = new WebSocket(`${url}?since=${heardAt}&player=${news.dataset.player}`));
};

document.addEventListener("htmx:wsOpen", (event) => {
  wrapper = event.detail.socketWrapper;
  setDown(false);
});

document.addEventListener("htmx:wsClose", (event) => {
  const { code, target } = event.detail.event;
  if (target !== socket) return;
  clearTimeout(silence);
  silence = null;
  // A login replaces the session's cookie, and a reload that came before the new one would lose it.
  // A quiet page may hold a half-written form, so it is only told.
  if (code === SHUT) {
    return setTimeout("quiet" in news.dataset ? event.detail.socketWrapper.reconnect : () => location.reload(), 1000);
  }
  setDown(true);
  // htmx retries only these codes by itself.
  if ([1006, 1011, 1012, 1013].includes(code)) return;
  setTimeout(event.detail.socketWrapper.reconnect, code === TOO_MANY ? 15000 : reconnectDelay());
});

document.addEventListener("htmx:wsBeforeMessage", (event) => {
  clearTimeout(silence);
  silence = null;
  clearTimeout(heartbeat);
  heartbeat = setTimeout(ping, PING_MS);
  if (isCaughtUp) heardAt = serverNow();
  if (!event.detail.message.startsWith("{")) return;
  event.preventDefault();
  const frame = JSON.parse(event.detail.message);
  if ("missed" in frame) catchUp(frame.missed);
  if (frame.now) setServerNow(frame.now);
  else if (frame.poke) fire(frame.poke, frame);
  else if (frame.goto || frame.call) leaveFor(frame.goto ?? frame.call, frame.after ?? 0);
  else fire("answer", frame);
});

// Firefox holds a socket back for up to a minute after failures, and some networks allow none.
function poll(looks) {
  const isDown = socket !== null && !isOpen();
  if (isDown && looks > 0 && !isComing() && !document.hidden) fire("poll");
  const next = isDown ? looks + 1 : 0;
  setTimeout(poll, backOff(next, POLL_MS, MOST_POLL_MS), next);
}
setTimeout(poll, POLL_MS, 0);

// A browser keeps no page with an open socket for its Back button.
addEventListener("pagehide", () => socket?.close());
document.addEventListener("visibilitychange", () => document.hidden || ping());
addEventListener("online", ping);
addEventListener("offline", ping);
