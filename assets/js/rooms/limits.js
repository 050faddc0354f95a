// As in app/server/rooms/limits.py.
export const MOST_MEMBERS = 1200;
export const LONGEST_STATE = 8192; // characters of JSON
export const LONGEST_ANSWER = 512;
export const LIFETIME = 12 * 3600; // seconds

export const MOST_SAMPLES = 10; // that one phone adds to the sampling cloud

/** `value` as JSON. @param {unknown} value @param {number} longest */
export function within(value, longest) {
  const text = JSON.stringify(value);
  if (text.length > longest) throw new RangeError(`A room takes ${longest} characters here, and this is ${text.length}`);
  return text;
}

/** @param {number} since in milliseconds, as Date.now() gives */
export const hasExpired = (since) => Date.now() - since > LIFETIME * 1000;
