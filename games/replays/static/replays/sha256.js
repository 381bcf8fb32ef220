// SHA-256 and HMAC over bytes. Browsers offer crypto.subtle only on HTTPS and localhost, so a site
// on a plain-HTTP home network gets the function written out (FIPS 180-4).

const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);

const fractionBits = (root) => ((root % 1) * 2 ** 32) >>> 0;
const START = PRIMES.slice(0, 8).map((prime) => fractionBits(Math.sqrt(prime)));
const ROUNDS = PRIMES.map((prime) => fractionBits(Math.cbrt(prime)));

const turn = (word, bits) => (word >>> bits) | (word << (32 - bits));

function padded(bytes) {
  const blocks = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  blocks.set([...bytes, 0x80]);
  const view = new DataView(blocks.buffer);
  view.setUint32(blocks.length - 4, bytes.length * 8);
  return view;
}

function schedule(view, offset) {
  const words = new Uint32Array(64);
  for (let t = 0; t < 16; t++) words[t] = view.getUint32(offset + 4 * t);
  for (let t = 16; t < 64; t++) {
    const [x, y] = [words[t - 15], words[t - 2]];
    const mixedX = turn(x, 7) ^ turn(x, 18) ^ (x >>> 3);
    const mixedY = turn(y, 17) ^ turn(y, 19) ^ (y >>> 10);
    words[t] = words[t - 16] + mixedX + words[t - 7] + mixedY;
  }
  return words;
}

function compress(state, words) {
  const after = words.reduce(([a, b, c, d, e, f, g, h], word, t) => {
    const first = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + ROUNDS[t] + word;
    const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    return [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  }, state);
  return state.map((word, at) => (word + after[at]) | 0);
}

function writtenOut(bytes) {
  const view = padded(bytes);
  let state = START;
  for (let at = 0; at < view.byteLength; at += 64) state = compress(state, schedule(view, at));
  return Uint8Array.from(state.flatMap((word) => [word >>> 24, word >>> 16, word >>> 8, word]));
}

export async function sha256(bytes) {
  return crypto.subtle ? new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)) : writtenOut(bytes);
}

// For keys of at most 64 bytes.
export async function hmac(key, message) {
  const keyed = (pad, rest) =>
    Uint8Array.from([...Array.from({ length: 64 }, (_, at) => (key[at] ?? 0) ^ pad), ...rest]);
  return sha256(keyed(0x5c, await sha256(keyed(0x36, message))));
}
