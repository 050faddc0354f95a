// Where the lecture is, and the view that goes with that.
import { all } from "../dom.js";
import { notice } from "../notice.js";
import { fromWire, mapValues } from "../numbers.js";
import { stagesOf } from "../update.js";
import { hide } from "./hiding.js";
import { END, STEPS, after, first, nameOf, positionNamed } from "./plan.js";
import { Traveller, saveNextScene, takeNextScene } from "./travel.js";

/** @typedef {import("../page.js").Page} Page */

const REVEAL = 1800;
/** @type {Position} */
const NOWHERE = { scene: null, step: null };

/** The quiz's questions as a plan of their own, for a question that is presented with no scene. @returns {Scene[]} */
const questionScenes = () =>
  all(".stage [data-question]").map(({ dataset: { question } }) => ({
    ...{ id: null, title: "", chapter: "", path: "./quiz", stage: "quiz", queries: {} },
    settings: { ask: { question }, reveal: { question } },
  }));

/** Keeps `page.lecture`, the link and the view in step. */
export class Lecture {
  #traveller = new Traveller();
  /** Ahead of `page.lecture` while another chapter is on its way. */
  #wanted = NOWHERE;
  #questions = questionScenes();
  /** @type {((drawing: boolean) => void) | null} */
  #unhide = null;
  #isShowing = true;

  /** @param {Page} page @param {string[]} linked the keys of the link that opened the page */
  constructor(page, linked) {
    this.page = page;
    /** @type {Scene[]} */
    this.scenes = this.plan = page.description.scenes;
    const { present, scene } = page.settings.state;
    const spellsOutView = linked.some((key) => key in page.fields && !/^(scene|present)$/.test(key));
    page.settings.watch(["scene", "present", "question"], (state, changed) => {
      if (this.#isShowing) return;
      if (changed.includes("scene") && state.scene && state.scene !== nameOf(page.lecture.state)) this.#open(state.scene, false);
      else if (!state.scene) this.#presentAlone();
    });
    this.#isShowing = false;
    const next = takeNextScene();
    if (scene) this.#open(next ?? scene, spellsOutView && !next);
    else if (present) this.#presentAlone();
  }

  /** One click, forwards (1) or back (−1). @param {number} direction */
  step(direction) {
    // Nothing moves during an outage, so the lecturer presses again. That must skip nothing.
    if (this.#traveller.isWaiting && direction > 0) return;
    const from = this.#wanted;
    const to = from.step ? after(this.plan, from, direction) : first(this.scenes, this.page.settings.state.present);
    if (to) this.goTo(to);
  }

  /** @param {Position} position */
  goTo(position) {
    this.#wanted = position;
    const { scene, step } = position;
    if (this.#traveller.hasLeft) return saveNextScene(nameOf(position));
    if (!scene || scene.settings) return this.#show(position, true);
    const { path, queries, stage } = scene;
    const query = [queries[STEPS[step].view], `present=${stage}`, `scene=${nameOf(position)}`].filter(Boolean).join("&");
    this.#traveller.go(`${path}?${query}`);
  }

  /** @param {string} name @param {boolean} keepsView */
  #open(name, keepsView) {
    const position = positionNamed(this.scenes, name);
    notice("scene", position ? null : `There is no scene called “${name}”.`);
    if (!position) this.#presentAlone();
    else if (keepsView && position.scene?.settings) this.#show(position, false);
    else this.goTo(position);
  }

  #presentAlone() {
    const { present, question } = this.page.settings.state;
    const shown = all(".stage [data-question]:not([hidden])")[0]?.dataset.question;
    const asked = [question?.toLowerCase(), shown].map((id) => this.#questions.find((it) => it.settings.ask.question === id)).find(Boolean);
    this.#show(present && asked ? { scene: asked, step: "ask" } : NOWHERE, true);
  }

  /** @param {Position} position @param {boolean} setsView */
  #show(position, setsView) {
    const { settings, motion, lecture } = this.page;
    const { scene, step } = (this.#wanted = position);
    const view = STEPS[step]?.view;
    const isReveal = view === "reveal" && lecture.state.scene === scene;
    if (scene) this.plan = scene.id ? this.scenes : this.#questions;
    this.#traveller.cancel();
    this.#isShowing = true;
    const present = scene?.stage ?? settings.state.present ?? (position === END ? all(".stage")[0].id : null);
    settings.set({ present, scene: nameOf(position) });
    if (scene && setsView) motion.glide(mapValues(scene.settings[view], fromWire), isReveal ? REVEAL : 0);
    this.#isShowing = false;
    lecture.set(position);
    this.#unhide?.(isReveal);
    this.#unhide = view === "ask" ? hide(this.page, scene) : null;
    this.#awaitOutputs();
  }

  /** What the stage shows for earlier settings may be the very answer, so it stays unseen until it has caught up. */
  #awaitOutputs() {
    const { page } = this;
    const [position, [stage]] = [page.lecture.state, all(".in-focus")];
    const isBehind = () =>
      !/offline|busy/.test(page.connection.store.state.status) &&
      Object.values(page.outputs).some(({ name, state }) => state === "working" && stagesOf(page, name).includes(stage));
    const check = () => {
      if (page.lecture.state !== position) return;
      if (page.root.classList.toggle("catching-up", position.step === "ask" && isBehind())) requestAnimationFrame(check);
    };
    check();
  }
}
