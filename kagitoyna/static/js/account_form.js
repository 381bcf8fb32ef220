// The account forms: a button that shows a password.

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

form?.querySelectorAll("[type=password]").forEach(addReveal);
