// What a page says while something waits for Python to start.
import { all } from "../js/dom.js";
import { notice } from "../js/notice.js";
import { stagesOf } from "../js/update.js";

const SIGN_AFTER = 250; // ms
const FAILED = "Python could not be loaded, so this page will keep trying. What is already drawn can still be dragged.";

/** A line at the foot of the page. @param {import("./python.js").Python} python */
export function showWaiting({ store }) {
  const show = () => {
    const { state, loaded, awaited } = store.state;
    const loading = loaded < 1 ? `Loading Python for these figures… ${10 * Math.floor(10 * loaded)}%` : "Starting Python…";
    notice("python", !awaited || state === "ready" ? null : state === "failed" ? FAILED : loading);
  };
  store.watch(["state", "awaited"], ({ state }) => {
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
 * Mark the stages of each output whose first answer waits for Python. Once that runs, a slow one shows its progress instead.
 * @param {import("../js/page.js").Page} page @param {import("./python.js").Python} python
 * @param {Record<string, Update>} usual the default view's quick updates, which show where those outputs go
 */
export function markUnanswered(page, { store }, usual) {
  const mark = () => {
    const { awaited, state } = store.state;
    const waiting = Object.values(page.outputs).filter(
      ({ name, slow }) => awaited.split(" ").includes(name) && !(name in page.updates.state) && !(slow && state === "ready"),
    );
    markAwaited(waiting.flatMap(({ name, boxes }) => [...stagesOf(page, name, usual[name]), ...boxes.map((box) => box.closest(".stage"))]));
  };
  page.updates.watch(null, mark);
  store.watch(["awaited", "state"], mark);
}
