// A rack as an array of slots, each a card or null. A narrow screen folds it into two rows.

export const ROW = 9;
export const SLOTS = 2 * ROW;

export const emptyRack = () => Array(SLOTS).fill(null);

/** The cards between gaps. On a folded rack the end of a row is a gap too. */
export function groupsOf(slots, folded) {
  const groups = [[]];
  slots.forEach((card, at) => {
    if (!card || (folded && at === ROW)) groups.push([]);
    if (card) groups.at(-1).push(card);
  });
  return groups.filter((group) => group.length);
}

/** Puts `card` at `to`. What lies there makes way towards the nearest gap, in its row if it can. */
export function move(slots, card, to, folded) {
  const from = slots.indexOf(card);
  if (from >= 0) slots[from] = null;
  const inOtherRow = (at) => folded && at < ROW !== to < ROW;
  const effort = (at) => Math.abs(at - to) + SLOTS * inOtherRow(at) - (at > to) / 2;
  const [gap] = gapsOf(slots).sort((one, other) => effort(one) - effort(other));
  slots.splice(gap, 1);
  slots.splice(to, 0, card);
}

const gapsOf = (slots) => [...slots.keys()].filter((at) => !slots[at]);

/** Where a new card goes: the last slot that joins it to no group. */
export function freeSlot(slots) {
  const gaps = gapsOf(slots);
  return gaps.findLast((at) => !slots[at - 1] && !slots[at + 1]) ?? gaps.at(-1);
}

/** Lays groups out with gaps between them, and the loose cards after them. */
export function layOut(groups, loose) {
  const rows = [[], []];
  const room = (row) => ROW - row.length - (row.length > 0);
  const add = (row, cards) => row.push(...(row.length ? [null] : []), ...cards);
  const rest = [];
  for (const group of [...groups, loose].filter((cards) => cards.length)) {
    // The first row's last slot stays empty, to part the rows when the rack is not folded.
    const row = rows.find((each, at) => room(each) - (at === 0) >= group.length);
    if (row) add(row, group);
    else rest.push(...group);
  }
  if (rest.length && room(rows[1]) > 0) add(rows[1], rest.splice(-room(rows[1])));
  if (rest.length) add(rows[0], rest);
  return emptyRack().map((_, at) => rows[Math.floor(at / ROW)][at % ROW] ?? null);
}
