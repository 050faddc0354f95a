// A room's own samples on Figure 12.1: all of them on the projector, and her own on a student's phone.
import { Batches } from "./batches.js";
import { MOST_SAMPLES } from "./limits.js";
import { Marks } from "./marks.js";

const SETTINGS = ["penalty", "l1", "rows", "noise", "rho", "truth"];
/** The chapter's own samples, which make way. */
const REPLACED = /^(ols_cloud|cloud|ols|sample|centre|bias)(_outside)?$/;

export class SampleCloud {
  #batches = new Batches();
  /** @type {number[]} */
  #seeds = [];
  #isShown = false;
  /** @type {WeakMap<object, SampleCloud>} */
  static #made = new WeakMap();

  /** @param {import("../page.js").Page} page */
  static of(page) {
    if (!SampleCloud.#made.has(page)) SampleCloud.#made.set(page, new SampleCloud(page));
    return SampleCloud.#made.get(page);
  }

  /** @param {import("../page.js").Page} page */
  constructor(page) {
    this.page = page;
    this.figure = page.figures.clouds;
    page.frames.watch(["lam"], () => this.#draw());
  }

  /** Null gives the figure its own samples back. @param {number[] | null} seeds */
  show(seeds) {
    [this.#seeds, this.#isShown] = [seeds ?? [], Boolean(seeds)];
    for (const source of this.figure.sources.filter((it) => REPLACED.test(it))) this.figure.showSource(source, !seeds, "room");
    this.page.root.classList.toggle("room-samples", this.#isShown);
    this.#draw();
  }

  #draw() {
    const { settings: store, frames, connection } = this.page;
    if (!this.#isShown || !frames.state.lam) return Marks.on(this.figure).clear();
    const settings = Object.fromEntries(SETTINGS.map((name) => [name, store.state[name]]));
    const ask = (/** @type {number[]} */ seeds) => connection.ask("class_samples", { settings, seeds });
    const samples = this.#batches.results(this.#seeds.map((seed) => [String(seed), seed]), settings, ask, () => this.#draw()).filter(Boolean);
    const radius = samples.length <= MOST_SAMPLES ? 6 : samples.length < 500 ? 3.6 : 2.4;
    Marks.on(this.figure).scatter([
      { style: { ring: true, colour: "ols" }, radius, points: samples.map(({ ols }) => ols) },
      { style: { colour: settings.penalty, alpha: 0.6 }, radius, points: samples.map(({ shrunken }) => shrunken[frames.state.lam.index]) },
    ]);
  }
}
