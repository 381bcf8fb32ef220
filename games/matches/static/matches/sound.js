// The table's few sounds, made on the spot.

import { preferences } from "./preferences.js";

const LATE_MS = 1000;
let audio = null;

// Some browsers count a touch on the page before this one. In others this waits for a touch here.
const wake = () => (audio ??= new AudioContext()).resume();
for (const type of ["pointerup", "keydown"]) addEventListener(type, () => preferences.sound && wake());

function fade(source, volume, delay, seconds) {
  const start = audio.currentTime + delay;
  const level = new GainNode(audio, { gain: 0 });
  level.gain.setValueAtTime(volume, start);
  level.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  source.connect(level).connect(audio.destination);
  source.start(start);
  source.stop(start + seconds);
}

const ring = (frequency, delay, seconds, volume = 0.12) =>
  fade(new OscillatorNode(audio, { frequency }), volume, delay, seconds);

function flick(delay = 0) {
  const buffer = new AudioBuffer({ length: 2400, sampleRate: 24000 });
  buffer.copyToChannel(Float32Array.from({ length: 2400 }, () => Math.random() * 2 - 1), 0);
  fade(new AudioBufferSourceNode(audio, { buffer }), 0.12, delay, 0.07);
}

const SOUNDS = {
  card: () => flick(),
  deal: () => [0, 1, 2, 3, 4, 5, 6, 7].forEach((card) => flick(card * 0.07)),
  // A spoon against a tea glass.
  turn: () => [0, 0.13].forEach((delay) => [1760, 2793].forEach((hz) => ring(hz, delay, 0.35, 0.06))),
  tick: () => ring(880, 0, 0.08),
  foul: () => [233, 175].forEach((hz, at) => ring(hz, at * 0.14, 0.3, 0.25)),
  end: () => [523, 659, 784, 1047].forEach((hz, at) => ring(hz, at * 0.11, 0.5)),
};

export function play(name) {
  const askedAt = Date.now();
  if (preferences.sound) wake().then(() => Date.now() - askedAt < LATE_MS && SOUNDS[name](), () => {});
}
