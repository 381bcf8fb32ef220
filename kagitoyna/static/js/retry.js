// Asking again without making things worse: later each time, and never all browsers at once.

/** @param {number} ms */
export const jittered = (ms) => ms * (0.5 + Math.random());

/** @type {(failures: number, firstMs: number, mostMs: number) => number} */
export const backOff = (failures, firstMs, mostMs) => jittered(Math.min(firstMs * 2 ** failures, mostMs));

/**
 * The wait in ms if the server was too busy to start a request, so that it is safe to repeat.
 * @param {(name: string) => string | null} header
 */
export const busyFor = (header) => (header("X-Busy") ? Number(header("Retry-After")) * 1000 : 0);

document.addEventListener("htmx:responseError", ({ detail: { xhr, requestConfig } }) => {
  const { verb, path, elt: source, formData: values } = requestConfig;
  const wait = busyFor((name) => xhr.getResponseHeader(name));
  // A poll comes again by itself.
  if (requestConfig.triggeringEvent?.type === "live:poll") return;
  if (wait) setTimeout(() => source.isConnected && htmx.ajax(verb, path, { source, values }), wait);
});

// The busy page's own form. A field may be called "submit", and hide the form's method.
const form = document.querySelector("form[data-retry-after]");
if (form instanceof HTMLFormElement) {
  const timer = setTimeout(() => HTMLFormElement.prototype.submit.call(form), Number(form.dataset.retryAfter) * 1000);
  form.addEventListener("submit", () => clearTimeout(timer));
}
