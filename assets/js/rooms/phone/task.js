import { taskFigure } from "../../../chapters/quiz/task-figure.js";
import { all, element } from "../../dom.js";

/** @type {Promise<unknown>} */
let bokeh;

/** The quiz's own figure, where every move is an answer. @param {HTMLElement} box @param {PollPrompt["task"]} task @param {(value: any) => void} answer */
export async function drawTask(box, { move, figure, posed }, answer) {
  const src = new URL("../../../bokeh.min.js", import.meta.url).href;
  await (bokeh ??= new Promise((onload, onerror) => document.head.append(element("script", { src, onload, onerror }))));
  Bokeh.set_log_level("warn");
  box.dataset.move = move;
  all(".awaited", box)[0].replaceWith(/** @type {HTMLTemplateElement} */ (all("template", box)[0]).content);

  let isHers = false;
  const moved = () => Object.values(task.moved());
  const task = taskFigure({ description: { taskFigures: { [move]: figure } }, figures: {} }, box, posed, () => isHers && answer(moved()));
  return {
    /** @param {Standing} standing */
    show({ value, isOpen, isRevealed }) {
      isHers = false;
      if (String(value) !== String(moved())) task.moveTo(value && Object.fromEntries(Object.keys(posed.fields).map((name, at) => [name, value[at]])));
      if (move === "dot") task.settings.set({ zeros: isRevealed });
      for (const handle of all(".handle", box)) handle.hidden = !isOpen;
      isHers = true;
    },
    remove: () => task.figure.remove(),
  };
}
