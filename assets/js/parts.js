import { all } from "./dom.js";
import { Refusal, Superseded, Unreachable } from "./line.js";
import { notice } from "./notice.js";
import { showStatus } from "./status.js";

const REPLACE_SLOW_AFTER = 150;
const working = new Set();

/** Keeps one of the server's parts in step with the view: one request in flight, and the newest view wins. */
export class Part {
  #shownFor = null;
  #flight = null;

  constructor(page, name, { fields, slow }) {
    Object.assign(this, { page, name, fields, slow });
    this.status = all(`[data-status="${name}"]`);
    if (name in page.parts.state) this.#shownFor = this.#key();
    for (const box of this.status) {
      box.querySelector("[data-cancel]").onclick = () => this.#cancel();
      box.querySelector("[data-again]").onclick = () => this.again();
    }
    page.view.watch(fields, () => this.#refresh());
    page.line.store.watch(["status"], () => this.#refresh());
  }

  /** Ask even though the view is the same, because something on the server has changed. */
  again() {
    this.#shownFor = this.#flight = null;
    this.#refresh();
  }

  #values = () => Object.fromEntries(this.fields.map((field) => [field, this.page.view.state[field]]));
  #key = () => JSON.stringify(this.#values(), (_, value) => (value === Infinity ? "inf" : value));

  #show(state, message = "", fraction = null) {
    working[state === "working" ? "add" : "delete"](this);
    document.documentElement.toggleAttribute("data-working", working.size > 0);
    if (this.status.length === 0 && state !== "working") notice(this.name, message);
    for (const box of this.status) showStatus(box, state, message, fraction);
  }

  #cancel() {
    this.#shownFor = this.#flight = null;
    this.page.line.cancel(this.name);
    this.#show("stopped", "Cancelled. What is drawn belongs to the earlier settings.");
  }

  async #refresh() {
    const key = this.#key();
    if (this.#flight !== null) {
      if (!this.slow || this.#flight.key === key) return;
      const wait = this.#flight.began + REPLACE_SLOW_AFTER - performance.now();
      if (wait > 0) return void setTimeout(() => this.#flight && this.#refresh(), wait + 1);
    } else if (key === this.#shownFor) {
      return this.#show("done");
    }
    this.#show("working");
    if (this.page.line.store.state.status !== "online") return;

    const flight = (this.#flight = { key, began: performance.now() });
    let result;
    try {
      const onProgress = (fraction) => this.#show("working", "", fraction);
      result = await this.page.line.ask(this.name, this.#values(), { onProgress });
    } catch (error) {
      if (error instanceof Superseded || this.#flight !== flight) return;
      if (!(error instanceof Refusal)) throw error;
      this.#flight = null;
      if (error instanceof Unreachable || key !== this.#key()) return this.#refresh();
      return this.#show("stopped", error.message);
    }
    if (this.#flight !== flight) return;
    [this.#flight, this.#shownFor] = [null, key];
    this.page.parts.set({ [this.name]: result });
    this.#refresh();
  }
}
