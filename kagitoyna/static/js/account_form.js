// The account forms: a button that shows a password, and one submission for a double click.

const form = document.getElementById("account-form");

function addReveal(input) {
  const button = Object.assign(document.createElement("button"), {
    type: "button",
    className: "reveal",
    textContent: form.dataset.show,
  });
  button.addEventListener("click", () => {
    const wasHidden = input.type === "password";
    input.type = wasHidden ? "text" : "password";
    button.textContent = wasHidden ? form.dataset.hide : form.dataset.show;
  });
  input.after(button);
}

// The browser would drop the first answer, which has the login, and show "name taken".
const RESEND_MS = 10000;
let sentAt = -Infinity;
addEventListener("pageshow", () => (sentAt = -Infinity));
form?.addEventListener("submit", (event) => {
  if (event.timeStamp - sentAt < RESEND_MS) event.preventDefault();
  else sentAt = event.timeStamp;
});
form?.querySelectorAll("[type=password]").forEach(addReveal);
