import { colour } from "../../js/dom.js";
import { nameMarks, pixelOf } from "../../js/plane/labels.js";

/** @type {Record<string, string>} */
const SOLVER_TONES = { descent: "input-3", admm: "input-6" };

/** Name the marks of Figure 17.1 or 17.2. @param {import("../../js/figure.js").Figure} figure */
export function drawLabels(figure) {
  const last = (/** @type {string} */ source, columns = ["x", "y"]) => columns.map((column) => figure.data(source)[column].at(-1));
  const outwards = Math.sign(last("ols")[0]) * 0.7; // routes arrive from nearer the origin
  const marks = [
    { at: last("ols"), text: "least squares", colour: colour("ols-text"), up: 1, nudge: outwards, room: 15 },
    { at: last("solution"), text: "solution", colour: colour("ink"), up: -1 },
    { at: last("start"), text: "start", colour: colour(SOLVER_TONES[figure.name]), up: 1, room: 15 },
  ];
  const obstacles = [
    [...last("here"), 0.15],
    [...last("outside", ["text_x", "text_y"]), 2.5],
  ];
  figure.drawRows("labels", nameMarks(marks, obstacles.filter(([x]) => Number.isFinite(x)), pixelOf(figure)));
}
