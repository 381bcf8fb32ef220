// Choices that stay with the browser, bound to fields with data-preference.

import { load, save } from "./storage.js";

const KEY = "kagitoyna-table";

const usual = { sound: true, fourColours: false, warnings: true, vibration: false, leftHanded: false };
export const preferences = { ...usual, playForced: false, speed: "normal", order: "rising", ...load(KEY) };

/** By how much the table's pauses are stretched. The server has the same figures. */
export const tempo = () => ({ slow: 1.6, fast: 0.45 })[preferences.speed] ?? 1;

function paint() {
  document.documentElement.classList.toggle("four-colours", preferences.fourColours);
  document.documentElement.classList.toggle("left-handed", preferences.leftHanded);
}

for (const input of document.querySelectorAll("[data-preference]")) {
  const held = input.type === "checkbox" ? "checked" : "value";
  input[held] = preferences[input.dataset.preference];
  input.addEventListener("change", () => {
    preferences[input.dataset.preference] = input[held];
    save(KEY, preferences);
    paint();
    document.dispatchEvent(new CustomEvent("preferences:change"));
  });
}
paint();
