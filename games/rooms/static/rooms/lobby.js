// Brings the lobby's lists into the order that the socket gives, touching only what changed.

// For what changes without a word, such as a table that pauses.
const POLL_MS = 120000;
/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const fetchAll = () => htmx.trigger(byId("tables"), "refresh");

/** @param {string} html */
function parse(html) {
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  return content.children[0];
}

/**
 * False if a table is neither on the page nor among the new `cards`.
 * @param {HTMLElement} list
 * @param {string[]} keys
 * @param {Record<string, string>} cards
 */
function arrange(list, keys, cards) {
  const listed = [...list.querySelectorAll("[data-key]")];
  const shown = new Map(listed.map((card) => [card.getAttribute("data-key") ?? "", card]));
  if (!keys.every((key) => shown.has(key) || key in cards)) return false;
  for (const [key, card] of shown) if (!keys.includes(key)) card.remove();
  keys.forEach((key, place) => {
    const card = shown.get(key) ?? parse(cards[key]);
    if (list.children[place] !== card) list.children[place].before(card);
  });
  list.querySelector(".empty")?.toggleAttribute("hidden", keys.length > 0);
  return true;
}

document.body.addEventListener("live:listing", ({ detail: { lists, cards } }) => {
  const focused = document.activeElement?.id;
  const done = Object.entries(lists).every(([id, keys]) => arrange(byId(id), keys, cards));
  if (!done) fetchAll();
  if (focused && document.activeElement === document.body) {
    document.getElementById(focused)?.focus({ preventScroll: true });
  }
});

setInterval(() => document.hidden || fetchAll(), POLL_MS);
