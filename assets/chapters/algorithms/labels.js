// @ts-nocheck
import { colour } from "../../js/dom.js";
import { nameMarks } from "../../js/plane/labels.js";

export const SOLVER_TONES = { descent: "input-3", admm: "input-6" };

/** Name the marks of Figure 17.1 or 17.2. */
export function drawLabels(figure) {
  const last = (source) => ["x", "y"].map((axis) => figure.data(source)[axis].at(-1));
  const outwards = Math.sign(last("ols")[0]) * 0.7; // routes arrive from nearer the origin
  const marks = [
    { at: last("ols"), text: "least squares", colour: colour("ols-text"), up: 1, nudge: outwards },
    { at: last("solution"), text: "solution", colour: colour("ink"), up: -1 },
    { at: last("start"), text: "start", colour: colour(SOLVER_TONES[figure.name]), up: 1 },
  ];
  figure.drawRows("labels", nameMarks(marks, [[...last("here"), 0.15]]));
}
