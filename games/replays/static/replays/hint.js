// The hint's note and its lit cards, which last until the table moves on.

const shelf = document.getElementById("hint");
const button = document.getElementById("hint-button");

function show() {
  const table = document.getElementById("status").dataset;
  const myTurn = "mine" in table;
  button.disabled = !myTurn;
  if (!myTurn || shelf.firstElementChild?.dataset.forVersion !== table.version) shelf.replaceChildren();
  for (const card of document.querySelectorAll("button[data-card].hinted")) card.classList.remove("hinted");
  for (const card of shelf.firstElementChild?.dataset.cards.split(" ") ?? []) {
    document.querySelector(`button[data-card="${card}"]:not(.hinted)`)?.classList.add("hinted");
  }
}

shelf.addEventListener("htmx:afterSwap", show);
shelf.addEventListener("click", () => {
  shelf.replaceChildren();
  show();
});
document.body.addEventListener("table:update", show);
show();
