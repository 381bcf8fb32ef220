// Messages go out one at a time, each with the newest version: by socket, or by POST without one.

import { isComing, isOpen, send } from "../js/live.js";
import { backOff, busyFor, jittered } from "../js/retry.js";
import { toast } from "../js/toast.js";
import { byId, table } from "./state.js";
import { current, show } from "./updates.js";

const POLL_MS = 2000;
const MOST_POLL_MS = 10000;
const ANSWER_MS = 4000;
// Longer than the server lets a request wait.
const REQUEST_TIMEOUT_MS = 20000;
const queue = [];
let lastId = 0;

export const isBusy = () => queue.length > 0;

/** A refusal that is for its sender to put as a question. */
export const isWarning = (answer) => answer.code?.startsWith("warn_");

/**
 * Resolves to the server's answer, which has `done` if the message was accepted.
 * `message` may be a function, for one that depends on what the messages before it do.
 */
export function submit(message) {
  return new Promise((resolve) => {
    if (queue.push({ message, resolve }) === 1) sendNext();
  });
}

/** For a button: a second press while the first is on its way does nothing. */
export function submitOnce(message) {
  const waiting = queue.some((entry) => entry.message.type === message.type);
  return waiting ? Promise.resolve({}) : submit(message);
}

function sendNext() {
  const entry = queue[0];
  if (!entry) return;
  const message = typeof entry.message === "function" ? entry.message() : entry.message;
  entry.sent = { ...message, id: ++lastId, version: current().version };
  if (send(entry.sent)) setTimeout(postEntry, ANSWER_MS, entry);
  else postEntry(entry);
}

function answered(answer) {
  const entry = queue.shift();
  if (answer.refused && answer.code !== "stale" && !isWarning(answer)) toast(answer.refused);
  if (answer.foul) toast(answer.foul);
  entry.resolve(answer);
  // What was queued behind a refused message counted on it.
  if (answer.done === undefined) queue.splice(0).forEach(({ resolve }) => resolve({}));
  sendNext();
}

// If the socket did carry the message, its version keeps it from being applied twice.
async function postEntry(entry) {
  if (!entry || entry !== queue[0] || entry.posted) return;
  entry.posted = true;
  const answer = await post(entry.sent).catch((error) => ({ refused: reasonOf(error) }));
  if (queue[0] === entry) answered(answer);
}

export const reasonOf = (error) => error.cause ?? byId("toasts").dataset.failed;

export async function request(url, options = {}) {
  const headers = { "X-CSRFToken": table.dataset.csrf, "HX-Request": "true" };
  const signal = AbortSignal.timeout(REQUEST_TIMEOUT_MS);
  const response = await fetch(url, { ...options, headers, signal });
  const wait = busyFor((name) => response.headers.get(name));
  if (wait) return new Promise((resolve) => setTimeout(resolve, wait)).then(() => request(url, options));
  const type = response.headers.get("Content-Type") ?? "";
  if (type.startsWith("application/json")) return response.json();
  const cause = type.startsWith("text/plain") ? await response.text() : undefined;
  throw new Error(response.statusText, { cause });
}

async function post(message) {
  const url = table.dataset.act + (message.type === "sync" ? "?sync" : "");
  const answer = await request(url, { method: "POST", body: JSON.stringify(message) });
  if (!answer.html) throw new Error(answer.code, { cause: answer.refused });
  show(answer.html);
  // A socket sends changes against what it last sent itself, so it has to start afresh.
  send({ type: "sync" });
  return answer;
}

document.body.addEventListener("live:answer", ({ detail: answer }) => {
  const sent = queue[0]?.sent;
  if (sent && (answer.id ?? sent.id) === sent.id) answered(answer);
  else if (answer.refused && answer.id === undefined) toast(answer.refused);
});

document.body.addEventListener("live:down", () => postEntry(queue[0]));

let fetching = false;
let failures = 0;
async function fetchTable() {
  if (fetching || isBusy() || document.hidden || current().over) return;
  fetching = true;
  const began = Date.now();
  const answer = await post({ type: "sync" }).catch(() => null);
  // A slow answer is a sign of a crowd, as a failure is.
  failures = answer && Date.now() - began < POLL_MS / 2 ? 0 : failures + 1;
  fetching = false;
}

// A socket that died while the phone slept still looks open, so waking does not rely on it.
document.addEventListener("visibilitychange", fetchTable);

// Only a socket that stays down is stood in for: most are back before the second look.
async function poll(wasDown) {
  if (isOpen()) failures = 0;
  else if (wasDown && !isComing()) await fetchTable();
  setTimeout(poll, backOff(failures, POLL_MS, MOST_POLL_MS), !isOpen());
}
setTimeout(poll, jittered(POLL_MS), true);
