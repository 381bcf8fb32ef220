// The algorithm of docs/fairness.md.

import { hmac, sha256 } from "./sha256.js";

const ALGORITHM = "kagitoyna-shuffle-1";

const bytesOf = (hex) => Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));
const hexOf = (bytes) => [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");

async function* words({ secret, seeds }, label) {
  for (let block = 0; ; block++) {
    const message = new TextEncoder().encode([ALGORITHM, seeds.join(","), label, block].join("|"));
    const view = new DataView((await hmac(bytesOf(secret), message)).buffer);
    for (let at = 0; at < 32; at += 4) yield view.getUint32(at);
  }
}

async function below(bound, stream) {
  for (;;) {
    const { value } = await stream.next();
    if (value < 2 ** 32 - (2 ** 32 % bound)) return value % bound;
  }
}

export const commitmentTo = async (secret) => hexOf(await sha256(bytesOf(secret)));

export const firstDealer = (fairness, seats) => below(seats, words(fairness, "dealer"));

export async function deck(fairness, pack, hand, redeal) {
  const cards = [...pack];
  const stream = words(fairness, `deck:${hand}:${redeal}`);
  for (let top = cards.length - 1; top > 0; top--) {
    const other = await below(top + 1, stream);
    [cards[top], cards[other]] = [cards[other], cards[top]];
  }
  return cards;
}
