// The game's words explain themselves on a tap, wherever the page has data-terms.

const sheet = /** @type {HTMLDialogElement} */ (document.getElementById("term"));
const entries = [...document.querySelectorAll(".glossary dt")];
const stems = entries.map((entry) => `((?:${entry.getAttribute("data-stems")})\\p{L}*)`);
const pattern = new RegExp(`(^|[^\\p{L}])(?:${stems.join("|")})`, "giu");

/** @param {Text} text */
function mark(text) {
  // From the end, so that the earlier places stay where they are.
  for (const found of [...text.data.matchAll(pattern)].reverse()) {
    const word = text.splitText(found.index + found[1].length);
    word.splitText(found[0].length - found[1].length);
    const button = Object.assign(document.createElement("button"), { type: "button", className: "term" });
    button.value = String(found.slice(2).findIndex(Boolean));
    word.replaceWith(button);
    button.append(word);
  }
}

function markAll() {
  for (const place of document.querySelectorAll("[data-terms]")) {
    const walker = document.createTreeWalker(place, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
    for (const text of texts) if (!text.parentElement?.closest("button, .card")) mark(text);
  }
}

/** @param {MouseEvent} click */
function explain(click) {
  const term = /** @type {Element} */ (click.target).closest("button.term");
  if (!(term instanceof HTMLButtonElement)) return;
  // Or the tap would also close the hint, or put down the card that is picked.
  click.stopPropagation();
  const entry = entries[Number(term.value)];
  const [title, meaning] = [sheet.querySelector("h2"), sheet.querySelector("p")];
  if (title) title.textContent = entry.textContent;
  if (meaning) meaning.textContent = entry.nextElementSibling?.textContent ?? "";
  sheet.showModal();
}

if (entries.length) {
  const observer = new MutationObserver(() => {
    markAll();
    observer.takeRecords();
  });
  for (const place of document.querySelectorAll("[data-terms], .extra")) {
    observer.observe(place, { childList: true, subtree: true });
  }
  markAll();
  document.addEventListener("click", explain, true);
}
