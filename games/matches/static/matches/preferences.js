// Choices that stay with the browser, bound to <input data-preference>.

import { load, save } from "./storage.js";

const KEY = "kagitoyna-table";

export const preferences = { sound: true, fourColours: false, warnings: true, ...load(KEY) };

const paint = () => document.documentElement.classList.toggle("four-colours", preferences.fourColours);

for (const input of document.querySelectorAll("input[data-preference]")) {
  input.checked = preferences[input.dataset.preference];
  input.addEventListener("change", () => {
    preferences[input.dataset.preference] = input.checked;
    save(KEY, preferences);
    paint();
  });
}
paint();
