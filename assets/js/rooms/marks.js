// A room's marks, on a canvas of their own above a figure, so that hundreds can move without the figure being repainted.
import { all, colour, element } from "../dom.js";
import { clamp, fromWire, lambdaAt, nearest, squash } from "../numbers.js";

/** @typedef {import("../figure.js").Figure} Figure @typedef {"latest" | "first" | "right" | "missed"} Look */
/** @typedef {{ring?: boolean, cross?: boolean, colour: string, alpha?: number}} Style */

/** Each differs in shape too. room.css draws the same in the key. @type {Record<Look, Style>} */
export const LOOKS = {
  first: { ring: true, colour: "muted" },
  missed: { cross: true, colour: "muted" },
  latest: { colour: "ink" },
  right: { colour: "lasso" },
};
const TALLEST_STACK = 0.55; // of the frame

/** @type {WeakMap<Figure, Marks>} */
const layers = new WeakMap();

export class Marks {
  #canvas = /** @type {HTMLCanvasElement} */ (element("canvas", { className: "room-marks", ariaHidden: "true" }));
  #pen = this.#canvas.getContext("2d");
  #paint = () => {};

  /** @param {Figure} figure */
  static on(figure) {
    if (!layers.has(figure)) layers.set(figure, new Marks(figure));
    return layers.get(figure);
  }

  /** @param {Figure} figure */
  constructor(figure) {
    this.figure = figure;
    figure.canvas.append(this.#canvas);
    figure.onLayout(() => this.#show(this.#paint));
  }

  clear() {
    this.#show(() => {});
  }

  /** Points in the figure's units. One beyond the frame is a triangle on its edge. @param {{style: Style, points: number[][], radius: number}[]} sets */
  scatter(sets) {
    this.#show(() => {
      const { left, top, width, height } = this.figure.view.area;
      for (const { style, points, radius } of sets) {
        for (const [x, y] of points.map(([x, y]) => this.figure.toPixels(x, y))) {
          const [nearX, nearY] = [clamp(x, left, left + width), clamp(y, top, top + height)];
          this.#mark(style, nearX, nearY, radius * this.figure.magnification, x === nearX && y === nearY ? null : Math.atan2(y - nearY, x - nearX));
        }
      }
    });
  }

  /** Marks piled on the x axis, one list for each round. The rounds stand side by side. @param {{x: number, look: Look}[][]} rounds */
  pile(rounds) {
    this.#show(() => {
      const { left, top, width, height } = this.figure.view.area;
      const radius = 3.4 * this.figure.magnification;
      const step = 2 * radius + 1;
      const bins = Math.floor(width / (step * rounds.length));
      /** @type {Map<number, Look[]>} */
      const piles = new Map();
      rounds.forEach((marks, round) => {
        for (const { x, look } of marks) {
          const bin = clamp(Math.floor(((this.figure.toPixels(x, 0)[0] - left) / width) * bins), 0, bins - 1);
          const at = left + ((bin + 0.5) * width) / bins + (round - (rounds.length - 1) / 2) * step;
          piles.set(at, [...(piles.get(at) ?? []), look]);
        }
      });
      const rise = Math.min(step, (TALLEST_STACK * height) / Math.max(1, ...[...piles.values()].map((it) => it.length)));
      for (const [x, looks] of piles) looks.sort().forEach((look, level) => this.#mark(LOOKS[look], x, top + height - radius - 2 - level * rise, radius, null));
    });
  }

  /** @param {() => void} paint */
  #show(paint) {
    this.#paint = paint;
    if (!this.figure.view) return;
    const [width, height] = [this.#canvas.clientWidth, this.#canvas.clientHeight].map((it) => Math.round(it * devicePixelRatio));
    if (width !== this.#canvas.width || height !== this.#canvas.height) Object.assign(this.#canvas, { width, height });
    this.#pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.#pen.clearRect(0, 0, width, height);
    paint();
  }

  /** @param {Style} style @param {number} x @param {number} y @param {number} radius @param {number | null} towards */
  #mark({ ring, cross, colour: name, alpha = 1 }, x, y, radius, towards) {
    const pen = this.#pen;
    Object.assign(pen, { fillStyle: colour(name), strokeStyle: colour(name), lineWidth: radius * (cross ? 0.5 : 0.36), globalAlpha: alpha });
    pen.beginPath();
    if (towards !== null) for (const turn of [0, 2.3, -2.3, 0]) pen.lineTo(x + radius * Math.cos(towards + turn), y + radius * Math.sin(towards + turn));
    else if (!cross) pen.arc(x, y, ring ? radius * 0.82 : radius, 0, 2 * Math.PI);
    else {
      for (const side of [-0.75, 0.75]) {
        pen.moveTo(x - 0.75 * radius, y - side * radius);
        pen.lineTo(x + 0.75 * radius, y + side * radius);
      }
    }
    if (ring || cross) pen.stroke();
    else pen.fill();
  }
}

/** A setting's values, and where each puts a figure's cursor. @typedef {{figure: Figure, values: number[], places: number[]}} Axis */

/** @param {Figure} figure @param {Frames} frames @returns {Axis} */
export const framesAxis = (figure, { values, updates }) => ({ figure, values: values.map(fromWire), places: updates.map((it) => Object.values(it.cursors)[0]) });

/** The axis along which a setting is guessed, on the stage in focus. Null until its frames have come. @param {import("../page.js").Page} page @param {string} field @returns {Axis | null} */
export function axisOf({ figures, frames }, field) {
  const shown = all(".in-focus figure:not(.left-out):has(.handle.cursor)").map((box) => figures[box.dataset.figure]);
  const { values, updates } = frames.state[field] ?? {};
  const figure = shown.find(({ name }) => updates?.[0].cursors?.[name] !== undefined);
  if (figure) return { figure, values, places: updates.map((it) => it.cursors[figure.name]) };
  // Figure 11.3 is drawn from formulas, and has no frames.
  const unframed = shown.find(({ box }) => !box.querySelector("template[data-handle]"));
  const lambdas = Array.from({ length: 101 }, (_, step) => lambdaAt(step / 100));
  return unframed ? { figure: unframed, values: lambdas, places: lambdas.map(squash) } : null;
}

/** @param {Axis} axis @param {number | string} value */
export const placeOn = ({ values, places }, value) => places[nearest(values, fromWire(value))];
