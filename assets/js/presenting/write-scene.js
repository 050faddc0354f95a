// "Copy this view as a scene": the TOML for a course's scenes.toml, made from two views of a stage.
import { all, element } from "../dom.js";
import { toWire } from "../numbers.js";

/** @typedef {import("../page.js").Page} Page */

const LONGEST_ID = 28; // with room for a number, if it is taken

/** The view that asks, once it has been kept. Until then it is the view that shows. @type {{stage: Element, settings: Values} | null} */
let kept = null;
/** The stage whose layers and numbers the form lists. @type {Element | null} */
let listed = null;

/** The fields of `to` that differ from `from`. An empty value takes a field away. @param {Page} page @param {Values} from @param {Values} to */
function query({ fields }, from, to) {
  const changed = Object.keys(fields).filter((name) => fields[name].linked && !/^(embed|present|scene)$/.test(name) && from[name] !== to[name]);
  const text = (/** @type {any} */ value) => String(typeof value === "boolean" ? Number(value) : toWire(value ?? ""));
  return changed.map((name) => [name, text(to[name])]);
}

/** @param {Page} page @param {string} title */
function idFor({ description }, title) {
  const words = title.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").match(/[a-z0-9]+/g) ?? [];
  const id = words.join("-").slice(0, LONGEST_ID).replace(/-$/, "");
  const isFree = id && !/^end$|-answer$/.test(id) && !description.scenes.some((/** @type {Scene} */ it) => it.id === id);
  return isFree ? id : `${id || "scene"}-${String(Date.now()).slice(-4)}`;
}

/** @param {Page} page @param {Element} stage @param {FormData} given */
function toml(page, stage, given) {
  const [now, text] = [page.settings.state, (/** @type {string} */ name) => String(given.get(name)).trim()];
  const asking = kept?.settings ?? now;
  const defaults = Object.fromEntries(Object.entries(page.fields).map(([name, field]) => [name, field.default]));
  const link = new URLSearchParams(query(page, defaults, asking).filter(([, value]) => value));
  const ofView = {
    link: `/${page.description.path}${link.size ? `?${link}` : ""}#${stage.id}`,
    question: text("question") || "Your question?",
    hide: given.getAll("hide"),
    reveal: String(new URLSearchParams(query(page, asking, now))),
    answer: text("answer") || "Your answer.",
    proof: text("proof"),
  };
  const ask = all("[data-question]:not([hidden])", stage)[0]?.dataset.question;
  const keys = { id: idFor(page, text("title")), title: text("title"), ...(ask ? { ask } : ofView) };
  // TOML reads JSON's strings and lists as they are.
  const lines = Object.entries(keys).filter(([, value]) => value.length > 0).map(([key, value]) => `${key} = ${JSON.stringify(value)}`);
  return ["[[scene]]", ...lines, ""].join("\n");
}

/** @param {Page} page @param {Element} stage @param {HTMLFormElement} form */
function listChoices({ figures }, stage, form) {
  const ofFigure = (/** @type {string} */ name) => {
    const { sources } = figures[name];
    return [...(sources.includes("cursor") ? ["beyond"] : []), ...sources].map((source) => `${name}/${source}`);
  };
  const layers = [
    "readout",
    ...all("[data-layer]", stage).flatMap(({ dataset }) => dataset.layer.split(" ")),
    ...all("[data-figure]", stage).flatMap(({ dataset }) => ofFigure(dataset.figure)),
  ];
  const box = (/** @type {string} */ value) => element("input", { type: "checkbox", name: "hide", value, checked: value === "readout" });
  all(".layers", form)[0].replaceChildren(...[...new Set(layers)].map((layer) => element("label", { className: "switch" }, box(layer), layer)));
}

/** The numbers are listed with their values now, by which the lecturer knows them. @param {Element} stage @param {HTMLSelectElement} menu */
function listProofs(stage, menu) {
  const slots = all("[data-slot]", stage).filter((it) => !it.closest("[hidden]") && it.textContent);
  const proofs = new Map([
    ["", "none"],
    ...slots.map(({ dataset, textContent }) => /** @type {const} */ ([dataset.slot, `${textContent} (${dataset.slot})`])),
    ...all(".scrolls[id]", stage).map(({ id, ariaLabel }) => /** @type {const} */ ([id, `the table “${ariaLabel}”`])),
  ]);
  const chosen = menu.value;
  menu.replaceChildren(...[...proofs].map(([value, text]) => new Option(text, value, false, value === chosen)));
}

/** Bring the form in the Share dialog up to date. @param {Page} page @param {Element} stage */
export function showSceneForm(page, stage) {
  const form = /** @type {HTMLFormElement} */ (document.getElementById("scene-form"));
  if (kept?.stage !== stage) kept = null;
  if (listed !== stage) listChoices(page, (listed = stage), form);
  listProofs(stage, form.querySelector("select"));
  const [[keep], [forget]] = [all("#keep-asking"), all("#forget-asking")];
  const write = () => {
    all("#scene-toml")[0].textContent = toml(page, stage, new FormData(form));
    keep.parentElement.hidden = Boolean(kept);
    forget.parentElement.hidden = !kept;
    all(".of-view", form)[0].hidden = Boolean(stage.querySelector("[data-question]"));
  };
  keep.onclick = () => {
    kept = { stage, settings: page.settings.state };
    form.closest("dialog").close();
  };
  forget.onclick = () => ((kept = null), write(), keep.focus());
  form.oninput = write;
  form.onsubmit = (event) => event.preventDefault();
  write();
}
