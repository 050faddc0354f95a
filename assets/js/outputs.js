import { Superseded, Unreachable, UserError } from "./connection.js";
import { all } from "./dom.js";
import { notice } from "./notice.js";
import { toWire } from "./numbers.js";
import { showStatus } from "./status.js";
import { stagesOf } from "./update.js";

const REPLACE_SLOW_AFTER = 150;
const MOST_IN_FLIGHT = 8; // of a quick output: a request for each frame of the screen, over a link of 130 ms
const STALE_AFTER = 250; // with no answer. Any sooner, and a figure would flicker under a moving slider

/** Keeps one output in step with the settings, and marks its stages while what they show belongs to earlier ones. */
export class Output {
  /** @type {"done" | "working" | "stopped"} */
  state = "done";
  /** The stages that show this output for earlier settings. @type {HTMLElement[]} */
  stale = [];
  /** @type {string} */
  #shownFor = null;
  /** The requests in flight, oldest first. @type {{key: string, began: number}[]} */
  #flights = [];
  /** @type {number} */
  #staleTimer = null;
  /** For a lazy output, those of its stages that are well on the screen. @type {Set<Element>} */
  #inView = null;
  /** And those that are on it or near it. @type {Set<Element>} */
  #near = null;
  /** It is not in view, and waits for an output that is. */
  #givesWay = false;

  /** @param {import("./page.js").Page} page @param {string} name @param {{fields: string[], slow: boolean}} declared */
  constructor(page, name, { fields, slow }) {
    this.page = page;
    this.name = name;
    this.fields = fields;
    this.slow = slow;
    this.boxes = all(`[data-status="${name}"]`, page.root);
    if (name in page.updates.state) this.#shownFor = this.#key();
    for (const box of this.boxes) {
      all("[data-cancel]", box)[0].onclick = () => this.#cancel();
      all("[data-again]", box)[0].onclick = () => this.again();
    }
    // Work for stages out of sight would hold up the one in view.
    const stages = this.boxes.filter((box) => "lazy" in box.dataset).map((box) => box.closest(".stage"));
    if (stages.length) [this.#inView, this.#near] = ["-15% 0px", "200px"].map((margin) => this.#watch(stages, margin));
    page.settings.watch(fields, () => this.#refresh());
    page.connection.store.watch(["status"], () => this.#refresh());
  }

  /** Ask even though the settings are the same, because something in the session has changed. */
  again() {
    this.#shownFor = null;
    this.#flights = [];
    this.#refresh();
  }

  /** Those of the stages that are within a margin of the screen, kept up to date. @param {Element[]} stages @param {string} rootMargin */
  #watch(stages, rootMargin) {
    /** @type {Set<Element>} */
    const within = new Set();
    const observer = new IntersectionObserver(
      (entries) => {
        for (const { target, isIntersecting } of entries) within[isIntersecting ? "add" : "delete"](target);
        if (this.state !== "stopped" || within === this.#near) this.#refresh();
      },
      { rootMargin },
    );
    for (const stage of stages) observer.observe(stage);
    return within;
  }

  #values = () => Object.fromEntries(this.fields.map((field) => [field, this.page.settings.state[field]]));
  #key = () => JSON.stringify(this.#values(), (_, value) => toWire(value));

  /** @param {Output["state"]} state @param {string} [message] @param {number} [fraction] */
  #show(state, message = "", fraction = null) {
    const hasEnded = this.state === "working" && state !== "working";
    this.state = state;
    if (state === "done") this.#mark(false);
    else if (state === "stopped" || this.page.connection.store.state.status.match(/offline|busy/)) this.#mark(true);
    else this.#staleTimer ??= setTimeout(() => this.#mark(true), STALE_AFTER);
    this.page.showOutputStates();
    if (this.boxes.length === 0) notice(this.name, message, this.page.root);
    for (const box of this.boxes) showStatus(box, state, message, fraction);
    if (hasEnded) for (const other of Object.values(this.page.outputs)) if (other !== this && other.#givesWay) other.#refresh();
  }

  /** @param {boolean} stale */
  #mark(stale) {
    clearTimeout(this.#staleTimer);
    this.#staleTimer = null;
    this.stale = stale ? stagesOf(this.page, this.name) : [];
    this.page.showOutputStates();
  }

  #cancel() {
    this.#shownFor = null;
    this.#flights = [];
    this.page.connection.cancel(this.name);
    this.#show("stopped", "Cancelled.");
  }

  /** @param {string} key */
  #putOff(key) {
    this.#flights = [];
    this.page.connection.cancel(this.name);
    this.#show("done");
    this.#mark(key !== this.#shownFor && this.name in this.page.updates.state);
  }

  #refresh() {
    const [key, newest] = [this.#key(), this.#flights.at(-1)];
    const isDue = (/** @type {Output} */ it) => it.#inView?.size && it.state !== "stopped" && it.#key() !== it.#shownFor;
    this.#givesWay = this.#inView?.size === 0 && key !== newest?.key && Object.values(this.page.outputs).some(isDue);
    if (this.#near?.size === 0 || this.#givesWay) return this.#putOff(key);
    if (key === (newest?.key ?? this.#shownFor)) return newest || this.#show("done");
    this.#show("working");
    if (!this.page.connection.online || this.#flights.length >= MOST_IN_FLIGHT) return;
    const wait = this.slow && newest ? newest.began + REPLACE_SLOW_AFTER - performance.now() : 0;
    if (wait > 0) setTimeout(() => this.#flights.at(-1) === newest && this.#refresh(), wait + 1);
    else this.#ask(key);
  }

  /** @param {string} key */
  async #ask(key) {
    const flight = { key, began: performance.now() };
    this.#flights = this.slow ? [flight] : [...this.#flights, flight];
    const outcome = await this.page.connection
      .ask(this.name, this.#values(), {
        overlap: !this.slow,
        onProgress: (fraction) => this.#show("working", "", fraction),
        onWaiting: (ahead) => this.#show("working", `The server is busy. Waiting for a turn, with ${ahead} ahead.`),
      })
      .catch((error) => error);
    if (!this.#flights.includes(flight)) return;
    this.#flights = this.#flights.filter((it) => it !== flight);
    if (outcome instanceof Superseded) return;
    if (outcome instanceof UserError) {
      const stands = !(outcome instanceof Unreachable) && key === this.#key();
      return stands ? this.#show("stopped", outcome.message) : this.#refresh();
    }
    if (outcome instanceof Error) throw outcome;
    this.#shownFor = key;
    this.page.updates.set({ [this.name]: outcome });
    if (key === this.#key() || performance.now() - flight.began < STALE_AFTER) this.#mark(false);
    this.#refresh();
  }
}
