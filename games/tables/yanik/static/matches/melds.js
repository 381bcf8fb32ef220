// Enough of Yanık's rules to answer at once while cards are arranged. The server decides.

export const JOKER = "JK";
const RANKS = "23456789TJQKA";
const FEWEST = { series: 2, pairs: 4 };

export const rankOf = (card) => RANKS.indexOf(card[0]);
const valueOf = (card) => (card === JOKER ? 20 : Math.min(rankOf(card) + 2, 10));
export const totalOf = (cards) => cards.reduce((sum, card) => sum + valueOf(card), 0);
export const naturalsOf = (cards) => cards.filter((card) => card !== JOKER);
const kinds = (values) => new Set(values).size;

/** A run or a set, in any order. */
export function isSeries(cards) {
  const naturals = naturalsOf(cards);
  const ranks = naturals.map(rankOf);
  if (cards.length < 3 || kinds(naturals) < naturals.length) return false;
  if (kinds(ranks) === 1 && cards.length <= 4) return true;
  const oneSuit = kinds(naturals.map((card) => card[1])) === 1;
  return oneSuit && Math.max(...ranks) - Math.min(...ranks) < cards.length;
}

/** A run as it lies, low to high. */
export function isRun(cards) {
  const at = cards.findIndex((card) => card !== JOKER);
  if (at < 0 || cards.length < 3) return false;
  const low = rankOf(cards[at]) - at;
  if (low < 0 || low + cards.length > RANKS.length) return false;
  return cards.every((card, step) => card === JOKER || card === RANKS[low + step] + cards[at][1]);
}

const isPair = (cards) => cards.length === 2 && kinds(naturalsOf(cards)) <= 1;
export const isMeld = (cards, area) => (area === "pairs" ? isPair(cards) : isSeries(cards));

/** Neighbours that make a pair; a joker does not part two twins. */
function pairsIn(cards) {
  const pairs = [];
  for (let at = 0; at + 1 < cards.length; at++) {
    const two = cards.slice(at, at + 2);
    if (two[0] === two[1] || (two.includes(JOKER) && two[1] !== cards[at + 2])) {
      pairs.push(two);
      at++;
    }
  }
  return pairs;
}

/** The melds of this kind among a rack's groups. */
export const meldsIn = (groups, area) =>
  area === "pairs" ? groups.flatMap(pairsIn) : groups.filter(isSeries);

/** What opening `melds` out of the cards `held` comes to. A card `toDraw` can be the discard. */
export function judge(area, melds, held, allowed, toDraw = false) {
  const rest = [...held];
  for (const card of melds.flat()) rest.splice(rest.indexOf(card), 1);
  const discard = toDraw ? 0 : Math.max(0, ...rest.map(valueOf));
  const kept = (totalOf(rest) - discard) * (area === "pairs" ? 2 : 1);
  const enough = melds.length >= FEWEST[area];
  const nearness = melds.length / FEWEST[area];
  const whole = !rest.length && !toDraw;
  return { area, count: melds.length, kept, enough, nearness, whole, opens: enough && !whole && kept <= allowed };
}
