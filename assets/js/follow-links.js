import { all } from "./dom.js";
import { closeFloating, floatEmbedded, floatPanel, isInSight } from "./floating.js";
import { notice } from "./notice.js";
import { fromWire, mapValues, toWire } from "./numbers.js";
import { bringToFront, scrollToText } from "./story.js";
import { stagesOf } from "./update.js";

/** @typedef {import("./page.js").Page} Page */

/** The settings that shape a stage: those that it declares, or else those of its controls, handles and outputs. @param {Page} page @param {HTMLElement} stage */
function fieldsOf(page, stage) {
  if (stage.dataset.fields) return stage.dataset.fields.split(" ");
  const controls = all("[data-field], [data-reseed]", stage).map(({ dataset }) => dataset.field ?? dataset.reseed);
  const outputs = Object.values(page.outputs).filter(({ name }) => stagesOf(page, name).includes(stage));
  return [...controls, ...outputs.flatMap(({ name, fields }) => [...fields, ...Object.keys(page.updates.state[name]?.frames ?? {})])];
}

/** @param {string} hash */
const targetOf = (hash) => document.getElementById(hash.slice(1));

/**
 * A link to a figure sets that figure alone, and shows it where the reader is. Back undoes it.
 * @param {Page} page @param {(target: Element) => void} showWhole
 */
export function followLinks(page, showWhole) {
  /** @param {URL} url @param {Element} link */
  function show(url, link) {
    closeFloating();
    if (url.pathname !== location.pathname) return floatEmbedded(url, link);
    const target = targetOf(url.hash);
    const panel = /** @type {HTMLElement} */ (target?.closest(".panel"));
    if (!panel) return;
    if (target.closest(".beside") !== link?.closest(".beside")) showWhole(target);
    bringToFront(target);
    const shown = target.querySelector(".canvas") ?? target;
    if (isInSight(shown)) return;
    // Beside the reader's own paragraphs, the panel is only leaving with the end of its text.
    floatPanel(panel, link);
    const hiddenBy = shown.getBoundingClientRect().bottom - panel.getBoundingClientRect().bottom;
    panel.scrollTop = Math.min(hiddenBy, shown.getBoundingClientRect().top - panel.getBoundingClientRect().top);
  }

  /** The changes that a link asks for. @param {HTMLAnchorElement} link */
  function changesOf(link) {
    const linked = JSON.parse(link.dataset.settings ?? "{}");
    const stage = /** @type {HTMLElement} */ (targetOf(link.hash)?.closest(".stage"));
    const own = stage ? fieldsOf(page, stage) : Object.keys(linked);
    const wanted = (/** @type {string} */ name) => own.includes(name) || linked[name] !== toWire(page.fields[name].default);
    return Object.fromEntries(Object.entries(linked).filter(([name]) => wanted(name)));
  }

  addEventListener("click", (event) => {
    const link = /** @type {HTMLAnchorElement} */ (/** @type {Element} */ (event.target).closest?.(":is(.prose, .quiz) a[href]"));
    const toOtherFigure = link?.origin === location.origin && link.pathname !== location.pathname && link.search && link.hash;
    if (!(link?.dataset.settings || toOtherFigure) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const settings = changesOf(link);
    const before = mapValues(settings, (_, name) => toWire(page.settings.state[name]));
    history.replaceState({ ...history.state, settings: { ...history.state?.settings, ...before } }, "");
    history.pushState({ ...history.state, settings, shown: link.href }, "", toOtherFigure ? location.href : link.hash || undefined);
    show(new URL(link.href), link);
    page.motion.glide(mapValues(settings, fromWire));
  });
  addEventListener("popstate", ({ state }) => {
    if (state?.settings) page.motion.glide(mapValues(state.settings, fromWire), 0);
    if (state?.shown) show(new URL(state.shown), null);
    else closeFloating();
  });
  addEventListener("keydown", ({ key }) => key === "Escape" && closeFloating());

  const opened = targetOf(location.hash);
  notice("place", location.hash && !opened ? `This page has no figure called “${location.hash.slice(1, 41)}”.` : null);
  if (!opened?.closest(".panel")) return;
  showWhole(opened);
  // The browser's own scroll to a pinned element goes astray, and is repeated until the page has loaded.
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const go = () =>
    requestAnimationFrame(() => {
      if (arrival?.type === "navigate") scrollToText(opened);
      requestAnimationFrame(() => bringToFront(opened));
    });
  if (document.readyState === "complete") go();
  else addEventListener("load", go);
}
