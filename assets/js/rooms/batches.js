import { Superseded, UserError } from "../connection.js";

export const BATCH = 400; // as in app/quiz/actions.py
const [REST, RETRY] = [120, 1500]; // ms. With no rest, a class that drags would keep one of the server's workers busy

/** Python's results for many inputs that keep changing. One batch is on its way at a time, and only of those that are new. */
export class Batches {
  /** @type {Map<string, {stamp: string, result: any}>} */
  #known = new Map();
  #isAsking = false;

  /**
   * The latest result for each name, which for a moment may be of its last input, or undefined. `onNews` is called when there are more.
   * @param {[name: string, input: any][]} entries
   * @param {Values} shared what else the results depend on
   * @param {(inputs: any[]) => Promise<any[]>} ask
   * @param {() => void} onNews
   */
  results(entries, shared, ask, onNews) {
    const context = JSON.stringify(shared);
    const wanted = this.#isAsking ? [] : entries.filter(([name, input]) => this.#known.get(name)?.stamp !== context + input).slice(0, BATCH);
    if (wanted.length > 0) this.#ask(wanted, context, ask, onNews);
    return entries.map(([name]) => this.#known.get(name)?.result);
  }

  /** @param {[string, any][]} wanted @param {string} context @param {(inputs: any[]) => Promise<any[]>} ask @param {() => void} onNews */
  async #ask(wanted, context, ask, onNews) {
    this.#isAsking = true;
    let rest = REST;
    try {
      const results = await ask(wanted.map(([, input]) => input));
      wanted.forEach(([name, input], at) => this.#known.set(name, { stamp: context + input, result: results[at] }));
      onNews();
    } catch (error) {
      if (!(error instanceof UserError || error instanceof Superseded)) throw error;
      rest = RETRY;
    } finally {
      setTimeout(() => ((this.#isAsking = false), onNews()), rest);
    }
  }
}
