import { fill } from "../dom.js";
import { pointHandle } from "../field-handles.js";
import { Figure } from "../figure.js";
import { lookUp } from "../lesson/forms.js";
import { drawPaths, pathCursor, sixPaths } from "../lesson/paths.js";
import { drawPlane } from "../lesson/plane.js";
import { sceneOf } from "../lesson/scene.js";
import { clamp, format, fromWire, mapValues, toWire } from "../numbers.js";
import { Store } from "../store.js";

const numbered = (name, values) => Object.fromEntries(values.map((value, index) => [name + (index + 1), format(value)]));

/** Each adds its handle, and returns the function that draws a view and gives the readout's slots. */
const MOVES = {
  dot(figure, view, fields, { forms, outlines }) {
    pointHandle({ view, fields }, figure, { x: "b1", y: "b2", label: "The task’s least-squares point", hint: "drag me" });
    return (state) => {
      const scene = sceneOf(state, forms, outlines);
      drawPlane(figure, scene);
      const { ols, coef, lam, budget } = scene;
      return { ...numbered("task-b", ols), ...numbered("task-beta", coef), "task-lam": format(lam), "task-t": format(budget) };
    };
  },

  lam(figure, view, _, { forms, outlines }) {
    drawPaths(figure, sixPaths(forms, outlines.matters));
    const moveCursor = pathCursor(figure, (lam) => view.set({ lam }), { label: "The task’s λ" });
    return ({ lam }) => {
      const { coef } = lookUp(forms.pieces, [], lam);
      moveCursor(lam, coef);
      return { ...numbered("task-beta", coef), "task-lam": format(lam) };
    };
  },
};

/** One of the main page's figures, with a view of its own, so that it leaves the page's figures and link alone. */
export function taskFigure(page, box, posed, onMove) {
  const figure = new Figure(box.querySelector("[data-figure]"), posed.figure);
  page.figures[figure.name] = figure;
  const start = mapValues(posed.view, fromWire);
  const fields = mapValues(posed.fields, (field) => ({ ...field, bounds: field.bounds.map(fromWire) }));
  const view = new Store(start);
  const draw = MOVES[box.dataset.move](figure, view, fields, posed);
  fill({ "task-penalty": posed.penalty, "task-rho": format(start.rho) }, box);
  view.watch(null, (state) => {
    fill(draw(state), box);
    onMove();
  });
  return {
    moved: () => mapValues(fields, (_, name) => toWire(view.state[name])),

    /** Go to a stored attempt, or else to the start. Returns whether it was one. */
    moveTo(attempt) {
      const values = mapValues(fields, (_, name) => fromWire(attempt?.[name]));
      const fits = Object.entries(values).every(([name, value]) => value === clamp(value, ...fields[name].bounds));
      view.set(fits ? values : start);
      return fits;
    },
  };
}
