// Lists the score sheets that this phone has written on.

import { forgetPad, outboxOf, recall, recentPads } from "./kept.js";

const section = /** @type {HTMLElement} */ (document.getElementById("recent"));

/**
 * @param {string} tag
 * @param {object} properties
 */
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** @param {import("./kept.js").Recent} pad */
function item({ key, path, title, names }) {
  const link = make("a", { href: path });
  link.append(make("b", { textContent: title }));
  if (recall(outboxOf(key), []).length) {
    link.append(" ", make("span", { className: "badge bad", textContent: section.dataset.unsent }));
  }
  link.append(make("small", { textContent: names.join(", ") }));
  const line = make("li", {});
  line.append(link);
  return line;
}

function show() {
  const deleted = new URLSearchParams(location.hash.slice(1)).get("forget");
  if (deleted) forgetPad(deleted);
  section.querySelector("ul")?.replaceChildren(...recentPads().map(item));
  section.hidden = recentPads().length === 0;
}

addEventListener("pageshow", show);
show();
