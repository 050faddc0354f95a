import { all, element, fill, showCases } from "../../js/dom.js";

/** @typedef {import("./preview.js").OfferedColumn & {position: number}} Column */

const MOST_SHOWN = 150;
const ROLES = ["response", "weights", "groups"];

/** "1-3,7" as the set of 1, 2, 3 and 7. @param {string | null} ranges @param {number} count */
function toPositions(ranges, count) {
  /** @type {Set<number>} */
  const positions = new Set();
  for (const range of (ranges ?? "").split(",").filter(Boolean)) {
    const [first, last = first] = range.split("-").map(Number);
    for (let position = first; position <= Math.min(last, count); position++) positions.add(position);
  }
  return positions;
}

/** @param {Set<number>} positions */
function toRanges(positions) {
  const sorted = [...positions].sort((first, second) => first - second);
  const [firsts, lasts] = [-1, 1].map((step) => sorted.filter((position) => !positions.has(position + step)));
  return firsts.map((first, index) => (first === lasts[index] ? first : `${first}-${lasts[index]}`)).join();
}

/** @type {(names: string[]) => HTMLOptionElement[]} */
export const optionsFor = (names) => names.map((name, index) => new Option(name, String(index + 1)));

/** The menus for the response, the weights and the groups, and the list of inputs to tick. @param {import("../../js/page.js").Page} page */
export function chooseColumns({ settings, updates, details }) {
  const menus = ROLES.map((id) => /** @type {HTMLSelectElement} */ (document.getElementById(id)));
  const list = document.getElementById("inputs");
  const filter = /** @type {HTMLInputElement} */ (document.getElementById("find-input"));
  const detectGroups = new Option("Detect", "");
  /** @type {Column[]} */
  let columns = [];
  /** @type {(column: Column, field: string) => boolean} */
  const isUsual = ({ usual, role }, field) => (field === "inputs" ? usual && !ROLES.includes(role) : role === field);
  /** @param {string} field */
  const chosen = (field) =>
    settings.state[field] === null
      ? new Set(columns.filter((column) => isUsual(column, field)).map(({ position }) => position))
      : toPositions(settings.state[field], columns.length);
  const matching = () => columns.filter(({ name }) => name.toLowerCase().includes(filter.value.trim().toLowerCase()));

  /** @param {string} field @param {Column[]} some @param {boolean} wanted */
  function tick(field, some, wanted) {
    const positions = chosen(field);
    for (const { position } of some) positions[wanted ? "add" : "delete"](position);
    settings.set({ [field]: toRanges(positions) });
  }

  /** @param {Column} column */
  function row(column) {
    /** @param {string} field @param {string} label */
    const box = (field, label) => {
      const made = Object.assign(document.createElement("input"), { type: "checkbox", name: field, value: column.position, ariaLabel: label });
      made.onchange = () => tick(field, [column], made.checked);
      return made;
    };
    const kind =
      column.kind === "number"
        ? element("label", { className: "kind" }, box("categories", `Treat ${column.name} as categories`), "categories")
        : element("span", { className: "kind" }, column.reason ?? "categories");
    return element("li", {}, element("label", { title: column.name }, box("inputs", column.name), element("span", {}, column.name)), kind);
  }

  function showTicks() {
    /** @type {Record<string, Set<number>>} */
    const ticked = { inputs: chosen("inputs"), categories: chosen("categories") };
    const taken = [settings.state.response ?? details("previewed")?.response, settings.state.weights, settings.state.groups];
    menus.forEach((menu, index) => (menu.value = taken[index] ?? ""));
    for (const { role, position } of columns) if (ROLES.includes(role) && settings.state[role] === null) taken.push(position);
    for (const box of /** @type {HTMLInputElement[]} */ (all("input", list))) {
      const position = Number(box.value);
      box.disabled = taken.includes(position) || (box.name === "categories" && !ticked.inputs.has(position));
      box.checked = !box.disabled && ticked[box.name].has(position);
    }
  }

  function showList() {
    const found = matching();
    list.replaceChildren(...found.slice(0, MOST_SHOWN).map(row));
    fill({ unlisted: (found.length - MOST_SHOWN).toLocaleString("en") });
    showCases({ unlisted: found.length > MOST_SHOWN });
    showTicks();
  }

  for (const menu of menus) menu.onchange = () => settings.set({ [menu.id]: menu.value === "" ? null : Number(menu.value) });
  filter.oninput = showList;
  for (const button of all("[data-tick]")) button.onclick = () => tick("inputs", matching(), button.dataset.tick === "all");
  document.getElementById("usual-inputs").onclick = () => settings.set({ inputs: null, categories: null });
  settings.watch([...ROLES, "inputs", "categories"], showTicks);
  updates.watch(["previewed"], () => {
    /** @type {import("./preview.js").Previewed} */
    const table = details("previewed");
    if (!table) return;
    columns = table.columns.map((column, index) => ({ ...column, position: index + 1 }));
    const weights = columns.find(({ role }) => role === "weights");
    const firsts = [[], [new Option(weights ? `The course’s: ${weights.name}` : "Equal", "")], [detectGroups, new Option("None", "0")]];
    menus.forEach((menu, index) => menu.replaceChildren(...firsts[index], ...optionsFor(columns.map(({ name }) => name))));
    [filter.value, detectGroups.text] = ["", "Detect"];
    showList();
  });
  updates.watch(["fitted"], () => {
    const fit = details("fitted");
    detectGroups.text = fit && settings.state.groups === null ? `Detected: ${fit.groups ?? "none"}` : "Detect";
  });
}
