// @ts-nocheck
import { element, setText, showCases } from "../../js/dom.js";
import { UserError, Unreachable } from "../../js/connection.js";
import { recordOf, update } from "./progress.js";

/** The connection takes one call at a time for each action, and no answer should be dropped for a later one. */
let queue = Promise.resolve();

/** One question's box. A subclass has `restore(record)`, which shows it as the stored progress left it. */
export class Card {
  #shown = null;
  #turn = 0;
  #waiting = false;

  constructor(page, box, onAnswer) {
    Object.assign(this, { page, box, onAnswer, id: box.dataset.question, kind: box.dataset.kind });
    page.connection.store.watch(["status"], ({ status }) => status === "online" && this.#waiting && !box.hidden && this.refresh());
  }

  part = (selector) => this.box.querySelector(selector);

  /** An answer stored when the question was of another kind means nothing now, though its result stands. */
  get record() {
    const record = recordOf(this.id);
    return record.kind === this.kind ? record : { result: record.result };
  }

  save(changes) {
    const { answer, given } = this.record;
    update(this.id, { kind: this.kind, answer, given, ...changes });
    this.#shown = JSON.stringify(this.record);
    this.onAnswer();
  }

  /** Catch up with the stored progress, if it is not what is showing. */
  refresh() {
    const now = JSON.stringify(this.record);
    if (now === this.#shown) return;
    this.#shown = now;
    this.#turn++;
    this.tell(null);
    this.restored = this.attempt(() => this.restore(this.record), true);
  }

  /** Follow the clicker. A subclass has `reveal()`, which shows the right answer and records nothing. */
  async present(isRevealed) {
    if (this.revealed) this.#shown = null;
    this.revealed = isRevealed;
    this.refresh();
    await this.restored;
    if (isRevealed && this.revealed) this.attempt(() => this.reveal());
  }

  /** Do something that may need the server, and say so if it fails. `again` repeats the restoring once it is back. */
  async attempt(work, again = false) {
    this.#waiting = false;
    this.box.ariaBusy = true;
    setText(this.part(".trouble"), "");
    try {
      await work();
    } catch (error) {
      if (error === Card.outdated) return;
      if (!(error instanceof UserError)) throw error;
      const waits = (this.#waiting = again && error instanceof Unreachable);
      if (again) this.#shown = null;
      setText(this.part(".trouble"), waits ? this.part(".trouble").dataset.offline : error.message);
    }
    this.box.ariaBusy = false;
  }

  static outdated = new Error("The question was reset while the server worked on it");

  async ask(action, values) {
    const turn = this.#turn;
    const call = () => this.page.connection.ask(action, { question: this.id, shown_on: this.page.name, ...values }, { page: "quiz" });
    const result = await (queue = queue.then(call, call));
    if (turn !== this.#turn) throw Card.outdated;
    return result;
  }

  /** Show a verdict (none clears it) and paragraphs of HTML, which the server made from the question's Markdown. */
  tell(verdict, paragraphs = []) {
    const feedback = this.part(".feedback");
    feedback.dataset.verdict = verdict ?? "";
    feedback.classList.remove("stale");
    showCases({ "quiz-verdict": verdict }, feedback);
    this.part(".explanation-text").replaceChildren(...paragraphs.map((innerHTML) => element("p", { innerHTML })));
  }

  /** Have the server mark an attempt. A right one stays right, whatever is tried afterwards. */
  async mark(values, answer) {
    const { right, feedback } = await this.ask("mark", values);
    this.tell(right ? "right" : "missed", feedback);
    if (answer === undefined) return;
    this.save({ answer, result: right || this.record.result === "right" ? "right" : "missed" });
    this.part(".feedback").scrollIntoView({ block: "nearest" });
  }
}
