// @ts-nocheck
import { Card } from "./card.js";

/** A question whose numbers the server draws, and whose answer it marks. */
export class NumberCard extends Card {
  #given = {};

  constructor(...parts) {
    super(...parts);
    [this.form, this.input] = [this.part("form"), this.part("input")];
    this.form.onsubmit = (event) => {
      event.preventDefault();
      if (this.input.readOnly || this.box.ariaBusy === "true") return;
      const typed = this.input.value;
      this.attempt(async () => {
        await this.mark({ given: this.#given, typed }, typed);
        this.#lock(true);
      });
    };
    this.part("[data-afresh]").onclick = () =>
      this.attempt(async () => {
        await this.#pose(this.#given, true);
        this.save({ given: this.#given, answer: undefined });
        this.input.focus();
      });
  }

  async restore({ given, answer }) {
    const kept = given?.constructor === Object;
    await this.#pose(kept ? given : this.#given, !kept);
    if (JSON.stringify(this.#given) !== JSON.stringify(given)) return this.save({ given: this.#given, answer: undefined });
    if (typeof answer !== "string") return;
    this.input.value = answer;
    this.#lock(true);
    await this.mark({ given, typed: answer });
  }

  async reveal() {
    const { feedback } = await this.ask("mark", { given: this.#given, typed: "9".repeat(15) }); // a miss is told the answer
    this.tell(null, feedback);
  }

  async #pose(last, afresh) {
    const { given, ask } = await this.ask("pose", { last, afresh });
    this.#given = given;
    this.part(".ask").innerHTML = ask;
    this.input.value = "";
    this.form.hidden = false;
    this.#lock(false);
    this.tell(null);
  }

  /** Marking gives the answer away, so each draw is answered once. */
  #lock(locked) {
    this.input.readOnly = this.part("[type=submit]").disabled = locked;
  }
}
