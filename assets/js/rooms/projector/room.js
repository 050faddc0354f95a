// Puts whatever the lecture has reached to the room.
import { element } from "../../dom.js";
import { mapValues, toWire } from "../../numbers.js";
import { STEPS } from "../../presenting/plan.js";
import { Store } from "../../store.js";
import { Host } from "../host.js";
import { showChoices } from "./choices.js";
import { showGuesses, showSamples, showTask } from "./on-figures.js";
import { cardOf, idOf, newRecord, roundOf } from "./records.js";
import { showSpread } from "./spread.js";
import { afterClick, onReturn } from "./steps.js";

/** @typedef {{record: PollRecord | null, isRevealed: boolean, count: number}} Asking */

/** @type {Record<PollKind, (context: DisplayContext) => PollDisplay>} */
const DISPLAYS = { choice: showChoices, number: showSpread, task: showTask, guess: showGuesses, samples: showSamples };
const OWN_SETTINGS = ["embed", "present", "scene"];

export class Room {
  host = new Host();
  /** The poll that is on the screen, if any, and how many have answered its latest round. @type {Store<Asking>} */
  store = new Store(/** @type {Asking} */ ({ record: null, isRevealed: false, count: 0 }));
  /** The place in the lecture that the room was last given. Null while no room is open. @type {Position | null} */
  #position = null;
  /** @type {{id: string, display: PollDisplay, holder: HTMLElement} | null} */
  #poll = null;
  #isUpdateDue = false;
  #isDrawDue = false;

  /** @param {import("../../presenting/lecture.js").Lecture} lecture */
  constructor(lecture) {
    this.lecture = lecture;
    const page = (this.page = lecture.page);
    page.settings.watch(["present"], ({ present }) => present && this.host.store.state.status === "none" && this.host.resume());
    page.settings.watch(null, this.#updateSoon);
    page.lecture.watch(null, this.#updateSoon);
    this.host.store.watch(["status", "code", "notes", "changes"], this.#updateSoon);
  }

  get isOpen() {
    const { code, status } = this.host.store.state;
    return Boolean(code) && status !== "ended" && status !== "elsewhere";
  }

  /** What the room keeps in this browser. @returns {{polls: Record<string, PollRecord>, isLoose: boolean}} */
  get notes() {
    return this.host.store.state.notes ?? { polls: {}, isLoose: false };
  }

  toggleLoose() {
    this.host.keep({ ...this.notes, isLoose: !this.notes.isLoose });
  }

  /** Take a click, forwards (1) or back (−1). Returns false if it is the lecture's. @param {number} direction */
  step(direction) {
    this.#update();
    const { record, isRevealed, count } = this.store.state;
    const changes = record && !isRevealed && afterClick(record, direction, count > 0);
    if (changes) this.#keep(record.id, changes);
    return Boolean(changes);
  }

  /** @param {string} id @param {Partial<PollRecord>} changes */
  #keep(id, changes) {
    const { polls } = this.notes;
    this.host.keep({ ...this.notes, polls: { ...polls, [id]: { ...polls[id], ...changes } } });
  }

  /** A click changes the settings and then the scene. Phones must never see the one without the other. */
  #updateSoon = () => {
    if (!this.#isUpdateDue) queueMicrotask(() => this.#update());
    this.#isUpdateDue = true;
  };

  #update() {
    this.#isUpdateDue = true; // for the changes made here
    const position = this.isOpen ? this.page.lecture.state : null;
    if (position !== this.#position) this.#enter(position);
    const record = this.notes.polls[this.#poll?.id] ?? null;
    const isRevealed = position?.step === "reveal";
    this.store.set({ record, isRevealed, count: record ? roundOf(this.host, record).answers.size : 0 });
    if (position) this.host.publish(this.#state(position, record));
    this.#drawSoon();
    this.#isUpdateDue = false;
  }

  /** @param {Position | null} position */
  #enter(position) {
    this.#poll?.display.remove();
    this.#poll?.holder.remove();
    [this.#position, this.#poll] = [position, null];
    const { scene, step } = position ?? {};
    const card = scene && cardOf(this.page, scene);
    const fresh = scene && newRecord(scene, card);
    if (!fresh) return;

    const [{ id }, isRevealed] = [fresh, step === "reveal"];
    const { round = 1, phase = "open", given, title = fresh.title } = this.notes.polls[id] ?? {};
    const record = { ...fresh, round, phase, given, title };
    const published = this.host.store.state.state;
    const wasReloaded = published?.poll === id && !published.isRevealed;
    this.#keep(id, { ...record, ...(wasReloaded ? {} : onReturn(record, roundOf(this.host, record).answers.size > 0)), ...(isRevealed ? { phase: "shown" } : {}) });

    const holder = element("div", { className: `room-poll of-${card?.box.dataset.move ?? record.kind}`, ariaLive: "off" });
    if (card) card.part(".feedback").before(holder);
    else document.getElementById("scene").append(holder);
    const keep = (/** @type {Partial<PollRecord>} */ changes) => this.#keep(id, changes);
    const latest = () => this.notes.polls[id];
    const context = { page: this.page, scene, card, isRevealed, holder, keep, redraw: this.#drawSoon, get record() { return latest(); } };
    this.#poll = { id, holder, display: DISPLAYS[record.kind](context) };
  }

  /** @param {Position} position @param {PollRecord | null} record @returns {LectureState} */
  #state({ scene, step }, record) {
    const isDrawn = record?.kind !== "number" || Boolean(record.given);
    const { plan } = this.lecture;
    const next = scene && plan[plan.indexOf(scene) + 1];
    return {
      poll: scene && isDrawn ? idOf(scene) : null,
      next: next ? idOf(next) : null,
      round: record?.round ?? 1,
      open: record?.phase === "open" && isDrawn,
      isRevealed: step === "reveal",
      given: record?.given,
      view: step === "end" ? null : this.#view(scene?.settings[STEPS[step].view]),
      isLoose: this.notes.isLoose,
    };
  }

  /** Phones that are loose get each scene's view once, and none of her moves. @param {Values | undefined} ofScene @returns {RoomView | null} */
  #view(ofScene) {
    const { name: page, fields, settings } = this.page;
    const [stage, last] = [settings.state.present, this.host.store.state.state?.view];
    if (!stage || page === "quiz") return null;
    if (this.notes.isLoose && !ofScene && last?.page === page && last.stage === stage) return last;
    const values = (this.notes.isLoose && ofScene) || mapValues(settings.state, toWire);
    return { page, stage, settings: Object.fromEntries(Object.entries(values).filter(([name]) => fields[name].linked && !OWN_SETTINGS.includes(name))) };
  }

  #drawSoon = () => {
    if (this.#isDrawDue || !this.#poll) return;
    this.#isDrawDue = true;
    requestAnimationFrame(() => {
      this.#isDrawDue = false;
      const record = this.notes.polls[this.#poll?.id];
      if (!record) return;
      const rounds = record.isLive || record.phase === "shown" ? [...new Set([1, record.round])] : [];
      this.#poll.holder.classList.toggle("has-answers", rounds.length > 0);
      this.#poll.display.draw(rounds.map((round) => roundOf(this.host, record, round)));
    });
  };
}
