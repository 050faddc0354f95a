// What the LMS keeps for an attempt, as docs/export.md describes it. A question goes by a short hash of its id.

/**
 * @typedef {{result: "right" | "missed", answer?: any, given?: Values}} Mark a question's best result, and what earned it
 * @typedef {Map<string, Mark>} Marks by the questions' keys
 */

const [FORMAT, LONGEST] = [1, 4096];
const RESULTS = /** @type {const} */ (["missed", "right"]);

/** @param {{result?: Mark["result"]}} mark @param {Mark} other */
export const isBetter = (mark, other) => RESULTS.indexOf(mark?.result) > RESULTS.indexOf(other?.result);

/** ASCII alone, because some sites count bytes. @param {any} value */
const toJson = (value) => JSON.stringify(value).replace(/[^ -~]/g, (it) => `\\u${it.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** Every result, and then as many answers as fit. @param {string} attempt @param {Marks} marks */
export function encode(attempt, marks) {
  const keysOf = (/** @type {string} */ result) => [...marks.keys()].filter((key) => marks.get(key).result === result).join("");
  const data = { format: FORMAT, attempt, right: keysOf("right"), missed: keysOf("missed"), answers: /** @type {Values} */ ({}) };
  let room = LONGEST - toJson(data).length;
  for (const [key, { answer, given }] of marks) {
    const kept = given ? [answer, given] : [answer];
    const length = `"${key}":${toJson(kept)},`.length;
    if (answer === undefined || length > room) continue;
    data.answers[key] = kept;
    room -= length;
  }
  return toJson(data);
}

/** Returns null for a new attempt, or for text that is not ours. @param {string | null} text @returns {{attempt: string, marks: Marks} | null} */
export function decode(text) {
  try {
    const data = JSON.parse(text);
    /** @type {Marks} */
    const marks = new Map();
    for (const result of RESULTS) {
      for (const key of data[result].match(/.{6}/g) ?? []) {
        const [answer, given] = data.answers[key] ?? [];
        marks.set(key, { result, answer, given });
      }
    }
    return data.format === FORMAT && data.attempt ? { attempt: data.attempt, marks } : null;
  } catch {
    return null;
  }
}
