import { mapValues } from "../../js/numbers.js";

/**
 * One run of a solver; see `Steps` in app/chapters/algorithms/routes.py.
 * @typedef {Record<"fixed" | "so_far" | "current", Record<string, Columns>> & {count: number, text: Columns, cases: Columns}} Steps
 */

/** @type {(sources: Record<string, Columns>, first: number, last: number) => Record<string, Columns>} */
const rows = (sources, first, last) => mapValues(sources, (columns) => mapValues(columns, (column) => column.slice(first, last + 1)));

/** Look up each step in the run's columns. With no step chosen, the last shows. @param {Steps} run @returns {Frames} */
export function framesOf({ count, fixed, so_far, current, text, cases }) {
  const values = [...Array(count).keys()];
  const updates = values.map((step) => ({
    sources: { ...fixed, ...rows(so_far, 0, step), ...rows(current, step, step) },
    text: mapValues(text, (column) => column[step]),
    cases: mapValues(cases, (column) => column[step]),
  }));
  return { values, updates, start: count - 1 };
}
