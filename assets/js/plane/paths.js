// @ts-nocheck
import { colour } from "../dom.js";
import { Handle } from "../handle.js";
import { format, lambdaAt, squash } from "../numbers.js";
import { pixelOf, spread, subscript } from "./labels.js";

const inputColour = (index) => colour(`input-${index + 1}`);

/** The six inputs' paths, from the `path_forms` output. */
export function sixPaths({ places, table, entries }, matters) {
  return table.map((ys, index) => ({
    xs: places,
    ys,
    strong: matters[index],
    text: `x${subscript(index)} ${matters[index] ? "matters" : "useless"}`,
    entries: entries.filter(([input]) => input === index).map(([, lam]) => squash(lam)),
  }));
}

/** The dot's two paths are its trail, one coordinate at a time. */
export function dotPaths({ trail, hasCorners }) {
  return [0, 1].map((index) => ({
    xs: trail.map(({ at }) => at),
    ys: trail.map(({ coef }) => coef[index]),
    strong: true,
    text: `β${subscript(index)}`,
    entries: trail
      .filter(({ coef }, step) => hasCorners && coef[index] !== 0 && trail[step + 1]?.coef[index] === 0)
      .map(({ at }) => at),
  }));
}

/** Figure 11.3's lines. */
export function drawPaths(figure, paths) {
  const rows = paths.map((path, index) => ({ ...path, colour: inputColour(index) }));
  figure.drawRows("strong", rows.filter(({ strong }) => strong));
  figure.drawRows("weak", rows.filter(({ strong }) => !strong));
  figure.drawRows("entries", rows.flatMap((row) => row.entries.map((x) => ({ x, y: 0, colour: row.colour }))));
  figure.drawRows("labels", spread(rows.map((row) => ({ ...row, x: 0, y: row.ys[0] })), 15 * pixelOf(figure), 3.5));
}

/** Figure 11.3's cursor. Returns the function that moves it to λ, with the coefficients there. */
export function pathCursor(figure, setLambda, options = {}) {
  let place = 0;
  const handle = new Handle(figure, {
    label: "λ on the coefficient paths",
    kind: "cursor",
    hint: "drag λ",
    move: (x) => setLambda(lambdaAt(x)),
    nudge: (across, up) => setLambda(lambdaAt(place + (up - across) / 100)),
    ...options,
  });
  return (lam, coef) => {
    place = squash(lam);
    figure.draw("cursor", { x: [place] });
    figure.drawRows("here", coef.map((y, index) => ({ x: place, y, colour: inputColour(index) })));
    handle.place(place, 0, `λ = ${format(lam)}`);
  };
}
