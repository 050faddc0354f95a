/** Named values, and listeners that hear when some of them change. @template {Values} State */
export class Store {
  /** @type {{keys: string[] | null, listener: (state: State, changed: string[]) => unknown}[]} */
  #listeners = [];

  /** @param {State} state */
  constructor(state) {
    this.state = state;
  }

  /**
   * A page may replace this to complete a change, such as clearing one field when another is set.
   * @type {(changes: Partial<State>) => Partial<State>}
   */
  complete = (changes) => changes;

  /** @param {Partial<State>} changes */
  set(changes) {
    const complete = this.complete(changes);
    const changed = Object.keys(complete).filter((key) => !Object.is(this.state[key], complete[key]));
    if (changed.length === 0) return;
    this.state = { ...this.state, ...complete };
    for (const { keys, listener } of [...this.#listeners]) {
      if (keys === null || keys.some((key) => changed.includes(key))) listener(this.state, changed);
    }
  }

  /**
   * Call `listener` now, and whenever one of `keys` changes; null means any.
   * @param {string[] | null} keys @param {(state: State, changed: string[]) => unknown} listener
   */
  watch(keys, listener) {
    this.#listeners.push({ keys, listener });
    listener(this.state, keys ?? Object.keys(this.state));
  }
}
