// The start time is typed in the viewer's zone. Without this, it is in the site's.

const form = document.querySelector("form[data-start]");
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;

if (form && zone) {
  const start = new Date(form.dataset.start);
  const local = new Date(start - start.getTimezoneOffset() * 60000);
  form.elements.starts_at.value = local.toISOString().slice(0, 16);
  form.elements.zone.value = zone;
  form.querySelector("[data-zone]").textContent = zone;
}
