// A guided hand: one step is shown at a time, and the thing to tap for it is lit.

const shownStep = () => document.querySelector("#guide > p:not([hidden])");
const targetOf = (/** @type {Element | null} */ step) => step?.getAttribute("data-target") || "#guide .button";

function light() {
  for (const lit of document.querySelectorAll(".pointed")) lit.classList.remove("pointed");
  const step = shownStep();
  if (step?.getAttribute("data-target")) document.querySelector(targetOf(step))?.classList.add("pointed");
}

/** @param {Event} event */
function goOn({ target }) {
  const step = shownStep();
  const next = step?.nextElementSibling;
  if (!step || !next || !(/** @type {Element} */ (target).closest(targetOf(step)))) return;
  step.setAttribute("hidden", "");
  next.removeAttribute("hidden");
  if (step.contains(document.activeElement)) next.querySelector("button")?.focus();
  light();
}

document.addEventListener("click", goOn);
document.body.addEventListener("table:update", light);
light();
