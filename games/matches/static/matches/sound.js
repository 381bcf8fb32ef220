// The table's few sounds, made on the spot.

import { preferences } from "./preferences.js";

const LATE_MS = 1000;
let audio = null;

// Some browsers count a touch on the page before this one. In others this waits for a touch here.
const wake = () => (audio ??= new AudioContext()).resume();
for (const type of ["pointerup", "keydown"]) addEventListener(type, () => preferences.sound && wake());

function fade(source, volume, delay, seconds, ...filters) {
  const start = audio.currentTime + delay;
  const level = new GainNode(audio, { gain: 0 });
  level.gain.setValueAtTime(0.001, start);
  level.gain.exponentialRampToValueAtTime(volume, start + Math.min(seconds / 4, filters.length ? 0.04 : 0.004));
  level.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  [...filters, level].reduce((from, to) => from.connect(to), source).connect(audio.destination);
  source.start(start);
  source.stop(start + seconds);
}

const ring = (frequency, delay, seconds, volume = 0.12, type = "sine") =>
  fade(new OscillatorNode(audio, { frequency, type }), volume, delay, seconds);

/** Paper is noise in a narrow band, which falls as the card slows down. No two are quite alike. */
function rustle(from, to, delay, seconds, volume) {
  const buffer = new AudioBuffer({ length: 12000, sampleRate: 24000 });
  buffer.copyToChannel(Float32Array.from({ length: 12000 }, () => Math.random() * 2 - 1), 0);
  const [start, pitch] = [audio.currentTime + delay, 0.85 + 0.3 * Math.random()];
  const band = new BiquadFilterNode(audio, { type: "bandpass", Q: 0.9 });
  band.frequency.setValueAtTime(from * pitch, start);
  band.frequency.exponentialRampToValueAtTime(to * pitch, start + seconds);
  fade(new AudioBufferSourceNode(audio, { buffer }), volume, delay, seconds, band);
}

/** The card's slide, the snap of its edge, and the table under the felt. */
function lay(delay = 0, force = 1) {
  rustle(4200, 1800, delay, 0.07, 0.12 * force);
  rustle(2600, 900, delay + 0.06, 0.03, 0.5 * force);
  ring(130, delay + 0.06, 0.07, 0.12 * force);
}

const tune = (notes, gap, seconds, volume, type) => notes.forEach((hz, at) => ring(hz, at * gap, seconds, volume, type));

const SOUNDS = {
  card: () => lay(),
  deal: () => [0, 1, 2, 3, 4, 5, 6, 7, 8, 9].forEach((card) => rustle(5000, 2200, card * 0.055, 0.05, 0.22)),
  sweep: () => rustle(1100, 3200, 0, 0.26, 0.16),
  // A trump is slapped down.
  cut: () => [lay(0, 1.9), ring(82, 0.06, 0.2, 0.35)],
  // A spoon against a tea glass.
  turn: () => [0, 0.13].forEach((delay) => [1760, 2793].forEach((hz) => ring(hz, delay, 0.35, 0.06))),
  tick: () => ring(880, 0, 0.08),
  say: () => tune([660, 880], 0.07, 0.12, 0.06),
  foul: () => tune([233, 175], 0.14, 0.3, 0.25),
  down: () => tune([311, 262, 196, 147], 0.13, 0.34, 0.2, "triangle"),
  burn: () => [rustle(500, 4200, 0, 0.5, 0.4), [0.1, 0.19, 0.33, 0.42].forEach((at) => rustle(6000, 4000, at, 0.02, 0.4))],
  finish: () => tune([587, 740, 880], 0.09, 0.4, 0.14, "triangle"),
  claim: () => [0, 0.16].forEach((delay) => ring(150, delay, 0.09, 0.4)),
  end: () => tune([523, 392, 523], 0.14, 0.5, 0.1, "triangle"),
  win: () => tune([523, 659, 784, 1047, 784, 1047, 1319], 0.11, 0.55, 0.14, "triangle"),
};

export function play(name) {
  const askedAt = Date.now();
  if (preferences.sound) wake().then(() => Date.now() - askedAt < LATE_MS && SOUNDS[name](), () => {});
}
