import { all, element } from "../../js/dom.js";
import { Card } from "./card.js";
import { update } from "./progress.js";

const resultOf = (/** @type {HTMLElement} */ option) => ("right" in option.dataset ? "right" : "missed");

/** Multiple choice, which needs no server. The first answer counts; the other options can then be read at leisure. */
export class ChoiceCard extends Card {
  options = all("[data-option]", this.box);

  /** @param {ConstructorParameters<typeof Card>} parts */
  constructor(...parts) {
    super(...parts);
    for (const option of this.options) option.onclick = () => this.#choose(option);
    this.markAnew();
  }

  #stored = () => this.options.find(({ dataset }) => [dataset.option, dataset.was].includes(this.entry.answer ?? null));

  /** The lecturer may have corrected the key since. */
  markAnew() {
    const chosen = this.#stored();
    if (chosen && this.entry.result !== resultOf(chosen)) update(this.id, { result: resultOf(chosen), marked: resultOf(chosen) });
  }

  restore() {
    this.markAnew();
    for (const option of this.options) delete option.dataset.seen;
    this.#explain(this.#stored());
    const { result, said } = this.entry;
    if (!result || !said || this.#stored()) return;
    this.tell(`earlier-${result}`);
    this.part(".explanation-text").append(element("p", {}, `You chose “${said}”. The options have been reworded since.`));
  }

  reveal() {
    this.#explain(this.options.find((option) => resultOf(option) === "right"));
  }

  /** @param {HTMLElement} option */
  #choose(option) {
    if (!this.entry.result) {
      this.save({ answer: option.dataset.option, at: Date.now() });
      this.record(resultOf(option), option.textContent);
    }
    this.#explain(option);
    this.part(".feedback").scrollIntoView({ block: "nearest" });
  }

  /** @param {HTMLElement} chosen */
  #explain(chosen) {
    for (const option of this.options) option.ariaPressed = String(option === chosen);
    if (!chosen) return;
    const [seen, { result = seen }] = [resultOf(chosen), this.entry];
    chosen.dataset.seen = seen;
    this.tell(seen === result ? seen : seen === "right" ? "late" : "practice", [chosen.nextElementSibling.innerHTML]);
  }
}
