// @ts-nocheck
import { fill } from "../../js/dom.js";
import { cursorHandle, pointHandle } from "../../js/field-handles.js";
import { Figure } from "../../js/figure.js";
import { lookUp } from "../../js/plane/forms.js";
import { drawPaths, pathCursor, sixPaths } from "../../js/plane/paths.js";
import { drawPlane } from "../../js/plane/plane.js";
import { geometryOf } from "../../js/plane/geometry.js";
import { clamp, format, fromWire, mapValues, toWire } from "../../js/numbers.js";
import { Store } from "../../js/store.js";
import { showUpdates } from "../../js/update.js";
import { drawEstimates, drawRules } from "../main/rules.js";

const numbered = (name, values) => Object.fromEntries(values.map((value, index) => [name + (index + 1), format(value)]));

/** Each adds its handle, and returns the function that draws settings and gives the readout's slots. */
const MOVES = {
  dot(figure, settings, fields, { forms, outlines }) {
    pointHandle({ settings, fields }, figure, { x: "b1", y: "b2", label: "The task’s least-squares point", hint: "drag me" });
    return (state) => {
      const geometry = geometryOf(state, forms, outlines);
      drawPlane(figure, geometry);
      const { ols, coef, lam, budget } = geometry;
      return { ...numbered("task-b", ols), ...numbered("task-beta", coef), "task-lam": format(lam), "task-t": format(budget) };
    };
  },

  lam(figure, settings, _, { forms, outlines }) {
    const ofPenalty = forms[settings.state.penalty];
    drawPaths(figure, sixPaths(ofPenalty, outlines.matters));
    const moveCursor = pathCursor(figure, (lam) => settings.set({ lam }), { label: "The task’s λ" });
    return ({ lam }) => {
      const { coef } = lookUp(ofPenalty.pieces, [], lam);
      moveCursor(lam, coef);
      return { ...numbered("task-beta", coef), "task-lam": format(lam) };
    };
  },

  estimate(figure, settings, fields, { forms }) {
    pointHandle({ settings, fields }, figure, { x: "b1", y: "b1", label: "The task’s least-squares estimate", hint: "drag me" });
    return ({ penalty, lam, b1 }) => {
      drawRules(figure, forms, penalty, lam);
      const estimates = Object.entries(drawEstimates(figure, forms, penalty, lam, [b1]));
      return { ...Object.fromEntries(estimates.map(([rule, [value]]) => [`task-${rule}`, format(value)])), "task-b1": format(b1), "task-lam": format(lam) };
    };
  },

  cv(figure, settings, _, { update }) {
    const stores = { settings, updates: new Store({ update }), frames: new Store({}), derived: new Store({}) };
    showUpdates({ ...stores, figures: { validation: figure }, root: figure.box.parentElement });
    cursorHandle(stores, figure, { field: "lam", name: "validation", kind: "cursor", label: "The task’s λ", hint: "drag λ" });
    return () => ({});
  },
};

/** One of the chapters' figures, with settings of its own, so that it leaves the page's figures and link alone. */
export function taskFigure(page, box, posed, onMove) {
  const figure = new Figure(box.querySelector("[data-figure]"), page.description.taskFigures[box.dataset.move]);
  page.figures[figure.name] = figure;
  const start = mapValues(posed.settings, fromWire);
  const fields = mapValues(posed.fields, (field) => ({ ...field, bounds: field.bounds.map(fromWire) }));
  const settings = new Store(start);
  const draw = MOVES[box.dataset.move](figure, settings, fields, posed);
  fill({ "task-penalty": posed.penalty, "task-rho": format(start.rho ?? 0) }, box);
  settings.watch(null, (state) => {
    fill(draw(state), box);
    onMove();
  });
  return {
    figure,
    settings,
    posed,
    moved: () => mapValues(fields, (_, name) => toWire(settings.state[name])),

    /** Go to a stored attempt, or else to the start. Returns whether it was one. */
    moveTo(attempt) {
      const values = mapValues(fields, (_, name) => fromWire(attempt?.[name]));
      const fits = Object.entries(values).every(([name, value]) => value === clamp(value, ...fields[name].bounds));
      settings.set(fits ? values : start);
      return fits;
    },
  };
}
