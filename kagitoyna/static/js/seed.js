// The browser's own contribution to a shuffle, drawn after the server has committed to its secret.
// It fills each <input data-seed="COMMITMENT">, and is remembered for the page that verifies deals.

const STORE = "kagitoyna-seeds";
const KEPT = 200;

function remembered() {
  try {
    return JSON.parse(localStorage.getItem(STORE)) ?? {};
  } catch {
    return {};
  }
}

export const seedGivenTo = (commitment) => remembered()[commitment];

function seedFor(commitment) {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const fresh = [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const seeds = { [commitment]: fresh, ...remembered() };
  try {
    const newest = Object.entries(seeds).slice(0, KEPT);
    localStorage.setItem(STORE, JSON.stringify(Object.fromEntries(newest)));
  } catch {
    // Without storage the seed still counts; it just cannot be pointed out later.
  }
  return seeds[commitment];
}

function fill(root) {
  for (const input of root.querySelectorAll("input[data-seed]")) {
    if (input.value) continue;
    input.value = seedFor(input.dataset.seed);
    input.dispatchEvent(new Event("seeded", { bubbles: true }));
  }
}

htmx.onLoad(() => fill(document));
