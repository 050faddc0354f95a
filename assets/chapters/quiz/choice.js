// @ts-nocheck
import { all } from "../../js/dom.js";
import { Card } from "./card.js";

/** Multiple choice, which needs no server. The first answer counts; the other options can then be read at leisure. */
export class ChoiceCard extends Card {
  constructor(...parts) {
    super(...parts);
    this.options = all("[data-option]", this.box);
    for (const option of this.options) option.onclick = () => this.#choose(option);
  }

  restore({ answer }) {
    for (const option of this.options) delete option.dataset.seen;
    this.#explain(this.options.find(({ dataset }) => dataset.option === answer));
  }

  reveal() {
    this.#explain(this.options.find(({ dataset }) => "right" in dataset));
  }

  #choose(option) {
    const result = "right" in option.dataset ? "right" : "missed";
    if (!this.record.result) this.save({ result, answer: option.dataset.option });
    this.#explain(option);
    this.part(".feedback").scrollIntoView({ block: "nearest" });
  }

  #explain(chosen) {
    for (const option of this.options) option.ariaPressed = option === chosen;
    if (!chosen) return;
    const right = "right" in chosen.dataset;
    chosen.dataset.seen = right ? "right" : "missed";
    const verdict = right && this.record.result === "missed" ? "late" : chosen.dataset.seen;
    this.tell(verdict, [chosen.nextElementSibling.innerHTML]);
  }
}
