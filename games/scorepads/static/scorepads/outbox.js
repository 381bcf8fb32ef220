// Changes wait here, in order, until the server has answered. It makes each id once, so sending
// again is always safe, from this tab or another.

import { backOff } from "../js/retry.js";
import { keep, outboxOf, recall } from "./kept.js";

/**
 * @typedef {Record<string, number | number[]>} Line
 * @typedef {{number: number, line: Line | null, was: Line | null, count: number}} Change
 * @typedef {Change & {id: string, refused?: string, code?: string}} Entry
 * @typedef {{version: number, lines: Line[], made: string[], names: string[], columns: number[][],
 *   hands: number, finished: boolean, locked: boolean}} State
 * @typedef {{state?: State, refused?: string, code?: string}} Answer
 */

const PATIENCE_MS = 8000;

// crypto.randomUUID is missing on a plain-HTTP address.
const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-").padEnd(8, "0");

/**
 * @param {Line | null | undefined} one
 * @param {Line | null | undefined} other
 */
export function isSame(one, other) {
  if (!one || !other) return !one && !other;
  return Object.keys(one).every((key) => String(one[key]) === String(other[key]));
}

export class Outbox {
  isSending = false;
  failures = 0;
  timer = 0;

  /**
   * @param {string} key
   * @param {string} address
   * @param {(state?: State) => void} changed
   */
  constructor(key, address, changed) {
    this.name = outboxOf(key);
    this.address = address;
    this.changed = changed;
  }

  /** Read each time, since another tab shares it. */
  get entries() {
    return recall(this.name, /** @type {Entry[]} */ ([]));
  }

  set entries(entries) {
    keep(this.name, entries.length ? entries : null);
  }

  /** @param {Change} change */
  add(change) {
    this.entries = [...this.entries, { ...change, id: newId() }];
    this.resume();
  }

  /**
   * Only for a refused entry, which is known not to have been made.
   * @param {string} id
   * @param {Change | null} change Null drops it.
   */
  replace(id, change) {
    const [first, ...rest] = this.entries;
    if (first?.id !== id) return this.resume();
    // The hands typed after it move with it.
    const moved = change ? change.number - first.number : 0;
    const later = rest.map((entry) =>
      entry.number > first.number ? { ...entry, number: entry.number + moved } : entry,
    );
    this.entries = change ? [{ ...change, id: newId() }, ...later] : later;
    this.resume();
  }

  resume() {
    this.changed();
    this.send();
  }

  async send() {
    const [first] = this.entries;
    if (this.isSending || !first || first.refused) return;
    clearTimeout(this.timer);
    this.isSending = true;
    const answer = await this.post(first);
    this.isSending = false;
    this.failures = answer ? 0 : this.failures + 1;
    if (answer?.refused) this.refuse(first.id, answer);
    else if (answer) this.entries = this.entries.filter(({ id }) => id !== first.id);
    this.changed(answer?.state);
    this.timer = setTimeout(() => this.send(), answer ? 0 : backOff(this.failures, 500, 5000));
  }

  /**
   * @param {Entry} entry
   * @returns {Promise<Answer | null>} Null if it has to be sent again.
   */
  async post(entry) {
    const giveUp = new AbortController();
    const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
    try {
      const headers = { "Content-Type": "application/json" };
      const body = JSON.stringify(entry);
      const response = await fetch(this.address, { method: "POST", headers, body, signal: giveUp.signal });
      const answer = response.status === 429 || response.status >= 500 ? {} : await response.json();
      return answer.state || answer.refused ? answer : null;
    } catch {
      // A café's log-in page ends up here too.
      return null;
    } finally {
      clearTimeout(timer);
    }
  }

  /**
   * @param {string} id
   * @param {Answer} answer
   */
  refuse(id, { refused, code }) {
    const [first, ...rest] = this.entries;
    if (first?.id !== id) return;
    // If the line was corrected while it waited, it is the correction that counts.
    const mended = first.line && rest.find((entry) => entry.number === first.number && isSame(entry.was, first.line));
    const others = rest.filter((entry) => entry !== mended);
    if (!mended) this.entries = [{ ...first, refused, code }, ...rest];
    else if (!mended.line && !first.was) this.entries = others;
    else this.entries = [{ ...first, line: mended.line, count: mended.count, id: mended.id }, ...others];
  }
}
