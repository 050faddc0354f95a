import { setText } from "../dom.js";
import { Refusal, Superseded } from "../line.js";

/** Runs one job of several requests at a time, with its progress, cancel and refusal in a `ui.status` box. */
export class Job {
  #running = null;

  constructor(name, line) {
    this.line = line;
    this.box = document.querySelector(`[data-status=${name}]`);
    this.box.querySelector("[data-cancel]").onclick = () => {
      this.stop();
      this.show("stopped", "Cancelled. Nothing has changed.");
    };
  }

  get busy() {
    return this.#running !== null;
  }

  show(state, message = "", fraction = null) {
    this.box.dataset.state = state;
    setText(this.box.querySelector("[role=alert]"), message);
    const bar = this.box.querySelector("progress");
    if (fraction === null) bar.removeAttribute("value");
    else bar.value = fraction;
  }

  stop() {
    if (this.#running?.task) this.line.cancel(this.#running.task);
    this.#running?.onStop?.();
    this.#running = null;
  }

  /** `work(ask, progress)` is dropped at its next request once it has been cancelled or replaced. */
  async run(work, onStop) {
    this.stop();
    const running = (this.#running = { onStop });
    const progress = (fraction) => this.#running === running && this.show("working", "", fraction);
    const ask = async (task, values, options) => {
      if (this.#running !== running) throw new Superseded();
      running.task = task;
      const result = await this.line.ask(task, values, { onProgress: progress, ...options });
      if (this.#running !== running) throw new Superseded();
      return result;
    };
    this.box.querySelector("[data-again]").onclick = () => this.run(work, onStop);
    progress(null);
    try {
      await work(ask, progress);
      this.show("done");
    } catch (error) {
      if (error instanceof Superseded) return;
      if (!(error instanceof Refusal)) throw error;
      this.show("stopped", error.message);
    } finally {
      if (this.#running === running) this.#running = null;
    }
  }
}
