// What a scene keeps back while it asks.
import { all, element } from "../dom.js";

/** @typedef {import("../page.js").Page} Page */

const READOUTS = ".aside, .sentence, table, [data-announce], .controls [data-slot]";
/** The handles that would show where a hidden source is. @type {Record<string, string>} */
const HANDLES = { cursor: ".handle.cursor", ols: ".handle.ols" };

/** The elements that a name in `hide` stands for. @param {Page} page @param {HTMLElement[]} shown @param {string} layer */
function elementsOf({ figures, settings }, shown, layer) {
  const inView = (/** @type {string} */ selector) => shown.flatMap((it) => all(selector, it));
  const [figure, source] = layer.split("/");
  if (source) return source in HANDLES ? all(HANDLES[source], figures[figure].box) : [];
  if (layer !== "readout") return inView(`[data-layer~="${CSS.escape(layer)}"]`);
  // A slider whose setting is not given shows a result, such as the best λ.
  const results = inView(".slider [data-field]").filter(({ dataset }) => settings.state[dataset.field] === null);
  return [...inView(READOUTS), ...results.map((it) => it.parentElement)];
}

/** Cover one side of a figure's cursor, and follow the cursor for as long as `lasts()`. @param {Page["figures"][string]} figure @param {string} side @param {() => boolean} lasts */
function cover(figure, side, lasts) {
  const sheet = element("div", { className: "cover", ariaHidden: "true" }, "?");
  figure.canvas.append(sheet);
  const follow = () => {
    if (!lasts()) return sheet.remove();
    requestAnimationFrame(follow);
    const [x] = figure.data("cursor").x;
    if (!figure.view || x === undefined) return;
    const { area, width } = figure.view;
    const [at, gap] = [figure.toPixels(x, 0)[0], 6 * figure.magnification]; // for the marks on the cursor
    const [left, right] = side === "left" ? [area.left + 1, at - gap] : [at + gap, width];
    sheet.style.cssText = `inset: 0 auto auto ${left}px; width: ${Math.max(right - left, 0)}px; height: ${area.top + area.height}px`;
  };
  follow();
}

/**
 * Hide what the scene lists, from eyes and from screen readers. Returns the function that shows it again.
 * With `drawing`, a cover stays while the cursor glides, which so draws what was beyond it.
 * @param {Page} page @param {Scene} scene @returns {(drawing: boolean) => void}
 */
export function hide(page, { hide: layers = [], beyond }) {
  const shown = all(".in-focus, main > .controls");
  const elements = layers.flatMap((layer) => elementsOf(page, shown, layer));
  const ofFigures = layers.map((layer) => layer.split("/")).filter(([, source]) => source);
  // A screen reader speaks a description even when it is hidden.
  const described = all(".in-focus [aria-describedby]").map((it) => ({ it, by: it.getAttribute("aria-describedby") }));
  let covers = () => true;

  const toggle = (/** @type {boolean} */ hidden) => {
    document.documentElement.classList.toggle("concealing", hidden && layers.length > 0);
    for (const it of elements) it.classList.toggle("concealed", hidden);
    for (const { it, by } of described) it.setAttribute("aria-describedby", hidden && layers.length > 0 ? "" : by);
    for (const [figure, source] of ofFigures) if (source !== "beyond") page.figures[figure].showSource(source, !hidden, "scene");
  };
  toggle(true);
  for (const [figure, source] of ofFigures) if (source === "beyond") cover(page.figures[figure], beyond, () => covers());
  return (drawing) => {
    toggle(false);
    const revealed = page.lecture.state;
    covers = () => drawing && page.lecture.state === revealed && "moving" in page.root.dataset;
  };
}
