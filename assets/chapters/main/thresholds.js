import { fill } from "../../js/dom.js";
import { pointHandle } from "../../js/field-handles.js";
import { format } from "../../js/numbers.js";
import { pixelOf } from "../../js/plane/labels.js";
import { hold } from "./holding.js";
import { drawEstimates, drawRules } from "./rules.js";
import { whenChanged } from "./solution.js";

/** @param {HTMLElement} stage @param {Record<string, number[]>} estimates by rule @param {number} lam */
function showEstimates(stage, estimates, lam) {
  const slots = Object.entries(estimates).flatMap(([rule, values]) => values.map((value, index) => [`${rule}${index + 1}`, format(value)]));
  fill({ ...Object.fromEntries(slots), lam: format(lam) }, stage);
}

/** Figure 11.4. @type {import("./solution.js").StartStage} */
export function startThresholds(page, stage, onSolution) {
  const { settings, figures, details } = page;
  const rules = whenChanged((forms, penalty, lam, pixel) => drawRules(figures.rules, forms, penalty, lam, pixel));
  onSolution(({ lam, ols }) => {
    const [forms, { penalty }] = [details("rule_forms"), settings.state];
    if (!forms) return;
    rules(forms, penalty, lam, pixelOf(figures.rules));
    showEstimates(stage, { ...drawEstimates(figures.rules, forms, penalty, lam, ols), ols }, lam);
  });
  // The rules belong to one λ, so they must stand still while a point moves along them.
  const holdLambda = (/** @type {Partial<KeyboardEvent>} */ event) => (event.key?.startsWith("Arrow") ?? true) && hold(page, "lam");
  for (const [field, name] of [["b1", "b₁"], ["b2", "b₂"]]) {
    const handle = pointHandle(page, figures.rules, { x: field, y: field, label: `Least-squares estimate ${name}` });
    for (const gesture of ["pointerdown", "keydown"]) handle.element.addEventListener(gesture, holdLambda, true);
  }
}
