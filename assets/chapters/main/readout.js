// @ts-nocheck
import { fill, showCases } from "../../js/dom.js";
import { format, toWire } from "../../js/numbers.js";
import { subscript } from "../../js/plane/labels.js";

/** Which of the stage's sentences is true of the geometry. */
function outcome({ ols, coef, lam, hasCorners }, settings) {
  const zeros = coef.filter((value) => value === 0).length;
  if (ols.every((value) => value === 0)) return "origin";
  if (lam === 0) return settings.t === null ? "free" : "inside";
  if (zeros === 2) return hasCorners ? "all-zero" : "ridge-end";
  if (zeros === 1) return hasCorners ? "corner" : "passing";
  return hasCorners ? "side" : "round";
}

/** The live sentence and the numbers beside Figure 11.2. */
export function showReadout(readout, geometry, settings) {
  const { ols, coef, lam, budget, other } = geometry;
  const zero = coef.indexOf(0);
  Object.assign(readout.dataset, { ols: ols.join(), coef: coef.join(), lambda: lam, budget });
  showCases({ outcome: outcome(geometry, settings) }, readout);
  const slots = { lam: format(lam), budget: format(budget), zero: `β${subscript(Math.max(zero, 0))}` };
  ols.forEach((value, index) => {
    slots[`ols${index + 1}`] = format(value);
    slots[`coef${index + 1}`] = format(coef[index]);
    if (other) slots[`other${index + 1}`] = format(other.coef[index]);
  });
  fill({ ...slots, other: other?.name }, readout);
}

/** The coefficients under Figure 11.3's cursor. */
export function showCoefficients(stage, coef, lam) {
  const slots = Object.fromEntries(coef.map((value, index) => [`path${index + 1}`, format(value, 3)]));
  fill({ ...slots, lam: format(lam), kept: String(coef.filter((value) => value !== 0).length) }, stage);
}

export function showEstimates(stage, estimates, ols, lam) {
  const slots = Object.entries({ ...estimates, ols }).flatMap(([rule, values]) =>
    values.map((value, index) => [`${rule}${index + 1}`, format(value)]),
  );
  fill({ ...Object.fromEntries(slots), lam: format(lam) }, stage);
}

/** The script under "In code": scikit-learn has a class for each end of the lasso share, and none that takes λ = 0 or ∞. */
export function showScript(stage, { penalty, l1 }, lam) {
  const byShare = penalty !== "enet" ? penalty : l1 === 0 ? "ridge" : "enet";
  showCases({ model: lam === 0 ? "ols" : lam > 1e100 ? "nothing" : byShare }, stage);
  fill({ lam: String(toWire(Number(lam.toPrecision(12)))), l1: String(l1) }, stage);
}
