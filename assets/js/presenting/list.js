import { all, element } from "../dom.js";

/** @param {HTMLElement} stage */
const titleOf = (stage) => stage.querySelector("figcaption b")?.textContent.replace(/\.$/, "") ?? stage.id;

/** Open the list of the scenes by title, and of this chapter's stages. @param {import("./lecture.js").Lecture} lecture */
export function showList(lecture) {
  const { page, scenes } = lecture;
  const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("scene-list"));
  /** @type {(text: string, isCurrent: boolean, act: () => void) => HTMLElement} */
  const entry = (text, isCurrent, act) =>
    element("button", { type: "button", ariaCurrent: String(isCurrent), autofocus: isCurrent, onclick: () => (dialog.close(), act()) }, text);
  /** @type {(title: string, entries: HTMLElement[]) => HTMLElement} */
  const group = (title, entries) => element("section", {}, element("h3", {}, title), ...entries);

  const ofScene = (/** @type {Scene} */ scene) =>
    entry(`${scenes.indexOf(scene) + 1}. ${scene.title}`, scene === page.lecture.state.scene, () => lecture.goTo({ scene, step: "ask" }));
  const ofStage = (/** @type {HTMLElement} */ stage) => entry(titleOf(stage), false, () => page.settings.set({ present: stage.id, scene: null }));
  // A course may come back to a chapter, so each run of scenes has its own heading.
  const starts = scenes.map((_, at) => at).filter((at) => scenes[at].chapter !== scenes[at - 1]?.chapter);
  const runs = starts.map((at, run) => group(scenes[at].chapter, scenes.slice(at, starts[run + 1]).map(ofScene)));
  all(".entries", dialog)[0].replaceChildren(...runs, group("This page, with no question", all(".stage").map(ofStage)));

  dialog.onkeydown = (event) => {
    const [by, buttons] = [{ ArrowDown: 1, ArrowUp: -1 }[event.key], all(".entries button", dialog)];
    if (!by) return;
    event.preventDefault();
    buttons[buttons.indexOf(/** @type {HTMLElement} */ (event.target)) + by]?.focus();
  };
  dialog.showModal();
}
