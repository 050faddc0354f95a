// Progress is one localStorage entry for each question (docs/quiz.md), so two tabs, other question files and
// later formats never write over each other.
import { notice } from "../../js/notice.js";
import { storage } from "./storage.js";

/**
 * @typedef {"right" | "missed"} Result
 * @typedef {{answer?: any, given?: Values, said?: string, result: Result, at?: number}} FirstTry
 * @typedef {object} Entry
 * @property {string} [kind]
 * @property {Result} [result] what counts
 * @property {Values} [given]
 * @property {any} [answer] the latest
 * @property {Result | "pending"} [marked] what was made of that answer
 * @property {string} [said] that answer, in words
 * @property {number} [at] when it was given
 * @property {FirstTry} [first] outlives Retry and Start again
 * @property {boolean} [retry]
 * @property {Entry} [undo] what Start again cleared
 */

const ROOT = "shrinkage-lab/quiz/";
const PREFIX = `${ROOT}1/`;
const SET_ASIDE = `${ROOT}unreadable/`;
const ANSWER_KEYS = /** @type {const} */ (["kind", "result", "given", "answer", "marked", "said", "at", "retry"]);

/** Entries that the browser would not store; they last until the page closes. @type {Map<string, string>} */
const unsaved = new Map();

/** While a question is presented, answers are kept here: the room must not see the lecturer's own, nor change them. @type {Map<string, string>} */
let scratch = null;
export const useScratch = (/** @type {boolean} */ isOn) => (scratch = isOn ? new Map() : null);

/** @param {string} id */
function stored(id) {
  if (scratch) return scratch.get(id) ?? null;
  try {
    return unsaved.has(id) ? unsaved.get(id) : storage().getItem(PREFIX + id);
  } catch {
    return null;
  }
}

/** @param {any} entry @returns {entry is Entry} */
export const isEntry = (entry) => entry?.constructor === Object && [undefined, "right", "missed"].includes(entry.result);

/** @param {string} text @returns {Entry | null} */
function parse(text) {
  try {
    const entry = JSON.parse(text);
    return isEntry(entry) ? entry : null;
  } catch {
    return null;
  }
}

/** @param {string} id @returns {Entry} */
export const entryOf = (id) => parse(stored(id)) ?? {};

/** Of every question, on this page or not. @returns {Record<string, Entry>} */
export function allEntries() {
  const ids = [...unsaved.keys()];
  try {
    for (const key of storage().keys()) if (key.startsWith(PREFIX)) ids.push(key.slice(PREFIX.length));
  } catch {
    // A browser that stores nothing has only the unsaved ones.
  }
  return Object.fromEntries(ids.map((id) => [id, entryOf(id)]));
}

/** Change some of an entry's keys and keep the rest; `undefined` removes a key. @param {string} id @param {Entry} changes @returns {void} */
export function update(id, changes) {
  const old = stored(id);
  const text = JSON.stringify({ ...parse(old), ...changes });
  if (text === (parse(old) ? old : "{}")) return;
  if (scratch) return void scratch.set(id, text);
  try {
    if (old !== null && !parse(old)) storage().setItem(`${SET_ASIDE}${id}/${Date.now()}`, old);
    if (text === "{}") storage().removeItem(PREFIX + id);
    else storage().setItem(PREFIX + id, text);
    unsaved.delete(id);
  } catch {
    unsaved.set(id, text);
    notice("progress", "This browser will not store your answers. Save your results on the quiz’s page before you leave.");
  }
}

/** The keys that hold an answer; those that it lacks are undefined, and so remove another's. @param {Entry} entry @returns {Entry} */
const answerIn = (entry) => Object.fromEntries(ANSWER_KEYS.map((key) => [key, entry[key]]));

/** An entry from before first tries were kept has only its one answer to go by. @param {Entry} entry @returns {FirstTry} */
export const firstTryOf = ({ first, answer, given, said, result, at }) => first ?? (result && { answer, given, said, result, at });

/** @param {string} id */
export function retry(id) {
  update(id, { ...answerIn({ retry: true }), first: firstTryOf(entryOf(id)) });
}

/** @param {string} id */
export function startAgain(id) {
  const entry = entryOf(id);
  if (entry.result || entry.marked) update(id, { ...answerIn({}), first: firstTryOf(entry), undo: answerIn(entry) });
}

/** Bring back what Start again cleared, unless the question has been answered since. @param {string} id */
export function undo(id) {
  const entry = entryOf(id);
  if (entry.undo) update(id, { ...(entry.result ? {} : answerIn(entry.undo)), undo: undefined });
}

/** Add an entry from another device. A right answer beats a miss, a miss beats none, and then the later one stays. @param {string} id @param {Entry} theirs */
export function merge(id, theirs) {
  const ours = entryOf(id);
  const worth = (/** @type {Entry} */ { result, marked, given }) => (result === "right" ? 4 : marked === "pending" ? 3 : result ? 2 : given ? 1 : 0);
  const better = (worth(theirs) - worth(ours) || (theirs.at ?? 0) - (ours.at ?? 0)) > 0 ? theirs : ours;
  const [first] = [ours, theirs].map(firstTryOf).filter(Boolean).sort((one, other) => (one.at ?? 0) - (other.at ?? 0));
  update(id, { ...theirs, ...ours, ...answerIn(better), first });
}

/** Call `listener` when another tab may have changed the progress. @param {() => void} listener */
export function watchProgress(listener) {
  addEventListener("storage", ({ key }) => (key === null || key.includes(PREFIX)) && listener());
  addEventListener("pageshow", ({ persisted }) => persisted && listener());
}
