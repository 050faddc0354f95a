import { entryOf, merge } from "../../chapters/quiz/progress.js";
import { lendStorage } from "../../chapters/quiz/storage.js";
import { attemptStorage } from "./attempt-storage.js";
import { decode, encode, isBetter } from "./suspend-data.js";

/**
 * @typedef {import("./suspend-data.js").Mark} Mark
 * @typedef {import("./suspend-data.js").Marks} Marks
 * @typedef {{id: string, key: string, kind: string, options?: string[], right?: number}} Question app/export/scorm.py writes these
 */

/** This browser's copy of the marks. It outlives Start again, and a commit that never arrived. */
const BEST = "best";
const FINISHED = ["completed", "passed", "failed"];
const LETTERS = "abcdefghijklmnopqrstuvwxyz";

/** @param {Question} question @param {Mark} mark @returns {Record<string, string>} */
function interaction({ id, kind, options, right }, { result, answer }) {
  // SCORM's "numeric" could not hold 3/4 or 0,75.
  const type = { choice: "choice", number: "fill-in" }[kind] ?? "performance";
  const response = options ? LETTERS[options.indexOf(answer)] : kind === "task" ? answer && String(new URLSearchParams(answer)) : answer;
  return {
    id,
    type,
    time: new Date().toTimeString().slice(0, 8),
    weighting: "1",
    ...(options && { "correct_responses.0.pattern": LETTERS[right] }),
    ...(response && { student_response: response }),
    result: result === "right" ? "correct" : "wrong",
  };
}

/** One learner's attempt. It keeps each question's best result, so nothing that she does later lowers her score. */
export class Attempt {
  /** @type {Marks} */
  marks = new Map();
  #lms;
  #questions;
  #name;
  #storage;
  /** The marks whose interactions the LMS has. @type {Marks} */
  #reported;
  /** The suspend data that it last accepted. @type {string} */
  #sent = null;

  /** @param {import("./lms.js").Lms} lms @param {Question[]} questions @param {() => void} onAnswer */
  constructor(lms, questions, onAnswer) {
    const resumed = lms.isOpen ? decode(lms.get("suspend_data")) : null;
    this.#lms = lms;
    this.#questions = questions;
    // Only the LMS knows whose name this is, so no other learner, activity or attempt can meet its storage.
    this.#name = resumed?.attempt ?? crypto.getRandomValues(new Uint32Array(2)).join("-");
    this.#reported = resumed?.marks ?? new Map();
    this.#storage = attemptStorage(this.#name, (key) => key !== BEST && onAnswer());
    lendStorage(this.#storage);

    const known = decode(this.#storage.getItem(BEST))?.marks;
    for (const { id, key, kind } of questions) {
      const mark = this.#reported.get(key);
      if (isBetter(mark, known?.get(key))) merge(id, { kind, marked: mark.result, ...mark });
    }
  }

  get right() {
    return [...this.marks.values()].filter(({ result }) => result === "right").length;
  }

  /** Tell the LMS what is new. Returns whether it has everything. */
  report() {
    this.#gather();
    const data = encode(this.#name, this.marks);
    if (data === this.#sent) return true;
    this.#storage.setItem(BEST, data);
    if (!this.#lms.isOpen) return false;
    for (const question of this.#questions) {
      const mark = this.marks.get(question.key);
      if (!isBetter(mark, this.#reported.get(question.key))) continue;
      this.#lms.addInteraction(interaction(question, mark));
      this.#reported.set(question.key, mark);
    }
    const isTaken = this.#lms.set({ suspend_data: data, ...this.#standing() });
    this.#sent = this.#lms.commit() && isTaken ? data : null;
    return this.#sent !== null;
  }

  #gather() {
    const known = decode(this.#storage.getItem(BEST))?.marks;
    for (const { id, key } of this.#questions) {
      const { result, marked, answer, given } = entryOf(id);
      const latest = marked === result ? { result, answer, given } : { result };
      for (const mark of [this.#reported.get(key), latest, known?.get(key)]) if (isBetter(mark, this.marks.get(key))) this.marks.set(key, mark);
    }
  }

  /** What the LMS holds stands if it is more: the lecturer may have added questions since. @returns {Record<string, string>} */
  #standing() {
    const asked = this.#questions.length;
    const score = Math.round((10_000 * this.right) / asked) / 100;
    const isHigher = this.marks.size > 0 && score >= Number(this.#lms.get("core.score.raw"));
    const isFinished = FINISHED.includes(this.#lms.get("core.lesson_status"));
    return {
      ...(isHigher && { "core.score.min": "0", "core.score.max": "100", "core.score.raw": String(score) }),
      ...(!isFinished && { "core.lesson_status": this.marks.size === asked ? "completed" : "incomplete" }),
    };
  }
}
