import { Superseded, Unreachable, UserError } from "../../js/connection.js";
import { all } from "../../js/dom.js";
import { showStatus } from "../../js/status.js";

/**
 * @typedef {import("../../js/connection.js").Connection} Connection
 * @typedef {{ask: Connection["ask"], show: (doing: string, fraction?: number) => void}} Steps
 * @typedef {{work: (steps: Steps) => Promise<unknown>, onCancel?: () => void, asking?: string, doing?: string}} Run
 */

const MOST_TRIES = 5;

/** Work of several requests, one run at a time, with its progress, Cancel and any error in `ui.status` boxes. */
export class Job {
  /** @type {Run} */
  #run = null;

  /** @param {string} name @param {Connection} connection @param {() => void} [onEnd] */
  constructor(name, connection, onEnd = () => {}) {
    this.connection = connection;
    this.onEnd = onEnd;
    this.boxes = all(`[data-status=${name}]`);
    this.#onClick("[data-cancel]", () => {
      this.stop();
      this.#show("stopped", "Cancelled.");
      onEnd();
    });
  }

  get busy() {
    return this.#run !== null;
  }

  /** Drop the run, if any, and whatever the last one said. */
  stop() {
    if (this.#run?.asking) this.connection.cancel(this.#run.asking);
    this.#run?.onCancel?.();
    this.#run = null;
    this.#show("done");
  }

  /** `work` starts over after a lost connection. @param {Run["work"]} work @param {Run["onCancel"]} [onCancel] */
  async run(work, onCancel) {
    this.stop();
    const run = (this.#run = { work, onCancel });
    this.#onClick("[data-again]", () => this.run(work, onCancel));
    const error = await this.#attempt(run);
    if (this.#run !== run) return;
    this.#run = null;
    this.#show(error ? "stopped" : "done", error?.message);
    this.onEnd();
    if (error && !(error instanceof UserError)) throw error;
  }

  /** @param {Run} run @returns {Promise<Error | null>} */
  async #attempt(run) {
    const check = () => {
      if (this.#run !== run) throw new Superseded();
    };
    /** @type {Steps} */
    const steps = {
      show: (doing, fraction) => this.#run === run && this.#show("working", (run.doing = doing), fraction),
      ask: async (name, values, options) => {
        check();
        const onProgress = (/** @type {number} */ fraction) => steps.show(run.doing, fraction);
        const onWaiting = (/** @type {number} */ ahead) => this.#show("working", `Waiting for a turn, with ${ahead} ahead.`);
        const result = await this.connection.ask((run.asking = name), values, { onProgress, onWaiting, ...options });
        check();
        return result;
      },
    };
    for (let tries = 1; ; tries++) {
      try {
        await run.work(steps);
        return null;
      } catch (error) {
        if (!(error instanceof Unreachable) || tries === MOST_TRIES) return /** @type {Error} */ (error);
      }
      steps.show("The connection was lost. This will start again once it is back.");
      await new Promise((resolve) => this.connection.store.watch(["status"], () => this.connection.online && resolve(null)));
    }
  }

  /** @param {string} state @param {string} [message] @param {number} [fraction] */
  #show(state, message, fraction) {
    for (const box of this.boxes) showStatus(box, state, message, fraction);
  }

  /** @param {string} button @param {() => void} act */
  #onClick(button, act) {
    for (const box of this.boxes) all(button, box)[0].onclick = act;
  }
}
