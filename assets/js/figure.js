// @ts-nocheck
import { PlotView, discardDocument, readDocument } from "./bokeh.js";
import { all, download } from "./dom.js";

const SIZES = /^(line_width|size|[xy]_offset|min_border_\w+|\w*text_font_size|\w+_standoff)$/;
const fonts = Promise.allSettled(["400", "600"].map((weight) => document.fonts.load(`${weight} 13px Inter`)));
const PAUSE = 100;
const SMALL = 0.75; // of the usual size of type
let embedding = Promise.resolve();

function same(first, second) {
  if (typeof first !== "object" || typeof second !== "object" || !first || !second) return Object.is(first, second);
  if (first.length !== second.length) return false;
  for (let index = 0; index < first.length; index++) if (!same(first[index], second[index])) return false;
  return true;
}

/** One Bokeh figure in its box. Its sources can be filled at once; it is laid out when it comes near the screen. */
export class Figure {
  view = null;
  #layoutListeners = [];
  #paintRequested = false;
  #sizes;
  #inSight = false;
  #waiting = new Map();
  #catchUpTimer;
  #observers;
  #hiddenBy = {};
  #smallestText = 0;

  constructor(box, json) {
    this.box = box;
    this.name = box.dataset.figure;
    this.canvas = box.querySelector(".canvas");
    this.document = readDocument(json);
    [this.plot] = this.document.roots();
    const models = [...this.plot.references()];
    this.models = new Map(models.filter(({ name }) => name).map((model) => [model.name, model]));
    this.#sizes = models.flatMap((model) =>
      [...model].filter(({ attr }) => SIZES.test(attr)).map((property) => [model, property.attr, property.get_value()]),
    );
    this.magnification = 1;

    const nearing = new IntersectionObserver((entries) => entries.some((it) => it.isIntersecting) && this.show(), {
      rootMargin: "200px",
    });
    const seeing = new IntersectionObserver((entries) => {
      this.#inSight = entries.at(-1).isIntersecting;
      if (this.#inSight) this.#catchUp();
    });
    this.#observers = [nearing, seeing, new ResizeObserver(() => this.#magnify())];
    for (const observer of this.#observers) observer.observe(this.canvas);
    for (const button of all("[data-save]", box)) button.onclick = () => this.save(button.dataset.save);
  }

  /** Lay the figure out, if that has not been done. Figures take turns, so the first is ready sooner. */
  show() {
    return (this.shown ??= embedding =
      embedding.then(async () => {
        await fonts;
        this.#magnify();
        let lastLayout;
        await PlotView.embed(this.document, this.canvas.querySelector(".plot"), (view) => {
          this.view = view;
          const layout = [view.toPixels(1, 1), view.toPixels(2, 2)].join();
          if (layout !== lastLayout) for (const listener of this.#layoutListeners) listener();
          lastLayout = layout;
          this.box.dataset.drawn = "";
        });
      }));
  }

  /** Let go of everything, for a figure that leaves a page which stays open. */
  async remove() {
    for (const observer of this.#observers) observer.disconnect();
    clearTimeout(this.#catchUpTimer);
    await this.shown;
    this.view = null;
    discardDocument(this.document);
  }

  /** Call `listener` whenever the map between data and pixels changes. */
  onLayout(listener) {
    this.#layoutListeners.push(listener);
    if (this.view) listener();
  }

  model(name) {
    if (!this.models.has(name)) throw new Error(`The figure ${this.name} has no model named ${name}`);
    return this.models.get(name);
  }

  /** A source's columns as last given, which for a figure out of sight can be ahead of its canvas. */
  data(name) {
    return this.#waiting.get(name) ?? this.model(name).data;
  }

  /** Replace a source's columns; with none given, empty it. */
  draw(name, columns) {
    const data = columns ?? Object.fromEntries(this.model(name).columns().map((column) => [column, []]));
    const old = this.data(name);
    if (Object.keys(data).every((column) => same(data[column], old[column]))) return;
    this.#waiting.set(name, data);
    if (!this.view || (this.#inSight && !this.#isAside())) return this.#catchUp();
    // Leave the frame's time to the figures that are being watched, until the gesture pauses.
    clearTimeout(this.#catchUpTimer);
    this.#catchUpTimer = setTimeout(() => this.#catchUp(), PAUSE);
  }

  /** Whether it is small beside the stage in front, and is not the one being dragged. */
  #isAside() {
    return this.magnification < SMALL && !this.canvas.querySelector("[data-dragging]");
  }

  #catchUp() {
    if (this.#waiting.size === 0) return;
    for (const [name, data] of this.#waiting) this.model(name).setv({ data }, { check_eq: false });
    this.#waiting.clear();
    this.#paintThisFrame();
  }

  /** The names of the sources that are drawn. @returns {string[]} */
  get sources() {
    return this.plot.renderers.map((renderer) => renderer.data_source.name).filter(Boolean);
  }

  /** Show or hide all that is drawn from a source. It shows once nobody who hid it, the text or a scene, still does. */
  showSource(name, visible, by = "text") {
    const source = this.model(name);
    const hiders = (this.#hiddenBy[name] ??= new Set());
    if (visible) hiders.delete(by);
    else hiders.add(by);
    for (const renderer of this.plot.renderers) if (renderer.data_source === source) renderer.visible = hiders.size === 0;
  }

  /** Like `draw`, from one object for each row. */
  drawRows(name, rows) {
    const columns = this.model(name).columns();
    this.draw(name, rows.length ? Object.fromEntries(columns.map((key) => [key, rows.map((row) => row[key])])) : null);
  }

  #paintThisFrame() {
    if (this.#paintRequested || !this.view) return;
    this.#paintRequested = true;
    requestAnimationFrame(() => {
      this.#paintRequested = false;
      this.view?.paint();
    });
  }

  toPixels(x, y) {
    return this.view.toPixels(x, y);
  }

  fromPixels(left, top) {
    return this.view.fromPixels(left, top);
  }

  /** Type, lines and marks grow with the text round them: on a large screen, and when presenting. */
  #magnify() {
    const style = getComputedStyle(this.canvas);
    const [factor, smallest] = [parseFloat(style.fontSize) / 16, Number(style.getPropertyValue("--smallest-text"))];
    if (!this.canvas.isConnected) return;
    if (factor === this.magnification && smallest === this.#smallestText) return;
    [this.magnification, this.#smallestText] = [factor, smallest];
    const times = (size) => (typeof size === "number" ? size * factor : `${Math.max(parseFloat(size), smallest) * factor}px`);
    for (const [model, attribute, given] of this.#sizes) {
      const size = given?.value ?? given;
      if (typeof size !== "number" && !(typeof size === "string" && size.endsWith("px"))) continue;
      const scaled = /border|standoff/.test(attribute) ? Math.round(times(size)) : times(size);
      model[attribute] = given.value === undefined ? scaled : { ...given, value: scaled };
    }
  }

  async save(format) {
    await this.show();
    this.#catchUp();
    await new Promise(requestAnimationFrame);
    const title = this.canvas.querySelector(".plot").ariaLabel;
    download(`${this.name}.${format}`, format === "png" ? await this.view.png() : this.view.svg(title));
  }
}
