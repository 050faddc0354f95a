import { Card } from "./card.js";

/** @typedef {import("./progress.js").Entry} Entry */

/** A task on a live figure. The figure's scripts are fetched only when the task is opened. */
export class TaskCard extends Card {
  /** @type {ReturnType<typeof import("./task-figure.js").taskFigure>} */
  #figure = null;
  /** @type {Values} */
  #solution;

  /** Its figure and settings, once it has been drawn. */
  get task() {
    return this.#figure;
  }

  /** @param {Entry} entry */
  attemptOf({ answer }) {
    return { given: answer, typed: "" };
  }

  /** @param {Entry} entry */
  async restore({ answer }) {
    this.#figure ??= await this.#build();
    if (this.#figure.moveTo(answer)) await this.markStored();
  }

  async reveal() {
    if (!this.#figure) return;
    this.#figure.moveTo(this.#solution);
    this.tell("right", (await this.ask("solve", { given: {} })).feedback);
  }

  async #build() {
    const posed = await this.ask("pose", { last: {}, afresh: false });
    this.#solution = posed.solution;
    const { taskFigure } = await import("./task-figure.js");
    if (this.#figure) return this.#figure;
    this.part(".awaited").replaceWith(/** @type {HTMLTemplateElement} */ (this.part("template")).content);
    // Removing the last feedback would shift the page under the finger, and its advice is still of use.
    const figure = taskFigure(this.page, this.box, posed, () => this.part(".feedback").classList.add("stale"));
    this.part("[data-check]").onclick = () => this.submit(figure.moved());
    this.part("[data-put-back]").onclick = () => figure.moveTo(null);
    return (this.#figure = figure);
  }
}
