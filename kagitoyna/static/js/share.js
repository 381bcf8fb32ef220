// The sheet that a {% share %} button opens. Plain HTTP has neither the share menu nor the clipboard API.

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
const find = (parent, selector) => /** @type {HTMLElement} */ (parent.querySelector(selector));

/** Closing the phone's menu without a choice is reported as a failure. @param {ShareData} data */
const send = (data) => navigator.share(data).catch(() => {});

/** @param {HTMLInputElement} field */
async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

/**
 * @param {HTMLElement} part
 * @param {string} link
 * @param {string} title
 * @param {string} qrRoute
 */
function offerLink(part, link, title, qrRoute) {
  const field = /** @type {HTMLInputElement} */ (find(part, "input"));
  const { pathname, search } = new URL(link);
  field.value = link;
  field.addEventListener("focus", () => field.select());
  find(part, "img").setAttribute("src", `${qrRoute}?path=${encodeURIComponent(pathname + search)}`);
  find(part, "a").setAttribute("href", `https://wa.me/?text=${encodeURIComponent(`${title}\n${link}`)}`);
  const [sender, copier] = [find(part, "[data-does=send]"), find(part, "[data-does=copy]")];
  sender.hidden = !("share" in navigator);
  sender.addEventListener("click", () => send({ title, url: link }));
  copier.classList.toggle("primary", !("share" in navigator));
  copier.addEventListener("click", async () => {
    if (await copy(field)) copier.textContent = copier.dataset.done ?? "";
  });
}

/**
 * @param {HTMLElement} part
 * @param {string} path
 * @param {string} title
 */
async function offerPicture(part, path, title) {
  const name = `${title.replace(/[^\p{L}\p{N}]+/gu, "-")}.png`;
  // A page keeps an image for as long as it is open, and the scores may have moved since.
  const fresh = `${path}${path.includes("?") ? "&" : "?"}at=${Date.now()}`;
  find(part, "img").setAttribute("src", fresh);
  Object.assign(find(part, "a"), { href: fresh, download: name });
  if (!("canShare" in navigator)) return;
  // Fetched now, because Safari opens its menu only straight after a tap.
  const answer = await fetch(fresh).catch(() => null);
  if (!answer?.ok) return;
  const files = [new File([await answer.blob()], name, { type: "image/png" })];
  const sender = find(part, "[data-does=send-picture]");
  sender.hidden = !navigator.canShare({ files });
  sender.addEventListener("click", () => send({ files, title }));
}

/** @param {DOMStringMap} what */
function open({ link, title = "", picture, note }) {
  const template = /** @type {HTMLTemplateElement} */ (document.getElementById("share-sheet"));
  const sheet = /** @type {HTMLDialogElement} */ (document.importNode(find(template.content, "dialog"), true));
  const part = (/** @type {string} */ name) => find(sheet, `[data-part=${name}]`);
  find(sheet, "h2").textContent = title;
  part("note").textContent = note ?? "";
  if (link) offerLink(part("link"), link, title, sheet.dataset.qr ?? "");
  if (picture) offerPicture(part("picture"), picture, title);
  for (const [name, given] of Object.entries({ note, link, picture })) if (!given) part(name).remove();
  sheet.addEventListener("close", () => sheet.remove());
  sheet.addEventListener("click", ({ target, clientY, clientX, detail }) => {
    const { top, left, right, bottom } = sheet.getBoundingClientRect();
    const isOutside = clientY < top || clientY > bottom || clientX < left || clientX > right;
    // The second half of a double tap on the button lands beside the sheet.
    if ((target === sheet && isOutside && detail === 1) || target === find(sheet, "[data-does=close]")) sheet.close();
  });
  document.body.append(sheet);
  sheet.showModal();
}

document.addEventListener("click", ({ target }) => {
  const button = /** @type {Element} */ (target).closest("[data-share]");
  if (button instanceof HTMLElement) open(button.dataset);
});

// A page that has no sheet of its own, such as the table, links here.
if (location.hash === "#share") {
  history.replaceState(null, "", location.pathname + location.search);
  find(document, "[data-share]")?.click();
}
