// Short messages over the page, and htmx's failures shown as such.

const SHOWN_MS = 5000;

export function toast(text, kind = "error") {
  const shelf = document.getElementById("toasts");
  [...shelf.children].find((note) => note.textContent === text)?.remove();
  const note = Object.assign(document.createElement("p"), {
    className: `toast ${kind}`,
    textContent: text,
  });
  shelf.append(note);
  setTimeout(() => note.remove(), SHOWN_MS);
}

document.addEventListener("htmx:responseError", ({ detail: { xhr, requestConfig } }) => {
  const explained = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  // A fetch that found the site busy is repeated, and nobody pressed anything for it.
  if (requestConfig.verb === "get" && xhr.getResponseHeader("X-Busy")) return;
  if (explained) toast(xhr.responseText);
  else if (requestConfig.verb !== "get") toast(document.getElementById("toasts").dataset.failed);
});

document.addEventListener("htmx:sendError", ({ detail: { requestConfig } }) => {
  if (requestConfig.verb !== "get") toast(document.getElementById("toasts").dataset.failed);
});
