// @ts-nocheck
import { all } from "./dom.js";
import { Handle } from "./handle.js";
import { clamp, format, nearest, snap } from "./numbers.js";

const STEPS_PER_KEY = 5;

/** A handle whose x and y are each a field's name or a fixed number. */
export function pointHandle({ settings, fields }, figure, { x, y, ...look }) {
  const axes = [x, y];
  const names = axes.filter((axis) => typeof axis === "string");
  const set = (value) => {
    const within = (name) => clamp(snap(value(name), fields[name].step), ...fields[name].bounds);
    settings.set(Object.fromEntries(names.map((name) => [name, within(name)])));
  };
  const handle = new Handle(figure, {
    ...look,
    move: (...point) => set((name) => point[axes.indexOf(name)]),
    nudge: (...steps) => {
      const stepsOf = (name) => (names.length === 1 ? steps[0] + steps[1] : steps[axes.indexOf(name)]);
      set((name) => settings.state[name] + stepsOf(name) * STEPS_PER_KEY * fields[name].step);
    },
  });
  const [low, high] = fields[names[0]].bounds;
  handle.element.setAttribute("aria-valuemin", low);
  handle.element.setAttribute("aria-valuemax", high);
  settings.watch(names, (state) => {
    handle.place(...axes.map((axis) => state[axis] ?? axis), names.map((name) => format(state[name])).join(", "));
    handle.element.setAttribute("aria-valuenow", state[names[0]]);
  });
  return handle;
}

/** A cursor that picks the frame which puts it nearest to the pointer. `name` is the figure's in the frames. */
export function cursorHandle({ settings, frames }, figure, { field, name = figure.name, ...look }) {
  const places = () => frames.state[field].updates.map((frame) => frame.cursors[name]);
  const pick = (index) => settings.set({ [field]: frames.state[field].values[clamp(index, 0, places().length - 1)] });
  const handle = new Handle(figure, {
    ...look,
    move: (x) => pick(nearest(places(), x)),
    nudge: (across, up) => {
      const [first, last] = [places()[0], places().at(-1)].map((x) => figure.toPixels(x, 0)[0]);
      pick(frames.state[field].index + (across + up) * (last < first ? -1 : 1));
    },
  });
  frames.watch([field], ({ [field]: ofField }) => {
    if (ofField) handle.place(places()[ofField.index], 0, format(ofField.values[ofField.index], 3));
  });
}

/** Make the handles that a stage's template declares. */
export function addHandles(page) {
  for (const declaration of all("template[data-handle]", page.root)) {
    const options = JSON.parse(declaration.dataset.handle);
    const figure = page.figures[declaration.closest("[data-figure]").dataset.figure];
    (options.kind === "cursor" ? cursorHandle : pointHandle)(page, figure, options);
  }
}
