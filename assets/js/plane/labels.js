import { clamp } from "../numbers.js";

/** @typedef {import("../figure.js").Figure} Figure */

const EXTENT = 3.4;
// In pixels, at the usual size of type.
const [LETTER, LINE, MARK] = [6.8, 16, 10];
const USUAL_PIXEL = 0.02; // in the plane's units

/** The height of one pixel of type, in a figure's units. @param {Figure} figure */
export const pixelOf = (figure) => (figure.view ? figure.magnification / Math.abs(figure.toPixels(0, 1)[1] - figure.toPixels(0, 0)[1]) : USUAL_PIXEL);

/** Move labels that would overlap apart, in order, keeping them near their places and within ±`limit`. @template {{y: number}} Label @param {Label[]} labels @param {number} gap */
export function spread(labels, gap, limit = Infinity) {
  const sorted = [...labels].sort((first, second) => first.y - second.y);
  for (let round = 0; round < 30; round++) {
    for (let index = 1; index < sorted.length; index++) {
      const overlap = Math.max(gap - (sorted[index].y - sorted[index - 1].y), 0);
      sorted[index - 1].y -= overlap / 2;
      sorted[index].y += overlap / 2;
    }
  }
  sorted.forEach((label, index) => (label.y = clamp(label.y, index * gap - limit, limit - (sorted.length - 1 - index) * gap)));
  return labels;
}

export const subscript = (/** @type {number} */ index) => "₁₂₃₄₅₆"[index];

/**
 * Names for marks in the plane of two coefficients. Each touches its own mark, on the side where it covers least.
 * A mark prefers the side that `up` (1 or −1) and `nudge` (sideways) point to. `obstacles` are further [x, y, half-width].
 * @param {{at: number[], text: string, colour: string, up: number, nudge?: number, room?: number}[]} marks `room` is a radius in pixels
 * @param {number[][]} obstacles
 */
export function nameMarks(marks, obstacles = [], pixel = USUAL_PIXEL) {
  const taken = [...marks.map(({ at }) => [at[0], at[1], MARK * pixel]), ...obstacles];
  const halfLine = (LINE * pixel) / 2;
  return marks.map(({ at: [markX, markY], text, colour, up, nudge = 0, room = MARK }) => {
    const half = (text.length * LETTER * pixel) / 2;
    const places = [up, 0, -up].flatMap((rise) =>
      (rise === 0 ? [-1, 1] : [0, -0.75, 0.75, -1, 1]).map((side) => {
        const [x, y] = [markX + side * (half + room * pixel * (rise === 0 ? 1 : 0.4)), markY + rise * (halfLine + room * pixel)];
        const covered = taken.map(([a, b, width]) => Math.max(half + width - Math.abs(a - x), 0) * Math.max(2 * halfLine - Math.abs(b - y), 0));
        const outside = Math.max(Math.abs(x) + half - EXTENT, 0) + Math.max(Math.abs(y) + halfLine - EXTENT, 0);
        const unwanted = Math.abs(rise - up) + Math.abs(side - clamp(nudge, -1, 1));
        return { x, y, cost: 1e3 * outside + (100 * covered.reduce((sum, area) => sum + area)) / halfLine + unwanted };
      }),
    );
    const { x, y } = places.reduce((best, place) => (place.cost < best.cost ? place : best));
    taken.push([x, y, half]);
    return { x, y, text, colour, align: "center" };
  });
}
