// The lecturer's commands, and the words round the stage.
import { all } from "../dom.js";
import { isCarried, linkTo } from "../link.js";
import { wireRoom } from "../rooms/projector/controls.js";
import { keepFitted } from "./fit.js";
import { commandOf } from "./keys.js";
import { Lecture } from "./lecture.js";
import { showList } from "./list.js";
import { wirePen } from "./pen.js";
import { STEPS } from "./plan.js";

/** @typedef {import("../page.js").Page} Page */

/** @param {Lecture} lecture */
function showWords(lecture) {
  const [question, answer, count, end] = ["question", "answer", "count", "end"].map((it) => document.getElementById(`scene-${it}`));
  lecture.page.lecture.watch(null, ({ scene, step }) => {
    // The server made these from Markdown. The answer takes its room from the start, so that the reveal moves nothing.
    question.innerHTML = scene?.question ?? "";
    answer.innerHTML = scene?.answer ?? "";
    answer.classList.toggle("concealed", STEPS[step]?.view !== "reveal");
    count.textContent = scene ? `${lecture.plan.indexOf(scene) + 1} / ${lecture.plan.length}` : "";
    end.hidden = step !== "end";
    lecture.page.root.dataset.lecture = step ?? "";
  });
}

/** @param {Page} page */
function leave(page) {
  const place = all(".in-focus")[0]?.id ?? "";
  if (isCarried) return parent.location.assign(`${linkTo(page, { present: null, scene: null })}#${place}`);
  page.settings.set({ present: null, scene: null });
  if (document.fullscreenElement) document.exitFullscreen();
  document.getElementById(place)?.scrollIntoView({ block: "center" });
}

/** @param {Page} page @param {string[]} linked the keys of the link that opened the page */
export function startPresenter(page, linked) {
  const lecture = new Lecture(page, linked);
  const [pen, [blank]] = [wirePen(), all("#blank")];
  const host = isCarried ? parent.document : document;
  const isPresenting = () => page.settings.state.present !== null;
  showWords(lecture);
  keepFitted(page);
  const room = document.getElementById("room-bar") && wireRoom(lecture);
  page.lecture.watch(["scene"], pen.erase);
  page.settings.watch(["present"], () => (pen.erase(), pen.toggle(false), (blank.hidden = true)));

  const closeDialogs = () => all("dialog[open]").forEach((it) => /** @type {HTMLDialogElement} */ (it).close());
  /** @param {number} direction */
  const step = (direction) => {
    closeDialogs();
    if (blank.hidden && !room?.step(direction)) lecture.step(direction);
    blank.hidden = true;
  };
  /** @type {Record<string, () => unknown>} */
  const commands = {
    ...room?.commands,
    next: () => step(1),
    back: () => step(-1),
    blank: () => (closeDialogs(), (blank.hidden = !blank.hidden)),
    pen: () => pen.toggle(),
    erase: pen.erase,
    list: () => (closeDialogs(), showList(lecture)),
    fullscreen: () => host.documentElement.requestFullscreen?.().catch(() => {}),
    escape: () => (!blank.hidden ? (blank.hidden = true) : pen.isDown() ? pen.toggle(false) : leave(page)),
    end: () => (closeDialogs(), leave(page)),
  };
  for (const button of all("[data-present]:not([data-present=start])")) {
    button.onclick = ({ detail }) => {
      if (detail > 0) button.blur(); // or a clicker's space would press it again
      commands[button.dataset.present]();
    };
  }
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const command = isPresenting() && !event.defaultPrevented && commandOf(event);
    if (!command) return;
    event.preventDefault();
    if (!event.repeat) commands[command]?.();
  };
  addEventListener("keydown", onKey, true);
  for (const event of window.earlyKeys ?? []) onKey(event);
  // In full screen the browser keeps Escape to itself.
  const onFullscreen = () => host.fullscreenElement || document.querySelector("iframe.carried") || !isPresenting() || leave(page);
  host.addEventListener("fullscreenchange", onFullscreen);
  addEventListener("pagehide", () => host.removeEventListener("fullscreenchange", onFullscreen));
  return lecture;
}
