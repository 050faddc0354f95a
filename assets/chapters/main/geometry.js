import { all, fill, showCases } from "../../js/dom.js";
import { pointHandle } from "../../js/field-handles.js";
import { format } from "../../js/numbers.js";
import { subscript } from "../../js/plane/labels.js";
import { drawPlane } from "../../js/plane/plane.js";
import { drawBowl } from "./bowl.js";
import { wireCamera } from "./camera.js";
import { CAMERA } from "./solution.js";

/** @typedef {import("./solution.js").Geometry} Geometry */

/** Which of the stage's sentences is true of the geometry. @param {Geometry} geometry @param {Values} settings */
function outcome({ ols, coef, lam, hasCorners }, settings) {
  const zeros = coef.filter((/** @type {number} */ value) => value === 0).length;
  if (ols.every((value) => value === 0)) return "origin";
  if (lam === 0) return settings.t === null ? "free" : "inside";
  if (zeros === 2) return hasCorners ? "all-zero" : "ridge-end";
  if (zeros === 1) return hasCorners ? "corner" : "passing";
  return hasCorners ? "side" : "round";
}

/** The live sentence and the numbers beside Figure 11.2. @param {HTMLElement} readout @param {Geometry} geometry @param {Values} settings */
function showReadout(readout, geometry, settings) {
  const { ols, coef, lam, budget, other } = geometry;
  Object.assign(readout.dataset, { ols: ols.join(), coef: coef.join(), lambda: lam, budget });
  showCases({ outcome: outcome(geometry, settings) }, readout);
  /** @type {Record<string, string>} */
  const slots = { lam: format(lam), budget: format(budget), zero: `β${subscript(Math.max(coef.indexOf(0), 0))}`, other: other?.name };
  ols.forEach((value, index) => {
    slots[`ols${index + 1}`] = format(value);
    slots[`coef${index + 1}`] = format(coef[index]);
    if (other) slots[`other${index + 1}`] = format(other.coef[index]);
  });
  fill(slots, readout);
}

/** Figures 11.1 and 11.2. @type {import("./solution.js").StartStage} */
export function startGeometry(page, stage, onSolution) {
  const { settings, figures } = page;
  const [readout] = all("[data-testid=solution]", stage);
  /** @type {Geometry} */
  let shown;
  settings.watch(CAMERA, (state, changed) => {
    if (shown && changed.every((field) => CAMERA.includes(field))) drawBowl(figures.bowl, shown, state);
  });
  onSolution((geometry) => {
    if (geometry === shown) return;
    shown = geometry;
    showReadout(readout, geometry, settings.state);
    drawPlane(figures.plane, geometry);
    drawBowl(figures.bowl, geometry, settings.state);
  });
  const dot = pointHandle(page, figures.plane, { x: "b1", y: "b2", label: "Least-squares point", hint: "drag me" });
  dot.element.dataset.testid = "ols-handle";
  wireCamera(page, figures.bowl);
}
