// @ts-nocheck
// Progress is one localStorage entry for each question (docs/quiz.md), so two tabs, other question files and
// later formats never write over each other.
import { notice } from "../../js/notice.js";

const PREFIX = "shrinkage-lab/quiz/1/";
const SET_ASIDE = "shrinkage-lab/quiz/unreadable/";

/** Entries that the browser would not store; they last until the page closes. */
const unsaved = new Map();

/** While a question is presented, answers are kept here: the room must not see the lecturer's own, nor change them. */
let scratch = null;
export const useScratch = (isOn) => (scratch = isOn ? new Map() : null);

function stored(id) {
  if (scratch) return scratch.get(id) ?? null;
  try {
    return unsaved.has(id) ? unsaved.get(id) : localStorage.getItem(PREFIX + id);
  } catch {
    return null;
  }
}

function parse(text) {
  try {
    const record = JSON.parse(text);
    return record.constructor === Object && [undefined, "right", "missed"].includes(record.result) ? record : null;
  } catch {
    return null;
  }
}

export const recordOf = (id) => parse(stored(id)) ?? {};

/** Change some of a record's keys and keep the rest; `undefined` removes a key. */
export function update(id, changes) {
  const old = stored(id);
  const text = JSON.stringify({ ...parse(old), ...changes });
  if (text === (parse(old) ? old : "{}")) return;
  if (scratch) return void scratch.set(id, text);
  try {
    if (old !== null && !parse(old)) localStorage.setItem(`${SET_ASIDE}${id}/${Date.now()}`, old);
    if (text === "{}") localStorage.removeItem(PREFIX + id);
    else localStorage.setItem(PREFIX + id, text);
    unsaved.delete(id);
  } catch {
    unsaved.set(id, text);
    notice("progress", "This browser will not store your answers, so they will be gone when you leave the page.");
  }
}

/** Make a question unanswered. Returns the function that undoes it, unless it has been answered again since. */
export function reopen(id) {
  const { kind, result, answer, given } = recordOf(id);
  update(id, { kind: undefined, result: undefined, answer: undefined, given: undefined });
  return () => recordOf(id).result ?? update(id, { kind, answer, given, result });
}

/** Call `listener` when another tab may have changed the progress. */
export function watchProgress(listener) {
  addEventListener("storage", ({ key }) => (key === null || key.startsWith(PREFIX)) && listener());
  addEventListener("pageshow", ({ persisted }) => persisted && listener());
}
