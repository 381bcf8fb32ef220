// Tells the room at once that this page has closed, so that no match starts for an empty chair.

const form = /** @type {HTMLFormElement} */ (document.getElementById("room-form"));

addEventListener("pagehide", () => {
  if (!document.getElementById("leave")) return;
  const token = String(new FormData(form).get("csrfmiddlewaretoken"));
  navigator.sendBeacon(String(form.dataset.away), new URLSearchParams({ csrfmiddlewaretoken: token }));
});
