// @ts-nocheck
import { clamp } from "../numbers.js";

/** Move labels that would overlap apart, in order, keeping the group centred where it was. */
export function spread(labels, gap) {
  const sorted = [...labels].sort((first, second) => first.y - second.y);
  for (let round = 0; round < 30; round++) {
    for (let index = 1; index < sorted.length; index++) {
      const overlap = Math.max(gap - (sorted[index].y - sorted[index - 1].y), 0);
      sorted[index - 1].y -= overlap / 2;
      sorted[index].y += overlap / 2;
    }
  }
  return labels;
}

export const subscript = (index) => "₁₂₃₄₅₆"[index];

const EXTENT = 3.4;
const RISES = [0.46, -0.46, 0.82, -0.82, 1.2, -1.2];
const LETTER = 0.17; // a generous width, in the plane's units

/**
 * Names for marks in the plane of two coefficients, each at the nearest height where it covers no mark or other name.
 * A mark is its place `at`, its `text` and `colour`, whether to try `up` (1) or down first, and any `nudge` sideways.
 * `obstacles` are further [x, y, half-width] to keep clear of.
 */
export function nameMarks(marks, obstacles = []) {
  const taken = [...marks.map(({ at }) => [...at, 0.15]), ...obstacles];
  return marks.map(({ at: [markX, markY], text, colour, up, nudge = 0 }) => {
    const half = (text.length * LETTER) / 2;
    const x = clamp(markX + nudge * half, half - EXTENT, EXTENT - half);
    const clear = (y) => taken.every(([a, b, room]) => Math.abs(a - x) > half + room || Math.abs(b - y) > 0.33);
    const y = RISES.map((rise) => markY + up * rise).find((y) => Math.abs(y) < 3.25 && clear(y)) ?? markY + up * RISES[0];
    taken.push([x, y, half]);
    return { x, y, text, colour, align: "center" };
  });
}
