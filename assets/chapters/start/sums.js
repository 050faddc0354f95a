import { snap } from "../../js/numbers.js";

/** @type {(first: number[], second: number[]) => number} */
export const dot = (first, second) => first.reduce((sum, value, index) => sum + value * second[index], 0);

/** Without rounding error, so that points on a line give exactly 0. @type {(value: number) => number} */
export const tidy = (value) => snap(value, 1e-9);

/** @param {number[]} y @param {number[]} fitted */
export function residualSumOfSquares(y, fitted) {
  const residuals = y.map((value, row) => value - fitted[row]);
  return tidy(dot(residuals, residuals));
}
