import { browserStorage } from "../../chapters/quiz/storage.js";

/**
 * The part of localStorage that belongs to one attempt. A course site's frame is often refused any storage, and then
 * the items last as long as the launcher, which outlives the chapters' pages.
 * @param {string} attempt @param {(key: string) => void} onChange @returns {import("../../chapters/quiz/storage.js").QuizStorage}
 */
export function attemptStorage(attempt, onChange) {
  const prefix = `shrinkage-lab/attempt/1/${attempt}/`;
  /** Null stands for a removed item. @type {Map<string, string | null>} */
  const unsaved = new Map();

  /** @template T @param {() => T} read @returns {T | null} */
  function unlessRefused(read) {
    try {
      return read();
    } catch {
      return null;
    }
  }

  /** @param {string} key @param {string | null} text */
  function write(key, text) {
    unsaved.set(key, text);
    unlessRefused(() => {
      if (text === null) browserStorage.removeItem(prefix + key);
      else browserStorage.setItem(prefix + key, text);
      unsaved.delete(key);
    });
    onChange(key);
  }

  const saved = () => (unlessRefused(browserStorage.keys) ?? []).filter((key) => key.startsWith(prefix));
  return {
    getItem: (key) => (unsaved.has(key) ? unsaved.get(key) : unlessRefused(() => browserStorage.getItem(prefix + key))),
    setItem: write,
    removeItem: (key) => write(key, null),
    keys: () => [...unsaved.keys(), ...saved().map((key) => key.slice(prefix.length))],
  };
}
