// Dragging a card by mouse, pen or finger. A press that hardly moves stays a click.

import { centreOf, ghostOf, rectOf } from "./motion.js";
import { all, table } from "./state.js";

const SLACK_PX = 7;
// A finger hides what it points at, so a near miss counts.
const REACH_PX = 22;

function distance({ left, right, top, bottom }, { x, y }) {
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
}

/** The nearest target in reach; of one inside another, the inner. */
function targetAt(point) {
  const near = all("[data-drop], [data-meld], #rack")
    .reverse()
    .map((target) => [target, distance(rectOf(target), point)])
    .filter(([target, away]) => away <= REACH_PX && target.offsetWidth);
  return near.sort((one, other) => one[1] - other[1])[0]?.[0];
}

/**
 * `cardAt(element)` gives the card that a press there picks up, if any.
 * `onDrop(card, target, point, ghost)` owns the ghost; `target` is undefined over bare felt.
 */
export function enableDragging({ cardAt, onStart, onDrop }) {
  let drag = null;
  let justDropped = false;

  function hover(target) {
    drag.target?.classList.remove("hovered");
    drag.target = target;
    target?.classList.add("hovered");
  }

  table.addEventListener("pointerdown", (event) => {
    justDropped = false;
    const card = !drag?.ghost && event.button === 0 && cardAt(event.target);
    if (card) drag = { card, pointer: event.pointerId, x: event.clientX, y: event.clientY };
  });

  addEventListener("pointermove", (event) => {
    if (event.pointerId !== drag?.pointer) return;
    const [dx, dy] = [event.clientX - drag.x, event.clientY - drag.y];
    if (!drag.ghost) {
      if (Math.hypot(dx, dy) < SLACK_PX) return;
      drag.ghost = ghostOf(drag.card);
      drag.card.classList.add("dragged");
      onStart(drag.card);
    }
    drag.ghost.style.translate = `${dx}px ${dy}px`;
    hover(targetAt({ x: event.clientX, y: event.clientY }));
  });

  function end(event) {
    if (event.pointerId !== drag?.pointer) return;
    const { card, ghost } = drag;
    hover(undefined);
    drag = null;
    if (!ghost) return;
    justDropped = true;
    card.classList.remove("dragged");
    const dropped = event.type === "pointerup" && card.isConnected;
    const target = dropped ? targetAt({ x: event.clientX, y: event.clientY }) : undefined;
    onDrop(card, target, centreOf(rectOf(ghost)), ghost);
  }
  addEventListener("pointerup", end);
  addEventListener("pointercancel", end);

  // A mouse that lets go also clicks.
  const swallow = (click) => justDropped && click.detail && click.stopPropagation();
  table.addEventListener("click", swallow, { capture: true });
}
