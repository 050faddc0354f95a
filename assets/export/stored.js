import { mapValues, toWire } from "../js/numbers.js";
import { fetchJson } from "./fetching.js";

/** @param {string} name @param {Values} values */
const keyOf = (name, values) => JSON.stringify([name, ...Object.keys(values).sort().map((key) => [key, values[key]])]);

/** The results that were computed at export. */
export class Stored {
  /** @type {Map<string, Index["results"]>} */
  #entries = new Map();
  #top;

  /** @param {Index["results"]} results @param {URL} top */
  constructor(results, top) {
    this.#top = top;
    for (const entry of results) {
      const key = keyOf(entry.name, entry.values);
      this.#entries.set(key, [...(this.#entries.get(key) ?? []), entry]);
    }
  }

  /** Null if there is none. Of several, any will do. @param {string} name @param {Values} values @returns {Promise<any> | null} */
  find(name, values) {
    const entries = this.#entries.get(keyOf(name, mapValues(values, toWire)));
    if (!entries) return null;
    const { result, file } = entries[Math.floor(Math.random() * entries.length)];
    return file ? fetchJson(new URL(file, this.#top)) : Promise.resolve(structuredClone(result));
  }

  /** The updates that a page can open with. @param {Description["outputs"]} outputs @param {Values} settings */
  async updates(outputs, settings) {
    /** @type {Record<string, Update>} */
    const updates = {};
    const quick = Object.entries(outputs).filter(([, { slow }]) => !slow);
    await Promise.allSettled(
      quick.map(async ([name, { fields }]) => {
        const update = await this.find(name, Object.fromEntries(fields.map((field) => [field, settings[field]])));
        if (update) updates[name] = update;
      }),
    );
    return Object.fromEntries(quick.filter(([name]) => name in updates).map(([name]) => [name, updates[name]]));
  }
}
