import { setText } from "../../js/dom.js";
import { readings } from "../../js/numbers.js";
import { Card } from "./card.js";
import { update } from "./progress.js";

/** @typedef {import("./progress.js").Entry} Entry */

/** A question whose numbers Python draws, and whose answer it marks. */
export class NumberCard extends Card {
  form = this.part("form");
  input = /** @type {HTMLInputElement} */ (this.part("input"));
  /** @type {Values} */
  #given = {};

  /** @param {ConstructorParameters<typeof Card>} parts */
  constructor(...parts) {
    super(...parts);
    this.form.onsubmit = (event) => {
      event.preventDefault();
      if (this.input.readOnly) return;
      if (!readings(this.input.value).some(Number.isFinite)) return setText(this.part(".trouble"), this.form.dataset.notANumber);
      this.#lock(true);
      this.submit(this.input.value);
    };
    this.part("[data-afresh]").onclick = () =>
      this.attempt(async () => {
        if (this.entry.marked === "pending") await this.markStored();
        await this.#pose(this.#given, true);
        this.save({ given: this.#given, answer: undefined, marked: undefined, said: undefined });
        this.input.focus();
      });
  }

  /** @param {Entry} entry */
  attemptOf({ given, answer }) {
    return { given, typed: answer };
  }

  /** @param {Entry} entry */
  async restore({ given, answer }) {
    const kept = given?.constructor === Object;
    await this.#pose(kept ? given : this.#given, !kept);
    if (JSON.stringify(this.#given) !== JSON.stringify(given)) {
      return this.save({ given: this.#given, answer: undefined, marked: undefined, said: undefined });
    }
    if (typeof answer !== "string") return;
    this.input.value = answer;
    this.#lock(true);
    await this.markStored();
  }

  async reveal() {
    this.tell(null, (await this.ask("solve", { given: this.#given })).feedback);
  }

  /** Show a live room's numbers, if it has any yet. Returns those that show, or null if none could be drawn. @param {Values} [given] */
  async share(given) {
    if (given) update(this.id, { kind: this.kind, given });
    await this.present();
    return this.entry.given ?? null;
  }

  /** @param {Values} last @param {boolean} afresh */
  async #pose(last, afresh) {
    const { given, ask } = await this.ask("pose", { last, afresh });
    this.#given = given;
    this.part(".ask").innerHTML = ask;
    this.input.value = "";
    this.form.hidden = false;
    this.#lock(false);
    this.tell(null);
  }

  /** Marking gives the answer away, so each draw is answered once. A disabled button would drop the focus. @param {boolean} locked */
  #lock(locked) {
    this.input.readOnly = locked;
    this.part("[type=submit]").ariaDisabled = String(locked);
  }
}
