import { colour, fill, showCases } from "../../js/dom.js";
import { clamp, format } from "../../js/numbers.js";
import { dot, residualSumOfSquares } from "./sums.js";

/** @typedef {{X: number[][], y: number[], intercept: number, ols: number[], least_rss: number, contour: number[][], limits: number[]}} Sample */

const GAP = 0.5; // between the plane and the rows, in the plane's units
const NEAR = 1.02; // times the least RSS

/** Figure 10.2: the model's fitted values, its RSS, and the ellipse of models with the same RSS. @param {import("../../js/page.js").Page} page */
export function startPlane({ settings, updates, details, figures: { plane: figure }, root }) {
  /** @type {Sample} */
  const { limits: [left, right, bottom, top] } = details("plane");
  const [across, heights] = [figure.model("x_range"), figure.model("right_range")];
  const pixels = (/** @type {number} */ count) => (count * figure.magnification * (top - bottom)) / (figure.view?.area.height ?? 400);

  /** A name above or below its mark, and inside the plane. @param {number[]} point @param {number} side @param {string} text @param {string} tone */
  function label([x, y], side, text, tone) {
    const [half, rise] = [pixels(3.4 * text.length + 2), pixels(24)];
    const height = y + side * rise > top - rise / 3 || y + side * rise < bottom + rise / 3 ? y - side * rise : y + side * rise;
    return [{ x: clamp(x, left + half, right - half), y: clamp(height, bottom + rise, top - rise / 3), text, colour: colour(tone), align: "center" }];
  }

  /** A fitted value beyond the axis is an arrowhead at its end. @param {number[]} y @param {number[]} fitted */
  function drawRows(y, fitted) {
    const step = (across.end - right - GAP) / y.length;
    const [low, high] = [heights.start + 0.4, heights.end - 0.4];
    const size = clamp((0.8 * step) / pixels(1), 5, 10) * figure.magnification;
    const marker = (/** @type {number} */ value) => (value > high ? "triangle" : value < low ? "inverted_triangle" : "diamond");
    const x = y.map((_, row) => right + GAP + (row + 0.4) * step);
    const mark = { size: y.map(() => size), fitted_size: y.map(() => 1.4 * size), marker: fitted.map(marker) };
    figure.draw("rows", { x, y, fitted: fitted.map((value) => clamp(value, low, high)), ...mark });
  }

  function draw() {
    /** @type {Sample} */
    const { X, y, intercept, ols, least_rss, contour } = details("plane");
    const coef = [settings.state.beta1, settings.state.beta2];
    const fitted = X.map((row) => intercept + dot(row, coef));
    const rss = residualSumOfSquares(y, fitted);
    const radius = Math.sqrt(Math.max(rss - least_rss, 0));
    const [xs, ys] = contour.map((values, axis) => values.map((value) => ols[axis] + radius * value));
    const truth = ["x", "y"].map((axis) => figure.data("truth")[axis][0]);
    const [middles, side] = [[(left + right) / 2, (right + GAP + across.end) / 2], truth[1] > ols[1] ? 1 : -1];

    figure.draw("model", { x: [coef[0]], y: [coef[1]] });
    figure.draw("ellipse", { x: xs, y: ys });
    figure.drawRows("ols_label", label(ols, -side, "least squares", "ols-text"));
    figure.drawRows("truth_label", label(truth, side, "truth", "ink"));
    figure.drawRows("model_label", rss < NEAR * least_rss ? [] : label(coef, coef[1] < ols[1] ? -1.2 : 1.2, "your model", "ink"));
    drawRows(y, fitted);
    figure.draw("titles", { x: middles, text: [`RSS = ${format(rss, 1)}`, "● y   ◇ fitted"], colour: [colour("ink"), colour("muted")] });
    figure.draw("axis_names", { x: middles, text: ["β₁ (light)", "the 12 plants"] });
    const [term1, term2] = coef.map((value) => `${value < 0 ? "−" : "+"} ${format(Math.abs(value))}`);
    fill({ mean: format(intercept), term1, term2, plane_rss: format(rss, 1) }, root);
    showCases({ model: rss < NEAR * least_rss ? "near" : "far" }, root);
  }

  settings.watch(["beta1", "beta2"], draw);
  updates.watch(["plane"], draw);
  figure.onLayout(() => {
    const { width, height } = figure.view.area;
    across.end = left + ((top - bottom) * width) / height; // so that the plane is square, and its circles round
    draw();
  });
}
