import { colour, fill, showCases } from "../../js/dom.js";
import { clamp, format } from "../../js/numbers.js";
import { dot, residualSumOfSquares, tidy } from "./sums.js";

/** Figure 10.1. Python's matrix times the heights is the fitted line. @param {import("../../js/page.js").Page} page */
export function startLine({ settings, details, figures: { line: figure }, root }) {
  /** @type {{x: number[], fit: number[][], per_tilt: number[]}} */
  const { x, fit, per_tilt } = details("line");
  const heights = x.map((_, row) => `y${row + 1}`);
  const [across, up] = [figure.model("x_range"), figure.model("y_range")];
  /** @type {(coef: number[], places: number[]) => number[]} */
  const along = (coef, places) => places.map((place) => dot(coef, [1, place]));

  /** How much of x is as long, on the screen, as one unit of y. */
  function unitWidth() {
    if (!figure.view) return 1;
    const [[left, bottom], [right, top]] = [figure.toPixels(0, 0), figure.toPixels(1, 1)];
    return (bottom - top) / (right - left);
  }

  /** At the right-hand end, on the side of the line that is away from the other line. @param {number[]} coef @param {number} side */
  function placeOfName(coef, side) {
    const ends = along(coef, [across.end - 2.5, across.end]);
    const height = side > 0 ? Math.max(...ends) + 0.85 : Math.min(...ends) - 0.45;
    return { x: across.end, y: clamp(height, up.start + 0.7 + 0.35 * side, up.end - 0.7 + 0.35 * side), align: "right" };
  }

  function draw() {
    const { tilt } = settings.state;
    const y = heights.map((name) => settings.state[name]);
    const ols = fit.map((row) => tidy(dot(row, y)));
    const coef = ols.map((value, index) => tidy(value + tilt * per_tilt[index]));
    const [fitted, ends, width] = [along(coef, x), [across.start, across.end], unitWidth()];
    const [rss, least] = [fitted, along(ols, x)].map((values) => residualSumOfSquares(y, values));
    // Each square lies on the side of its residual that the line does not cross.
    const right = x.map((place, row) => place - (coef[1] < 0 ? -1 : 1) * (y[row] - fitted[row]) * width);
    const side = tilt < 0 ? -1 : 1;

    figure.draw("points", { x, y });
    figure.draw("ols", { x: ends, y: along(ols, ends) });
    figure.draw("tilted", tilt ? { x: ends, y: along(coef, ends) } : null);
    figure.draw("residuals", { x, y, fitted });
    figure.draw("squares", { left: x, right, y, fitted, colour: x.map(() => colour(tilt ? "muted" : "ols")) });
    figure.drawRows("labels", [
      { ...placeOfName(ols, tilt ? -side : 1), text: "least squares", colour: colour("ols-text") },
      ...(tilt ? [{ ...placeOfName(coef, side), text: "your line", colour: colour("ink") }] : []),
    ]);
    const title = `RSS = ${format(rss)}${tilt ? ` (the least is ${format(least)})` : ""}`;
    figure.drawRows("titles", [{ x: (ends[0] + ends[1]) / 2, text: title, colour: colour(tilt ? "ink" : "ols-text") }]);
    const slope = `${coef[1] < 0 ? "−" : "+"} ${format(Math.abs(coef[1]))}`;
    fill({ intercept: format(coef[0]), slope, line_rss: format(rss), line_excess: format(rss - least) }, root);
    showCases({ line: tilt ? "tilted" : "least" }, root);
  }
  settings.watch([...heights, "tilt"], draw);
  figure.onLayout(draw);
}
