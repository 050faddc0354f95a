// @ts-nocheck
import { all } from "../../js/dom.js";
import { followRule } from "../../js/follow-rule.js";
import { chooseColumns } from "./columns.js";
import { showPreview } from "./preview.js";
import { choosePair, embedPair, followModel, markOtherTables, showFit, wireDownloads } from "./results.js";
import { wireUploads } from "./upload.js";

const READING = ["upload", "sheet", "header", "decimal", "separator", "missing"];
const PAIR = ["first", "second"];
const COLUMNS = ["response", "weights", "inputs", "categories", ...PAIR];

/** Each table has choices of its own, which come back with it. Returns the function that switches to a new upload. */
function keepChoices({ settings, fields }) {
  const pick = (names, value) => Object.fromEntries(names.map((name) => [name, value(name)]));
  const defaults = (names) => pick(names, (name) => fields[name].default);
  const kept = {};
  settings.watch(null, (state) => (kept[state.data] = pick([...READING, ...COLUMNS], (name) => state[name])));
  settings.complete = (changes) => {
    const changing = (name) => name in changes && changes[name] !== settings.state[name];
    if (changing("data")) return { ...(kept[changes.data] ?? defaults([...READING, ...COLUMNS])), ...changes };
    if (changing("sheet")) return { ...defaults(["header", ...COLUMNS]), ...changes };
    return COLUMNS.some(changing) ? { ...defaults(PAIR), ...changes } : changes;
  };

  const own = all("[data-field=data] option").at(-1);
  own.hidden = own.disabled = true;
  return ({ name, token, sameColumns }) => {
    Object.assign(own, { hidden: false, disabled: false, textContent: name });
    settings.set({ ...(sameColumns ? kept.own : defaults([...READING, ...COLUMNS])), data: "own", upload: token });
  };
}

function wireTextBoxes({ settings }) {
  for (const box of all("[data-text]")) {
    const field = box.dataset.text;
    box.onchange = () => settings.set({ [field]: box.value.trim() || null });
    settings.watch([field], (state) => (box.value = state[field] ?? ""));
  }
}

export default function start(page) {
  wireUploads(page, keepChoices(page));
  followRule(page, ["rule", "data", "sheet", "response", "penalty", "standardize", "intercept"]);
  const wiring = [wireTextBoxes, showPreview, chooseColumns, showFit, followModel];
  for (const wire of [...wiring, markOtherTables, choosePair, embedPair, wireDownloads]) wire(page);
}
