// Times in the viewer's zone, and countdowns.

const format = new Intl.DateTimeFormat(document.documentElement.lang === "en" ? "en-GB" : "tr", {
  dateStyle: "long",
  timeStyle: "short",
});

function asClock(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

// The server sends the seconds left, so a device whose clock is set wrongly still counts right.
function tick() {
  for (const counter of document.querySelectorAll("[data-left]")) {
    // An update takes data-ends away, since the server does not send it.
    counter.dataset.ends ??= Date.now() + counter.dataset.left * 1000;
    const text = asClock(Math.max(0, Math.ceil((counter.dataset.ends - Date.now()) / 1000)));
    if (counter.textContent !== text) counter.textContent = text;
  }
}

function show() {
  for (const time of document.querySelectorAll("time[data-local]")) {
    time.textContent = format.format(new Date(time.dateTime));
  }
  tick();
}

show();
htmx.onLoad(show);
setInterval(tick, 250);
