// @ts-nocheck
import { all, element, fill, showCases } from "../../js/dom.js";

const MOST_SHOWN = 150;

/** "1-3,7" as the set of 1, 2, 3 and 7, and back. */
function toPositions(ranges, count) {
  const positions = new Set();
  for (const range of (ranges ?? "").split(",").filter(Boolean)) {
    const [first, last = first] = range.split("-").map(Number);
    for (let position = first; position <= Math.min(last, count); position++) positions.add(position);
  }
  return positions;
}

function toRanges(positions) {
  const sorted = [...positions].sort((first, second) => first - second);
  const [firsts, lasts] = [-1, 1].map((step) => sorted.filter((position) => !positions.has(position + step)));
  return firsts.map((first, index) => (first === lasts[index] ? first : `${first}-${lasts[index]}`)).join();
}

export const optionsFor = (names) => names.map((name, index) => new Option(name, index + 1));

/** The menus for the response and the weights, and the list of inputs to tick. */
export function chooseColumns({ settings, updates }) {
  const [response, weights, list, filter] = ["response", "weights", "inputs", "find-input"].map((id) => document.getElementById(id));
  let columns = [];
  let usualResponse = null;
  const chosen = (field) =>
    field === "inputs" && settings.state.inputs === null
      ? new Set(columns.filter(({ usual }) => usual).map(({ position }) => position))
      : toPositions(settings.state[field], columns.length);
  const matching = () => columns.filter(({ name }) => name.toLowerCase().includes(filter.value.trim().toLowerCase()));

  function tick(field, some, wanted) {
    const positions = chosen(field);
    for (const { position } of some) positions[wanted ? "add" : "delete"](position);
    settings.set({ [field]: toRanges(positions) });
  }

  function row(column) {
    const box = (field, label) =>
      element("input", { type: "checkbox", name: field, value: column.position, ariaLabel: label, onchange: (event) => tick(field, [column], event.target.checked) });
    const kind =
      column.kind === "number"
        ? element("label", { className: "kind" }, box("categories", `Treat ${column.name} as categories`), "categories")
        : element("span", { className: "kind" }, column.reason ?? "categories");
    return element("li", {}, element("label", { title: column.name }, box("inputs", column.name), element("span", {}, column.name)), kind);
  }

  function showTicks() {
    const ticked = { inputs: chosen("inputs"), categories: chosen("categories") };
    const taken = [settings.state.response ?? usualResponse, settings.state.weights];
    [response.value, weights.value] = taken.map((position) => position ?? "");
    for (const box of all("input", list)) {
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

  response.onchange = () => settings.set({ response: Number(response.value) });
  weights.onchange = () => settings.set({ weights: Number(weights.value) || null });
  filter.oninput = showList;
  for (const button of all("[data-tick]")) button.onclick = () => tick("inputs", matching(), button.dataset.tick === "all");
  document.getElementById("usual-inputs").onclick = () => settings.set({ inputs: null, categories: null });
  settings.watch(["response", "weights", "inputs", "categories"], showTicks);
  updates.watch(["reading"], (latest) => {
    const reading = latest.reading?.details;
    if (!reading?.columns) return;
    columns = reading.columns.map((column, index) => ({ ...column, position: index + 1 }));
    usualResponse = reading.response;
    const names = columns.map(({ name }) => name);
    response.replaceChildren(...optionsFor(names));
    weights.replaceChildren(new Option("Equal", ""), ...optionsFor(names));
    filter.value = "";
    showList();
  });
}
