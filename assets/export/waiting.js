// What a page says while something waits for Python to start.
import { all } from "../js/dom.js";
import { notice } from "../js/notice.js";
import { stagesOf } from "../js/update.js";

const SIGN_AFTER = 250; // ms
const FAILED = "Python could not be loaded, so this page will keep trying. What is already drawn can still be dragged.";

/** A line at the foot of the page. @param {import("./python.js").Python} python */
export function showWaiting({ store }) {
  const show = () => {
    const { state, loaded, isAwaited } = store.state;
    const loading = loaded < 1 ? `Loading Python for these figures… ${10 * Math.floor(10 * loaded)}%` : "Starting Python…";
    notice("python", !isAwaited || state === "ready" ? null : state === "failed" ? FAILED : loading);
  };
  store.watch(["state", "isAwaited"], ({ state }) => {
    document.documentElement.dataset.python = state;
    setTimeout(show, state === "ready" ? 0 : SIGN_AFTER);
  });
  store.watch(["loaded"], show);
}

/** The figures of these stages say that they wait, and no others. @param {Element[]} stages */
export function markAwaited(stages) {
  for (const stage of all(".stage")) stage.toggleAttribute("data-awaited", stages.includes(stage));
}

/**
 * Mark the stages of each output until it has had its first answer.
 * @param {import("../js/page.js").Page} page @param {Record<string, Update>} usual the default view's updates, which show where each output goes
 */
export function markUnanswered(page, usual) {
  const unanswered = () => Object.keys(usual).filter((name) => !(name in page.updates.state) && page.outputs[name].state === "working");
  const mark = () => markAwaited(unanswered().flatMap((name) => stagesOf(page, name, usual[name])));
  page.updates.watch(null, mark);
  new MutationObserver(mark).observe(page.root, { attributeFilter: ["data-working"] });
}
