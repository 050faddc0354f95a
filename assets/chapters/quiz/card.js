import { Unreachable, UserError } from "../../js/connection.js";
import { all, element, setText, showCases } from "../../js/dom.js";
import { entryOf, firstTryOf, update } from "./progress.js";

/** @typedef {import("./progress.js").Entry} Entry @typedef {import("./progress.js").Result} Result */

/** The connection takes one call at a time for each action, and no answer should be dropped for a later one. @type {Promise<any>} */
let queue = Promise.resolve();
class Outdated extends Error {}

/** One question's box. What it says always follows from the stored entry, as the tally does. */
export class Card {
  /** The entry that is showing, as JSON. @type {string} */
  #shown = null;
  #turn = 0;
  #revealed = false;
  /** @type {Promise<void>} */
  #restored;

  /** @param {import("../../js/page.js").Page} page @param {HTMLElement} box @param {() => void} onAnswer */
  constructor(page, box, onAnswer) {
    this.page = page;
    this.box = box;
    this.onAnswer = onAnswer;
    this.id = box.dataset.question;
    this.kind = box.dataset.kind;
    page.cards[this.id] = this;
  }

  /** Show the question as the entry left it. @param {Entry} _entry @returns {Promise<void> | void} */
  restore(_entry) {}

  /** Show the right answer, and record nothing. @returns {Promise<void> | void} */
  reveal() {}

  /** What the server's `mark` takes for an entry's answer. @param {Entry} _entry @returns {{given: Values, typed: string}} */
  attemptOf(_entry) {
    return null;
  }

  /** @type {(selector: string) => HTMLElement} */
  part = (selector) => all(selector, this.box)[0];

  /** An answer stored when the question was of another kind means nothing now, though its result stands. @returns {Entry} */
  get entry() {
    const entry = entryOf(this.id);
    return entry.kind === this.kind ? entry : { result: entry.result, first: entry.first, retry: entry.retry };
  }

  /** @param {Entry} changes */
  save(changes) {
    const { answer, given, marked, said } = this.entry;
    const wasShown = this.#shown !== null;
    update(this.id, { kind: this.kind, answer, given, marked, said, ...changes });
    if (wasShown) this.#shown = JSON.stringify(this.entry);
    this.onAnswer();
  }

  /** Store what was made of the latest answer. An earlier right one still counts, unless it is this one, marked anew. @param {Result} marked @param {string} said */
  record(marked, said) {
    const { entry } = this;
    const result = entry.result === "right" && entry.marked !== "right" ? "right" : marked;
    const first = firstTryOf(entry) ?? { answer: entry.answer, given: entry.given, said, result: marked, at: entry.at };
    this.save({ marked, said, result, first });
  }

  /** Store a new answer, and have it marked: now, or when the server is back. @param {any} answer */
  async submit(answer) {
    this.save({ answer, marked: "pending", said: undefined, at: Date.now() });
    this.tell(null);
    await this.attempt(() => this.markStored());
    this.part(".feedback").scrollIntoView({ block: "nearest" });
  }

  async markStored() {
    const { entry } = this;
    const attempt = this.attemptOf(entry);
    const { right, feedback, mistake } = await this.ask("mark", attempt);
    if (JSON.stringify(this.attemptOf(this.entry)) !== JSON.stringify(attempt)) return;
    this.record(right ? "right" : "missed", mistake ?? (attempt.typed || JSON.stringify(entry.answer)));
    this.tell(right ? "right" : this.entry.result === "right" ? "practice" : "missed", feedback);
  }

  /** The server is back: mark what waited for it, and draw what could not be drawn. */
  reconnected() {
    setText(this.part(".trouble"), "");
    if (!this.box.hidden && this.#shown === null) this.refresh();
    else if (this.entry.marked === "pending") this.attempt(() => this.markStored());
  }

  /** Catch up with the stored entry, if it is not what is showing. */
  refresh() {
    const { entry } = this;
    if (JSON.stringify(entry) === this.#shown) return;
    this.#shown = JSON.stringify(entry);
    this.#turn++;
    this.tell(null);
    this.#restored = this.attempt(async () => {
      await this.restore(entry);
      if (this.entry.result && !this.part(".feedback").dataset.verdict) this.tell(`earlier-${this.entry.result}`);
    }, true);
  }

  /** Follow the clicker. @param {boolean} [isRevealed] */
  async present(isRevealed = this.#revealed) {
    if (this.#revealed) this.#shown = null;
    this.#revealed = isRevealed;
    this.refresh();
    await this.#restored;
    if (isRevealed && this.#revealed) this.attempt(() => this.reveal());
  }

  /** Do something that may need the server, and say so if it fails. @param {() => Promise<void> | void} work */
  async attempt(work, isRestoring = false) {
    const trouble = this.part(".trouble");
    this.box.ariaBusy = "true";
    setText(trouble, "");
    try {
      await work();
    } catch (error) {
      if (error instanceof Outdated) return;
      if (!(error instanceof UserError)) throw error;
      if (isRestoring) this.#shown = null;
      const waiting = this.entry.marked === "pending" ? trouble.dataset.pending : trouble.dataset.offline;
      setText(trouble, error instanceof Unreachable ? waiting : error.message);
    }
    this.box.ariaBusy = "false";
  }

  /** @param {string} action @param {Values} values */
  async ask(action, values) {
    const turn = this.#turn;
    const call = () => this.page.connection.ask(action, { question: this.id, shown_on: this.page.name, ...values }, { page: "quiz" });
    const result = await (queue = queue.then(call, call));
    if (turn !== this.#turn) throw new Outdated();
    return result;
  }

  /** Show a verdict (none clears it) and paragraphs of HTML, which Python made from the question's Markdown. @param {string} verdict @param {string[]} paragraphs */
  tell(verdict, paragraphs = []) {
    const feedback = this.part(".feedback");
    feedback.dataset.verdict = verdict ?? "";
    feedback.classList.remove("stale");
    showCases({ "quiz-verdict": verdict }, feedback);
    this.part(".explanation-text").replaceChildren(...paragraphs.map((innerHTML) => element("p", { innerHTML })));
  }
}
