// @ts-nocheck
import { UserError, Superseded } from "../../js/connection.js";
import { showStatus } from "../../js/status.js";

/** Runs one job of several requests at a time, with its progress, cancel and refusal in a `ui.status` box. */
export class Job {
  #running = null;

  constructor(name, connection) {
    this.connection = connection;
    this.box = document.querySelector(`[data-status=${name}]`);
    this.box.querySelector("[data-cancel]").onclick = () => {
      this.stop();
      showStatus(this.box, "stopped", "Cancelled. Nothing has changed.");
    };
  }

  get busy() {
    return this.#running !== null;
  }

  stop() {
    if (this.#running?.task) this.connection.cancel(this.#running.task);
    this.#running?.onStop?.();
    this.#running = null;
  }

  /** `work(ask, progress)` is dropped at its next request once it has been cancelled or replaced. */
  async run(work, onStop) {
    this.stop();
    const running = (this.#running = { onStop });
    const progress = (fraction) => this.#running === running && showStatus(this.box, "working", "", fraction);
    const ask = async (task, values, options) => {
      if (this.#running !== running) throw new Superseded();
      running.task = task;
      const result = await this.connection.ask(task, values, { onProgress: progress, ...options });
      if (this.#running !== running) throw new Superseded();
      return result;
    };
    this.box.querySelector("[data-again]").onclick = () => this.run(work, onStop);
    progress(null);
    try {
      await work(ask, progress);
      showStatus(this.box, "done");
    } catch (error) {
      if (error instanceof Superseded) return;
      if (!(error instanceof UserError)) throw error;
      showStatus(this.box, "stopped", error.message);
    } finally {
      if (this.#running === running) this.#running = null;
    }
  }
}
