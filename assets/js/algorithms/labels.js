import { colour } from "../dom.js";
import { clamp } from "../numbers.js";

export const SOLVER_TONES = { descent: "input-3", admm: "input-6" };
const PLACES = [0.42, -0.42, 0.8, -0.8, 1.2, -1.2];
const LETTER = 0.17; // a generous width, in the plane's units

/** Name the marks of Figure 5.1 or 5.2, each at the nearest height where it covers no other mark or name. */
export function drawLabels(figure) {
  const last = (source) => ["x", "y"].map((axis) => figure.data(source)[axis].at(-1));
  const tone = SOLVER_TONES[figure.name];
  const marks = [["ols", "least squares", "ols-text", 1], ["solution", "solution", "ink", -1], ["start", "start", tone, 1]];
  const taken = ["ols", "solution", "start", "here"].map((source) => [...last(source), 0.15]);
  const rows = marks.map(([source, text, shade, up]) => {
    const [markX, markY] = last(source);
    const half = (text.length * LETTER) / 2;
    const outwards = source === "ols" ? Math.sign(markX) * 0.7 * half : 0; // routes arrive from nearer the origin
    const x = clamp(markX + outwards, half - 3.4, 3.4 - half);
    const free = (y) => Math.abs(y) < 3.25 && taken.every(([a, b, room]) => Math.abs(a - x) > half + room || Math.abs(b - y) > 0.33);
    const y = PLACES.map((rise) => markY + up * rise).find(free) ?? markY + up * PLACES[0];
    taken.push([x, y, half]);
    return { x, y, text, colour: colour(shade) };
  });
  figure.drawRows("labels", rows);
}
