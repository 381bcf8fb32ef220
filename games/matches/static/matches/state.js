// What the page knows of the table: the facts that the server puts on #status.

export const table = document.getElementById("table");
export const byId = (id) => document.getElementById(id);
export const all = (selector, root = table) => [...root.querySelectorAll(selector)];
export const pace = Number(table.dataset.pace);

const numberOf = (text) => (text ? Number(text) : null);

/** Places count from the viewer: 0 is Güney, then Doğu, Kuzey and Batı. */
export function readState() {
  const status = byId("status");
  const facts = status.dataset;
  const seat = numberOf(facts.seat);
  const counts = facts.counts.split(" ").map(Number);
  const placeOf = (text) => (text ? (Number(text) - (seat ?? 0) + counts.length) % counts.length : null);
  return {
    version: Number(facts.version),
    deal: Number(facts.deal),
    phase: facts.phase,
    mine: "mine" in facts,
    seated: seat !== null,
    turn: placeOf(facts.turn),
    counts: counts.map((_, place) => counts[(place + (seat ?? 0)) % counts.length]),
    deadline: numberOf(facts.deadline),
    nextDeal: numberOf(facts.nextDeal),
    over: table.querySelector("[data-match-over]") !== null,
    prompt: status.firstElementChild.textContent,
    happenings: all("i", status).map(({ dataset, textContent }) => ({
      version: Number(dataset.at),
      type: dataset.type,
      place: placeOf(dataset.by),
      card: dataset.face,
      meld: dataset.onto,
      text: textContent,
    })),
  };
}

export const chairAt = (place) => table.querySelector(`.chair[data-place="${place}"]`);
export const plateAt = (place) => byId(`seat_${place}`);

export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}
