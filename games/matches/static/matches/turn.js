// Whose turn it is: the light on a plate, the clock, the tab's title, sounds and announcements.

import { serverNow, setServerNow } from "../js/live.js";
import { arrive, cardBack, rectOf } from "./motion.js";
import { preferences } from "./preferences.js";
import { play } from "./sound.js";
import { byId, chairAt, element, plateAt, table } from "./state.js";
import { current, watch } from "./updates.js";

const URGENT_SECONDS = 5;
const ANNOUNCEMENTS_KEPT = 12;
const VIBRATION_MS = 60;
const SPOKEN = ["bid", "pass", "trump", "claim"];
const title = document.title;
const clock = Object.assign(element("span", "clock"), { role: "timer" });

export function announce(text) {
  const log = byId("announcer");
  log.append(element("p", "", text));
  if (log.children.length > ANNOUNCEMENTS_KEPT) log.firstElementChild.remove();
}

const secondsTo = (moment) => Math.max(0, moment - serverNow());

function tick() {
  const { deadline, nextDeal, mine } = current();
  if (nextDeal && byId("countdown")) byId("countdown").textContent = Math.ceil(secondsTo(nextDeal));
  clock.hidden = deadline === null;
  if (deadline === null) return;
  const left = secondsTo(deadline);
  const shown = String(Math.ceil(left));
  const urgent = left <= URGENT_SECONDS;
  if (mine && urgent && left > 0 && shown !== clock.textContent) {
    play("tick");
    if (!clock.matches(".urgent")) announce(table.dataset.hurry);
  }
  clock.textContent = shown;
  clock.classList.toggle("urgent", urgent);
  clock.style.setProperty("--left", Math.min(1, left / table.dataset.turnSeconds));
}

function showChairs({ now, dealt }) {
  now.counts.forEach((count, place) => {
    const chair = chairAt(place);
    const fan = chair.querySelector(".fan");
    chair.classList.toggle("on-turn", place === now.turn);
    if (place === now.turn) plateAt(place).append(clock);
    while (fan.children.length > count) fan.lastChild.remove();
    while (fan.children.length < count) fan.append(cardBack());
    if (dealt && fan.offsetWidth) {
      const from = rectOf(table.querySelector(".stock .card, .middle"));
      [...fan.children].forEach((card, at) => arrive(card, from, 1 + at * 45));
    }
  });
  tick();
}

function cue({ now, was, fresh, dealt }) {
  document.title = now.mine ? `● ${table.dataset.yourTurn} ${title}` : title;
  if (now.mine && !was?.mine) play("turn");
  if (now.mine && was && !was.mine && preferences.vibration) navigator.vibrate?.(VIBRATION_MS);
  if (!was) return;
  fresh.forEach(({ text }) => announce(text));
  if (now.prompt !== was.prompt && (now.mine || now.turn === null)) announce(now.prompt);
  if (dealt) play("deal");
  else if (fresh.some(({ type }) => !SPOKEN.includes(type))) play("card");
  else if (fresh.length) play("say");
}

setServerNow(Number(table.dataset.now));
watch(showChairs);
watch(cue);
setInterval(tick, 250);
