import { all } from "../../js/dom.js";

/** @typedef {import("../../js/page.js").Page} Page */

export const READING = ["sheet", "header", "decimal", "separator", "encoding", "missing"];
const PAIR = ["first", "second"];
export const COLUMNS = ["response", "weights", "groups", "inputs", "categories", "gaps", "baseline", ...PAIR];
const OF_A_TABLE = ["upload", ...READING, ...COLUMNS];

/** @type {(values: Values, names: string[]) => Values} */
export const pick = (values, names) => Object.fromEntries(names.map((name) => [name, values[name]]));

/** @type {(page: Page, names: string[]) => Values} */
export const defaults = ({ fields }, names) => Object.fromEntries(names.map((name) => [name, fields[name].default]));

/**
 * Add to each change of the settings.
 * @param {Page} page @param {(changes: Values, changing: (name: string) => boolean) => Values} completed
 */
export function complete({ settings }, completed) {
  const next = settings.complete;
  settings.complete = (changes) => next(completed(changes, (name) => name in changes && changes[name] !== settings.state[name]));
}

/** Each table has choices of its own, which come back with it. Returns them, by the table's `data`. @param {Page} page */
export function keepChoices(page) {
  /** @type {Record<string, Values>} */
  const kept = {};
  page.settings.watch(null, (state) => (kept[state.data] = pick(state, OF_A_TABLE)));
  complete(page, (changes, changing) => {
    if (changing("data")) return { ...(kept[changes.data] ?? defaults(page, OF_A_TABLE)), ...changes };
    if (changing("sheet")) return { ...defaults(page, ["header", "decimal", ...COLUMNS]), ...changes };
    if (changing("separator")) return { ...defaults(page, COLUMNS), ...changes };
    return COLUMNS.some(changing) ? { ...defaults(page, PAIR), ...changes } : changes;
  });
  return kept;
}

/** Pressing "Elastic net" takes the mix that suits the response, unless a link or the visitor has given α. @param {Page} page */
export function suitMix(page) {
  const { settings, fields } = page;
  let given = false;
  settings.watch(["penalty", "auto_l1"], ({ penalty, auto_l1 }) => penalty === "enet" && (given = !auto_l1));
  complete(page, (changes, changing) => {
    const free = !given && !("l1" in changes) && settings.state.l1 === fields.l1.default;
    return free && changing("penalty") && changes.penalty === "enet" ? { auto_l1: true, ...changes } : changes;
  });
}

/** @param {Page} page */
export function wireTextBoxes({ settings }) {
  for (const box of /** @type {HTMLInputElement[]} */ (all("[data-text]"))) {
    const field = box.dataset.text;
    box.onchange = () => settings.set({ [field]: box.value.trim() || null });
    settings.watch([field], (state) => (box.value = state[field] ?? ""));
  }
}
