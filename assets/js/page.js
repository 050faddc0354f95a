import { Connection } from "./connection.js";
import { wireControls } from "./controls.js";
import { all } from "./dom.js";
import { addHandles } from "./field-handles.js";
import { Figure } from "./figure.js";
import { Motion } from "./motion.js";
import { fromWire, mapValues } from "./numbers.js";
import { Output } from "./outputs.js";
import { Store } from "./store.js";
import { showUpdates } from "./update.js";

/** The stages and controls under one element, kept in step with one set of settings. */
export class Page {
  /** What a control shows where that differs from the settings: the nearest frame's value, or λ when the budget is held. @type {Store<Values>} */
  derived = new Store({});
  /** For each setting that has frames: their values and updates, and the one that shows. @type {Store<Record<string, Frames>>} */
  frames = new Store({});
  /** While presenting: the scene, and which of its steps shows. @type {Store<Position>} */
  lecture = new Store({ scene: null, step: null });
  /** @type {Record<string, Output>} */
  outputs = {};
  /** The questions' cards, by id. @type {Record<string, import("../chapters/quiz/card.js").Card>} */
  cards = {};
  /** @type {Set<HTMLElement>} */
  #stale = new Set();

  /**
   * @param {HTMLElement} root
   * @param {Description} description
   * @param {{settings: Values, updates: Record<string, Update>}} start
   * @param {Carrier} carrier
   */
  constructor(root, description, start, carrier) {
    this.root = root;
    this.description = description;
    this.name = description.name;
    /** @type {Record<string, Field>} */
    this.fields = mapValues(description.fields, (field) => ({
      ...field,
      default: fromWire(field.default),
      bounds: field.bounds && [fromWire(field.bounds[0]), fromWire(field.bounds[1])],
    }));
    /** What the link holds. @type {Store<Values>} */
    this.settings = new Store(mapValues(start.settings, fromWire));
    /** Each output's latest update. */
    this.updates = new Store(start.updates);
    this.connection = new Connection(description.name, carrier);
    this.figures = Object.fromEntries(
      all("[data-figure]", root).map((box) => [box.dataset.figure, new Figure(box, description.figures[box.dataset.figure])]),
    );
    this.motion = new Motion(this);
    for (const [name, declared] of Object.entries(description.outputs)) this.outputs[name] = new Output(this, name, declared);
    this.showOutputStates();
    showUpdates(this);
    addHandles(this);
    wireControls(this);
  }

  /** The value that a setting's control shows. @type {(field: string) => any} */
  current = (field) => this.derived.state[field] ?? this.settings.state[field];

  /** The details of an output's latest update. @type {(output: string) => any} */
  details = (output) => this.updates.state[output]?.details;

  showOutputStates() {
    const outputs = Object.values(this.outputs);
    this.root.toggleAttribute("data-working", outputs.some(({ state }) => state === "working"));
    for (const { name, state, boxes } of outputs) {
      for (const box of boxes) box.toggleAttribute("data-first", state === "working" && !(name in this.updates.state));
    }
    const stale = new Set(outputs.flatMap((output) => output.stale));
    for (const stage of [...this.#stale, ...stale]) stage.toggleAttribute("data-stale", stale.has(stage));
    this.#stale = stale;
  }
}
