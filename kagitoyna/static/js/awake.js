// Keeps the screen on while the page has a [data-awake] part. A table's lasts until its match is over.

/** @type {WakeLockSentinel | undefined} */
let lock;
let isAsking = false;

const isWanted = () => document.querySelector("[data-awake]:not(:has([data-match-over]))") !== null;

async function follow() {
  const isHeld = lock?.released === false;
  if (isAsking || document.hidden || isHeld === isWanted()) return;
  isAsking = true;
  if (isHeld) await lock?.release();
  // There is none on a plain-HTTP address, and a low battery refuses it.
  else lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
  isAsking = false;
}

// A hidden page loses the lock, and Safari gives it only after a touch.
for (const type of ["visibilitychange", "pointerup", "htmx:afterSettle", "live:over"]) {
  document.addEventListener(type, follow);
}
follow();
