// @ts-nocheck
import { Card } from "./card.js";

/** A task on a live figure. The figure and its scripts are fetched only when the task is opened. */
export class TaskCard extends Card {
  #figure = null;

  async restore({ answer }) {
    this.#figure ??= await this.#build();
    if (this.#figure.moveTo(answer)) await this.mark({ given: this.#figure.moved(), typed: "" });
  }

  async reveal() {
    this.#figure?.moveTo({ ...this.#figure.moved(), ...this.solution });
    if (this.#figure) await this.mark({ given: this.#figure.moved(), typed: "" });
  }

  async #build() {
    const posed = await this.ask("pose", { last: {}, afresh: false });
    this.solution = posed.solution;
    const { taskFigure } = await import("./task-figure.js");
    if (this.#figure) return this.#figure;
    this.part(".awaited").replaceWith(this.part("template").content);
    // Removing the last feedback would shift the page under the finger, and its advice is still of use.
    const figure = taskFigure(this.page, this.box, posed, () => this.part(".feedback").classList.add("stale"));
    this.part("[data-check]").onclick = () => {
      const given = figure.moved();
      this.attempt(() => this.mark({ given, typed: "" }, given));
    };
    this.part("[data-put-back]").onclick = () => figure.moveTo(null);
    return (this.#figure = figure);
  }
}
