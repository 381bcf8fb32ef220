// Someone who plays alone sets the bots' pace too. Among people, only their own page's changes.

import { submit } from "./outbox.js";
import { preferences, tempo } from "./preferences.js";
import { current } from "./updates.js";

const { dataset } = /** @type {HTMLElement} */ (document.getElementById("table"));

function tell() {
  if (!dataset.speed || Number(dataset.speed) === tempo() || current().over) return;
  dataset.speed = String(tempo());
  submit({ type: "speed", speed: preferences.speed });
}

document.addEventListener("preferences:change", tell);
tell();
