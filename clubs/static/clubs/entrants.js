// Ticks many names with one tap, and counts them on the button.

const form = /** @type {HTMLFormElement} */ (document.getElementById("entrants"));
const boxes = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name=members]")]);
const count = /** @type {HTMLOutputElement} */ (form.querySelector("output"));

function showCount() {
  const ticked = boxes.filter((box) => box.checked).length;
  count.value = ticked ? `(${ticked})` : "";
}

for (const button of form.querySelectorAll("button")) {
  const wanted = button.dataset.tick;
  if (!wanted) continue;
  button.addEventListener("click", () => {
    for (const box of boxes) box.checked = box.matches(wanted);
    showCount();
  });
}
form.addEventListener("change", showCount);
addEventListener("pageshow", showCount);
