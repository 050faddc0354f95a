// @ts-nocheck
import { all, element } from "./dom.js";
import { stageInSight } from "./focus.js";
import { isCarried, linkTo } from "./link.js";
import { fromWire, mapValues } from "./numbers.js";

const REVEAL = 1800;
const CLICKER = { PageDown: 1, PageUp: -1 };

/** Leaving a page would end full screen, so a page that is full screen carries the next ones in a frame. */
function open(url) {
  if (!document.fullscreenElement) return location.replace(url);
  const frame = element("iframe", { className: "carried", name: "carried", title: "The lesson", src: url });
  frame.onload = () => frame.contentWindow.focus();
  for (const child of document.body.children) child.inert = true;
  document.body.append(frame);
}

/** Presenting: one stage fills the screen, and a clicker steps through the prepared scenes. */
export function wirePresenting(page, steps) {
  const { settings, motion } = page;
  const stepIndex = () => steps.findIndex(({ id }) => id === settings.state.scene);

  function go(direction) {
    const here = stepIndex();
    // With no scene yet, start at this stage's first, or else this page's.
    const first = [({ settings: own, stage }) => own && stage === settings.state.present, ({ settings: own }) => own, () => true];
    const step = steps[here >= 0 ? here + direction : first.map((test) => steps.findIndex(test)).find((at) => at >= 0)];
    if (!step) return;
    if (!step.settings) return open(`${step.link}&present=${step.stage}&scene=${step.id}`);
    settings.set({ present: step.stage, scene: step.id });
    motion.glide(mapValues(step.settings, fromWire), step.answer ? REVEAL : 0);
  }

  function start(event) {
    const stage = event?.target.closest(".stage") ?? stageInSight();
    if (stage) settings.set({ present: stage.id });
    document.documentElement.requestFullscreen?.().catch(() => {}); // refused in some frames; the window will do
    if (!stage) go(1);
  }

  function end() {
    const stage = settings.state.present;
    if (isCarried) return parent.location.assign(`${linkTo(page, { present: null, scene: null })}#${stage}`);
    settings.set({ present: null, scene: null });
    if (document.fullscreenElement) document.exitFullscreen();
    document.getElementById(stage)?.scrollIntoView({ block: "center" });
  }

  const [question, answer, count, menu] = ["question", "answer", "count", "stage"].map((it) => document.getElementById(`scene-${it}`));
  const headingAbove = (stage) => stage.previousElementSibling && all("h1, h2", stage.previousElementSibling).at(-1);
  const titleOf = (stage) => (stage.querySelector("figcaption b") ?? headingAbove(stage))?.textContent ?? stage.id;
  menu.append(...all(".stage").map((stage) => new Option(titleOf(stage), stage.id)));
  menu.onchange = () => settings.set({ present: menu.value, scene: null });
  settings.watch(["present", "scene"], ({ present }) => {
    const index = stepIndex();
    // The project's own scene file, rendered by the server.
    question.innerHTML = steps[index]?.question ?? "";
    answer.innerHTML = steps[index]?.answer ?? "";
    count.textContent = index < 0 ? "Scenes" : `${(index >> 1) + 1} / ${steps.length / 2}`;
    menu.value = present;
  });

  const buttons = { start, end, next: () => go(1), back: () => go(-1) };
  for (const button of all("[data-present]")) button.onclick = buttons[button.dataset.present];
  const onKey = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    const presenting = settings.state.present !== null;
    const typing = event.target.matches("textarea, select, input[type=text], input[type=search]");
    if (presenting && event.key in CLICKER) go(CLICKER[event.key]);
    else if (presenting && event.key === "Escape") end();
    else if (event.key.toLowerCase() === "p" && !typing && settings.state.embed === null) (presenting ? end : start)();
    else return;
    event.preventDefault();
  };
  addEventListener("keydown", onKey, true);
  // In full screen the browser keeps Escape to itself.
  const host = isCarried ? parent.document : document;
  host.addEventListener("fullscreenchange", () => {
    if (!host.fullscreenElement && !document.querySelector("iframe.carried") && settings.state.present !== null) end();
  });
}
