// @ts-nocheck
import { colour } from "../../js/dom.js";
import { lookUp, trace } from "../../js/plane/forms.js";
import { pixelOf, spread, subscript } from "../../js/plane/labels.js";

const EXTENT = 3.4;
const NAMES = { subset: "subset", ridge: "ridge", lasso: "lasso", enet: "elastic net" };

const shownRules = (penalty) => Object.keys(NAMES).filter((rule) => rule !== "enet" || penalty === "enet");

/** A rule's graph, with a gap where it jumps. */
function graph(cells, lam) {
  const samples = trace((estimate) => lookUp(cells, [estimate], lam), -EXTENT, EXTENT, 2);
  const points = samples.flatMap(({ at, coef: [y] }, index) => {
    const before = samples[index - 1];
    const jumps = before && at - before.at < 1e-6 && Math.abs(y - before.coef[0]) > 1e-3;
    return jumps ? [[NaN, NaN], [at, y]] : [[at, y]];
  });
  return { xs: points.map(([x]) => x), ys: points.map(([, y]) => y) };
}

/** Figure 11.4's lines, from the `rule_forms` output. */
export function drawRules(figure, forms, penalty, lam, pixel = pixelOf(figure)) {
  const rows = shownRules(penalty).map((rule) => ({ rule, colour: colour(rule), ...graph(forms[rule], lam) }));
  figure.drawRows("rules", rows.filter(({ rule }) => rule !== penalty));
  figure.drawRows("chosen", rows.filter(({ rule }) => rule === penalty));
  const labels = rows.map((row) => ({ ...row, x: EXTENT, y: row.ys.at(-1), text: NAMES[row.rule] }));
  figure.drawRows("labels", spread(labels, 15 * pixel, EXTENT - 4 * pixel));
}

/** Mark the dot's coordinates and what each rule makes of them, and return those estimates by rule. */
export function drawEstimates(figure, forms, penalty, lam, ols) {
  const estimates = shownRules(penalty).map((rule) => [rule, ols.map((b) => lookUp(forms[rule], [b], lam).coef[0])]);
  const marks = estimates.flatMap(([rule, ys]) => ys.map((y, index) => ({ x: ols[index], y, colour: colour(rule) })));
  figure.draw("guides", { x: ols });
  figure.draw("ols", { x: ols, y: ols });
  figure.draw("names", { x: ols, y: ols, text: ols.map((_, index) => `b${subscript(index)}`) });
  figure.drawRows("estimates", marks);
  return Object.fromEntries(estimates);
}
