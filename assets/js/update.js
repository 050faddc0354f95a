import { all, fill, fillTable, showCases } from "./dom.js";
import { format, fromWire, mapValues, nearest, significant } from "./numbers.js";

/** @typedef {import("./page.js").Page} Page */

/** JSON has no NaN. @type {(column: any[]) => any[]} */
const withGaps = (column) => column.map((value) => (Array.isArray(value) ? withGaps(value) : (value ?? NaN)));

/** @param {Listing} listing @param {Update["listed"][string]} listed */
function listedTable({ head, names, classes, places }, { rows, values }) {
  /** @type {(value: number) => Cell} */
  const cell = (value) => (value === null ? "" : value === 0 ? ["0", "zero"] : places ? format(value, places) : significant(value));
  /** @type {(row: number) => Cell} */
  const name = (row) => [names[row], classes[row] ?? ""];
  return { head, rows: values.map((numbers, place) => [name(rows?.[place] ?? place), ...numbers.map(cell)]) };
}

/** Copy an update into the page. @param {Page} page @param {Update} update @param {Update} [whole] of which it is a frame */
export function showUpdate({ figures, root }, update, whole = update) {
  /** @type {<T>(entries: Record<string, T>, act: (figure: Page["figures"][string], name: string, value: T) => void) => void} */
  const each = (entries, act) => {
    for (const [key, value] of Object.entries(entries ?? {})) {
      const [figure, name] = key.split("/");
      act(figures[figure], name, value);
    }
  };
  each(update.models, (figure, name, properties) => figure.model(name).setv(properties));
  each(update.ticks, (figure, name, labels) => {
    const axis = figure.model(name);
    axis.ticker.ticks = labels.map(([at]) => at);
    axis.major_label_overrides = new Map(labels);
  });
  each(update.sources, (figure, name, columns) => figure.draw(name, { ...figure.data(name), ...mapValues(columns, withGaps) }));
  each(update.cursors, (figure, _, x) => figure.draw("cursor", { x: [x] }));
  if (update.text) fill(update.text, root);
  if (update.cases) showCases(update.cases, root);
  const listed = mapValues(update.listed ?? {}, (numbers, name) => listedTable(whole.listings[name], numbers));
  for (const [name, content] of Object.entries({ ...update.tables, ...listed })) {
    for (const table of all(`[data-table="${name}"]`, root)) fillTable(table, content);
  }
}

/** Show each update as it arrives, and the right frame as a setting that has frames moves. @param {Page} page */
export function showUpdates(page) {
  const { settings, updates, frames, derived } = page;
  /** @type {Record<string, Update>} */
  const wholes = {};
  /** @param {string} field @param {Frames} ofField */
  const showFrame = (field, ofField) => {
    const index = settings.state[field] === null ? ofField.start : nearest(ofField.values, settings.state[field]);
    if (index === ofField.index) return;
    showUpdate(page, ofField.updates[index], wholes[field]);
    frames.set({ [field]: { ...ofField, index } });
    derived.set({ [field]: ofField.values[index] });
  };
  updates.watch(null, (latest, changed) => {
    for (const update of changed.map((name) => latest[name]).filter(Boolean)) {
      showUpdate(page, update);
      for (const [field, ofField] of Object.entries(update.frames ?? {})) {
        wholes[field] = update;
        showFrame(field, { ...ofField, values: ofField.values.map(fromWire) });
      }
    }
  });
  settings.watch(null, (_, changed) => {
    for (const field of changed) if (frames.state[field]) showFrame(field, frames.state[field]);
  });
}

/**
 * The stages that show an output: those that its last update wrote in, and those whose scripts draw from its details.
 * @param {Page} page @param {string} output @param {Update} [update]
 */
export function stagesOf({ updates, root }, output, update = updates.state[output] ?? {}) {
  const withFrames = [update, ...Object.values(update.frames ?? {}).map((it) => it.updates[it.start])];
  const selectors = withFrames.flatMap(({ sources, text, tables, listed }) => [
    ...Object.keys(sources ?? {}).map((key) => `[data-figure="${key.split("/")[0]}"]`),
    ...Object.keys(text ?? {}).map((slot) => `[data-slot="${slot}"]`),
    ...Object.keys({ ...tables, ...listed }).map((table) => `[data-table="${table}"]`),
  ]);
  const written = all([`[data-outputs~="${output}"]`, ...selectors].join(), root);
  return [...new Set(written.map((it) => /** @type {HTMLElement} */ (it.closest(".stage, [data-outputs]") ?? it)))];
}
