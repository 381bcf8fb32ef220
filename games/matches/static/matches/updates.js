// A push replaces regions by id. Watchers look at the table just before it and act just after.

import { readState, table } from "./state.js";

const watchers = [];
let state = readState();
let notes = [];
let focusedId = "";

export const current = () => state;

/**
 * `after({ now, was, fresh, dealt }, note)` also runs once at the start, when `was` is null.
 * `fresh` are the moves not seen yet, and `note` is what `before()` returned.
 */
export function watch(after, before = () => undefined) {
  watchers.push({ after, before });
  const dealt = state.happenings[0]?.type === "deal";
  after({ now: state, was: null, fresh: [], dealt }, before());
}

function begin() {
  focusedId = document.activeElement.id;
  notes = watchers.map(({ before }) => before());
}

function finish() {
  const was = state;
  const now = (state = readState());
  const fresh = now.happenings.filter(({ version }) => version > was.version);
  if (focusedId && document.activeElement === document.body) {
    document.getElementById(focusedId)?.focus({ preventScroll: true });
  }
  const update = { now, was, fresh, dealt: now.deal !== was.deal };
  watchers.forEach(({ after }, at) => after(update, notes[at]));
  fire("table:update");
  if (now.over && !was.over) fire("live:over");
}

const fire = (name) => document.body.dispatchEvent(new CustomEvent(name, { bubbles: true }));

/** Regions that came over HTTP rather than the socket. */
export function show(html) {
  const regions = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  if (Number(regions.getElementById("status").dataset.version) < state.version) return;
  const selectOOB = [...regions.children].map(({ id }) => `#${id}`).join();
  begin();
  htmx.swap(table, html, { swapStyle: "none", swapDelay: 0, settleDelay: 0 }, { selectOOB });
  finish();
}

table.addEventListener("htmx:wsBeforeMessage", ({ detail }) => detail.message[0] === "<" && begin());
table.addEventListener("htmx:wsAfterMessage", finish);
