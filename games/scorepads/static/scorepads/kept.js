// What this phone remembers. A browser that refuses storage remembers it while the page is open.

/** @type {Map<string, string>} */
const unsaved = new Map();
const RECENT = "yazboz:recent";
const MOST_RECENT = 8;

export const isFragile = () => unsaved.size > 0;

/**
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(name, otherwise) {
  try {
    return JSON.parse(unsaved.get(name) ?? localStorage.getItem(name) ?? "") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} name
 * @param {unknown} value Null forgets it.
 */
export function keep(name, value) {
  try {
    if (value === null) localStorage.removeItem(name);
    else localStorage.setItem(name, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, JSON.stringify(value));
  }
}

/** @param {string} key */
export const outboxOf = (key) => `yazboz:outbox:${key}`;
/** @param {string} key */
export const draftOf = (key) => `yazboz:draft:${key}`;

/** @typedef {{key: string, path: string, title: string, names: string[]}} Recent */

/** With no account, this is the way back to a write link. */
export const recentPads = () => recall(RECENT, /** @type {Recent[]} */ ([]));

/** @param {Recent} pad */
export function notePad(pad) {
  const others = recentPads().filter(({ key }) => key !== pad.key);
  const stays = (/** @type {Recent} */ each, /** @type {number} */ at) =>
    at < MOST_RECENT || recall(outboxOf(each.key), []).length > 0;
  keep(RECENT, [pad, ...others].filter(stays));
}

/** @param {string} key */
export function forgetPad(key) {
  keep(outboxOf(key), null);
  keep(draftOf(key), null);
  keep(
    RECENT,
    recentPads().filter((pad) => pad.key !== key),
  );
}
