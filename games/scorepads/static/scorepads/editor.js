// The sheet on which one hand is typed. The game's questions are in its markup, and none is known here.

import { isRepeat } from "../js/press.js";

/**
 * @typedef {import("./outbox.js").Line} Line
 * @typedef {Record<string, string>} Typed What was typed, by each field's id.
 * @typedef {{number: number, line: Line | null, typed?: Typed, mayDelete: boolean,
 *   save: (line: Line | null) => void, note?: (typed: Typed, answered: Line) => void}} Task
 */

const SETTLE_MS = 400;

const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("editor"));
/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...dialog.querySelectorAll(selector)]);
/** @param {Element} parent */
const fieldsOf = (parent) => [...parent.querySelectorAll("input")];
/** @param {Element} field */
const questionOf = (field) => /** @type {HTMLElement} */ (field.closest("[data-key]"));
/** @param {HTMLElement} question */
const labelOf = (question) => question.firstElementChild?.textContent ?? "";

const questions = all("[data-key]");
const cells = fieldsOf(dialog).filter((field) => field.type !== "radio");
const [fault, saver, deleter] = ["#editor-fault", "[data-does=save]", "[data-does=delete]"].map((one) => all(one)[0]);

/** @type {Task} */
let task;
let active = cells[0];
// The first digit replaces what a cell held.
let isFresh = true;
let openedAt = 0;
let warning = "";

/**
 * @param {string | undefined} words
 * @param {number} number From 0.
 */
export const withHand = (words, number) => (words ?? "").replace("{hand}", String(number + 1));

/** @param {Line} line */
export function inWords(line) {
  const answer = (/** @type {HTMLElement} */ question) => {
    const value = line[question.dataset.key ?? ""];
    return question.querySelector(`[data-seat="${value}"]`)?.textContent ?? [value].flat().join(" – ");
  };
  const answered = questions.filter((question) => line[question.dataset.key ?? ""] !== null);
  return answered.map((question) => `${labelOf(question)}: ${answer(question)}`).join(" · ");
}

/** @param {import("./outbox.js").State} state */
export function showNames({ names, columns }) {
  for (const place of all("[data-seat]")) place.textContent = names[Number(place.dataset.seat)];
  for (const place of all("[data-column]")) {
    place.textContent = columns[Number(place.dataset.column)].map((seat) => names[seat]).join(" + ");
  }
}

/** @param {HTMLInputElement} cell */
function activate(cell) {
  [active, isFresh] = [cell, true];
  for (const each of cells) each.classList.toggle("active", each === cell);
  for (const keys of all("[data-for]"))
    keys.classList.toggle("active", keys.dataset.for === questionOf(cell).dataset.key);
}

/** What the other numbers leave is filled in, and follows them until it is typed over. @param {HTMLElement} question */
function infer(question) {
  const fields = fieldsOf(question);
  const open = fields.filter((field) => !field.value || field.classList.contains("inferred"));
  const left = fields.reduce(
    (rest, field) => rest - (open.includes(field) ? 0 : Number(field.value)),
    Number(question.dataset.total),
  );
  const isKnown = open.length === 1 || left <= 0;
  for (const field of open) {
    // A cell that has just been emptied is about to be typed in.
    const isFilled = isKnown && (field !== active || field.value !== "");
    field.value = isFilled ? String(Math.max(left, 0)) : "";
    field.classList.toggle("inferred", isFilled);
  }
}

/** The server decides. This is for saying so at once, with or without a connection. @param {HTMLElement} question */
function faultOf(question) {
  const { lowest, highest, outOfRange = "", total, wrongTotal = "" } = question.dataset;
  const typed = lowest ? fieldsOf(question).filter((field) => field.value) : [];
  const numbers = typed.map((field) => Number(field.value));
  const sum = numbers.reduce((a, b) => a + b, 0);
  if (total && sum !== Number(total) && (sum > Number(total) || typed.length === fieldsOf(question).length)) {
    return wrongTotal.replace("%(sum)s", String(sum)).replace("%(total)s", total);
  }
  return numbers.some((number) => number < Number(lowest) || number > Number(highest)) ? outOfRange : "";
}

/** @param {HTMLElement} question */
function answerTo(question) {
  const fields = fieldsOf(question);
  const given = question.dataset.lowest ? fields : [fields.find((field) => field.checked)];
  if (!given.every((field) => field?.value)) return null;
  const numbers = given.map((field) => Number(field?.value));
  return "list" in question.dataset ? numbers : numbers[0];
}

/** @returns {Line} With null for what is still to come. */
const typedLine = () => Object.fromEntries(questions.map((question) => [question.dataset.key, answerTo(question)]));

function review() {
  for (const question of questions) if (question.dataset.total) infer(question);
  const found = questions.map(faultOf).find(Boolean);
  fault.textContent = found ?? warning;
  saver.classList.toggle("primary", !found && questions.every((question) => answerTo(question) !== null));
}

function edited() {
  review();
  const typed = fieldsOf(dialog).filter((field) =>
    field.type === "radio" ? field.checked : !field.classList.contains("inferred"),
  );
  task.note?.(Object.fromEntries(typed.map((field) => [field.id, field.value])), typedLine());
}

/** @param {string} value */
function put(value) {
  active.value = value;
  active.classList.remove("inferred");
  isFresh = false;
  edited();
}

/** @returns {boolean} Whether there was an empty cell to go to. */
function advance() {
  const at = cells.indexOf(active);
  const next = [...cells.slice(at + 1), ...cells.slice(0, at)].find((cell) => !cell.value);
  if (next) {
    activate(next);
    next.focus();
  }
  return Boolean(next);
}

/** Passing over an empty cell writes 0, where it can be 0. */
function next() {
  if (!active.value && questionOf(active).dataset.lowest === "0") put("0");
  return advance();
}

function save() {
  const found = questions.map(faultOf).find(Boolean);
  const missing = questions.find((question) => answerTo(question) === null);
  if (found || missing) {
    fault.textContent = found ?? (dialog.dataset.missing ?? "").replace("{label}", missing ? labelOf(missing) : "");
    return;
  }
  dialog.close();
  task.save(typedLine());
}

function remove() {
  if (deleter.classList.toggle("danger")) {
    deleter.textContent = deleter.dataset.sure ?? "";
    return;
  }
  dialog.close();
  task.save(null);
}

/** @param {Task} given */
export function edit(given) {
  [task, warning, openedAt] = [given, "", performance.now()];
  const { line, typed = {} } = task;
  for (const question of questions) {
    const values = [line?.[question.dataset.key ?? ""] ?? []].flat().map(String);
    fieldsOf(question).forEach((field, at) => {
      if (field.type === "radio") field.checked = field.value === (values[0] ?? typed[field.id]);
      else field.value = values[at] ?? typed[field.id] ?? "";
      field.classList.remove("inferred");
    });
  }
  all("h2")[0].textContent = withHand(dialog.dataset[line ? "old" : "new"], task.number);
  Object.assign(deleter, { hidden: !task.mayDelete, textContent: deleter.dataset.words });
  deleter.classList.remove("danger");
  active = cells[0];
  review();
  if (!dialog.open) dialog.showModal();
  activate(cells.find((cell) => !cell.value) ?? cells[0]);
  active.focus();
}

/** @param {(number: number) => boolean} isOvertaken */
export function warnIf(isOvertaken) {
  const due = dialog.open && isOvertaken(task.number) ? (dialog.dataset.overtaken ?? "") : "";
  if (!dialog.open || due === warning) return;
  warning = due;
  review();
}

/** @type {Record<string, () => void>} */
const DOES = { close: () => dialog.close(), erase: () => put(active.value.slice(0, -1)), next, save, delete: remove };

dialog.addEventListener("click", (click) => {
  const button = /** @type {Element} */ (click.target).closest("button");
  const { number, digit, does = "" } = button?.dataset ?? {};
  // The second half of a double tap lands on whatever the first has put there.
  if (isRepeat(click) && (does === "delete" || click.timeStamp - openedAt < SETTLE_MS)) return click.preventDefault();
  if (number) {
    put(number);
    advance();
  } else if (digit) put(String(Number((isFresh ? "" : active.value) + digit)).slice(0, active.maxLength));
  else DOES[does]?.();
});

// The keys leave the focus in the cell.
for (const keys of all("[data-for]")) keys.addEventListener("mousedown", (event) => event.preventDefault());

for (const cell of cells) {
  cell.addEventListener("focus", () => {
    activate(cell);
    // Selected text would bring up a phone's handles and menu.
    if (matchMedia("(pointer: fine)").matches) cell.select();
  });
  cell.addEventListener("input", () => {
    active = cell;
    put(cell.value.replace(/\D/g, ""));
  });
}

dialog.addEventListener(
  "change",
  ({ target }) => target instanceof HTMLInputElement && target.type === "radio" && edited(),
);

dialog.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
  event.preventDefault();
  if (event.target.type === "radio") active.focus();
  else if (!event.repeat && !next()) save();
});
