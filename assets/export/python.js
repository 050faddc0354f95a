import { Store } from "../js/store.js";

/** @typedef {{request: Values, slow: boolean, reply: (reply: Values) => void}} Job */

const RETRY = 4_000;
const CRASHED = "Python stopped, perhaps for want of memory. Try smaller settings.";
const newToken = () => URL.createObjectURL(new Blob(["wanted"]));

/** The worker, and the requests that wait for it. Quick ones go first, and a slow one that is in their way starts again after them. */
export class Python {
  /** `loaded` is the share of its files that has arrived, and `awaited` the names of the requests, between spaces. */
  store = new Store({ state: /** @type {"idle" | "loading" | "failed" | "ready"} */ ("idle"), loaded: 0, awaited: "" });
  /** @type {Job[]} */
  #jobs = [];
  /** Run while there is nothing else to do, before it counts as ready. @type {Job[]} */
  #rehearsals = [];
  #hasStarted = false;
  /** It stays among the jobs for as long as it is wanted. @type {Job} */
  #running = null;
  /** Revoking this interrupts the running job: see worker.js. @type {string} */
  #token;
  /** @type {Worker} */
  #worker;
  #urls;
  #bytes;

  /** @param {Record<string, string>} urls @param {number} bytes */
  constructor(urls, bytes) {
    this.#urls = urls;
    this.#bytes = bytes;
  }

  start() {
    if (this.store.state.state !== "idle") return;
    this.store.set({ state: "loading" });
    this.#launch();
  }

  /** @param {Job} job */
  add(job) {
    this.#jobs.push(job);
    this.start();
    this.#next();
  }

  /** Run these once, for no answer. @param {Values[]} requests */
  rehearse(requests) {
    this.#rehearsals = requests.map((request) => ({ request, slow: false, reply: () => {} }));
  }

  /** Give up the requests of this name, but for a quick one that is under way. @param {string} name */
  drop(name) {
    const dropped = this.#jobs.filter((job) => job.request.name === name && (job !== this.#running || job.slow));
    this.#jobs = this.#jobs.filter((job) => !dropped.includes(job));
    for (const { request, reply } of dropped) reply({ serial: request.serial, superseded: true });
    this.#next();
  }

  /** One of the actions in app/export/in_browser.py. @param {string} name @param {Values} values @returns {Promise<any>} */
  ask(name, values) {
    return new Promise((resolve, reject) => {
      const reply = (/** @type {Values} */ { result, error }) => (error ? reject(new Error(error)) : resolve(result));
      this.add({ request: { serial: 0, page: "export", name, values }, slow: false, reply });
    });
  }

  #launch() {
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.onerror = () => this.#fail();
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.postMessage({ urls: this.#urls, token: newToken() });
  }

  /** @param {Values} message */
  #receive({ loaded, ready, failed, progress, ended }) {
    if (loaded) return this.store.set({ state: "loading", loaded: loaded / this.#bytes });
    if (failed) return console.warn(failed), this.#fail();
    if (progress) return this.#running.reply(JSON.parse(progress));
    if (ready) this.#hasStarted = true;
    else this.#end(ended && JSON.parse(ended));
    this.#next();
  }

  /** @param {Values | null} reply none if it was interrupted */
  #end(reply) {
    const job = this.#running;
    this.#running = null;
    URL.revokeObjectURL(this.#token);
    if (!reply) return;
    this.#jobs = this.#jobs.filter((it) => it !== job);
    job.reply(reply);
  }

  #fail() {
    this.#worker.terminate();
    const hadStarted = this.#hasStarted;
    this.#hasStarted = false;
    this.store.set({ state: hadStarted ? "loading" : "failed" });
    if (this.#running) this.#end({ serial: this.#running.request.serial, error: CRASHED });
    setTimeout(() => this.#launch(), hadStarted ? 0 : RETRY);
  }

  #next() {
    this.store.set({ awaited: this.#jobs.map(({ request }) => request.name).join(" ") });
    const quick = this.#jobs.find(({ slow }) => !slow);
    if (this.#running) {
      if (!this.#jobs.includes(this.#running) || (this.#running.slow && quick)) URL.revokeObjectURL(this.#token);
    } else if (this.#hasStarted) {
      const job = quick ?? this.#jobs[0] ?? this.#rehearsals.shift();
      if (job) {
        [this.#running, this.#token] = [job, newToken()];
        this.#worker.postMessage({ request: JSON.stringify(job.request), token: this.#token });
      }
      if (!job || this.#jobs.length > 0) this.store.set({ state: "ready" });
    }
  }
}
