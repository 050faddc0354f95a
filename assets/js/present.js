import { all } from "./dom.js";
import { stageInSight } from "./focus.js";
import { notice } from "./notice.js";

const LINKED = [...new URLSearchParams(location.search).keys()]; // before the page writes its own link

/** The way into presenting. The rest, in presenting/, is fetched only by those who present. @param {import("./page.js").Page} page */
export async function wirePresenting(page) {
  const { settings, root } = page;
  /** @type {Promise<import("./presenting/lecture.js").Lecture>} */
  let lecture;
  const load = () => (lecture ??= import("./presenting/presenter.js").then(({ startPresenter }) => startPresenter(page, LINKED)));

  /** @param {Element} [button] */
  async function start(button) {
    const stage = button?.closest(".stage") ?? stageInSight() ?? all(".stage")[0];
    root.requestFullscreen?.().catch(() => {}); // refused in some frames; the window will do
    if (!lecture) window.earlyKeys = [];
    settings.set({ present: stage.id });
    await load().catch(() => {
      settings.set({ present: null });
      notice("presenting", "Presenting needs the server to start. Reload the page when it is back.");
    });
    delete window.earlyKeys;
  }

  for (const button of all("[data-present=start]")) button.onclick = () => start(button);
  addEventListener("keydown", (event) => {
    if (window.earlyKeys && !window.earlyKeys.includes(event) && !event.defaultPrevented) window.earlyKeys.push(event);
    const isTyping = event.target instanceof Element && event.target.matches("textarea, select, input[type=text], input[type=search], dialog *");
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented || isTyping);
    if (isPlain && event.key.toLowerCase() === "p" && settings.state.embed === null && settings.state.present === null) start();
  });

  // Without it an embedded stage still works, at a fixed size.
  if (settings.state.embed !== null) await import("./presenting/fit.js").then(({ keepFitted }) => keepFitted(page), () => {});
  if (settings.state.present !== null || settings.state.scene !== null) await load().catch((error) => {
    dispatchEvent(new Event("presenting-failed"));
    throw error;
  });
  delete window.earlyKeys;
  root.classList.remove("arriving");
}
