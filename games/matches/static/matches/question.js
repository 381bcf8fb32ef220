// A question with a few answers, over the table.

import { byId, element } from "./state.js";
import { watch } from "./updates.js";

const dialog = byId("question");

export const words = dialog.dataset;

/** `answers` are `{ content, value, kind }`. Resolves to the value chosen, or to undefined. */
export function ask(text, answers) {
  return new Promise((resolve) => {
    const buttons = answers.map(({ content, value, kind = "" }) => {
      const button = element("button", `button ${kind}`, ...content);
      button.addEventListener("click", () => {
        resolve(value);
        dialog.close();
      });
      return button;
    });
    byId("question-text").textContent = text;
    byId("answers").replaceChildren(...buttons);
    dialog.onclose = () => dialog.open || resolve(undefined);
    dialog.showModal();
  });
}

watch(({ now }) => now.mine || dialog.close());
