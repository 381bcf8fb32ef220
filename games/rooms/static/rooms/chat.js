// Keeps the chat at its newest line, reads that line out, and tells the table of it (chat:message).

const lines = document.getElementById("chat-lines");
const form = document.getElementById("chat-form");
const newestLine = () => [...lines.querySelectorAll("[data-line]")].at(-1);
let newestSeen = Number(newestLine()?.dataset.line ?? 0);

function showNewest() {
  const log = document.getElementById("chat-log");
  if (log) log.scrollTop = log.scrollHeight;
}

lines.addEventListener("htmx:afterSwap", () => {
  showNewest();
  const newest = newestLine();
  const number = Number(newest?.dataset.line ?? 0);
  if (number > newestSeen && !newest.classList.contains("own")) {
    document.getElementById("chat-heard").textContent = newest.textContent;
    document.body.dispatchEvent(new CustomEvent("chat:message", { detail: newest.textContent }));
  }
  newestSeen = Math.max(newestSeen, number);
});

form.addEventListener("htmx:afterRequest", (event) => {
  if (event.detail.successful) form.reset();
});

// A hidden panel cannot be scrolled, so do it again when it opens.
new ResizeObserver(showNewest).observe(lines);
