import { all, element } from "./dom.js";

/** @typedef {import("./page.js").Page} Page */

/** Hide these layers of a stage or panel, and show the others among `named`. @param {Page} page @param {Element} within @param {string[]} named @param {string[]} hidden */
export function showLayers({ figures }, within, named, hidden) {
  for (const layer of named) {
    const [figure, source] = layer.split("/");
    if (source) figures[figure].showSource(source, !hidden.includes(layer));
    else for (const it of all(`[data-layer~="${layer}"]`, within)) it.classList.toggle("withheld", hidden.includes(layer));
  }
}

/** Bring a figure, or a stage's first, to the front of its panel. Where there is room for one thing only, that shows. @param {Element} target */
export function bringToFront(target) {
  const panel = target.closest(".panel");
  const front = target.matches("figure, .aside") ? target : (target.querySelector("figure") ?? target);
  if (!panel) return;
  for (const it of all(".stage, figure, .aside", panel)) it.classList.toggle("front", it.contains(front));
  for (const tab of all("[data-tab]", panel)) {
    const isAside = front.matches(".aside") && tab.dataset.tab === "";
    tab.ariaPressed = String(isAside || tab.dataset.tab === front.id);
  }
}

/** Scroll to the first paragraph about a figure or stage, where its panel holds several. @param {Element} target */
export function scrollToText(target) {
  const section = target.closest(".beside");
  const steps = section ? all(".step", section) : [];
  const index = steps.findIndex(({ dataset }) => dataset.front && target.contains(document.getElementById(`figure-${dataset.front}`)));
  if (index <= 0) section?.scrollIntoView();
  else scrollBy(0, steps[index].getBoundingClientRect().top - coveredBy(all(".panel", section)[0], steps[index]));
}

/** How much of the top of the window a panel hides from a paragraph: none, when it stands beside it. @param {Element} panel @param {Element} step */
function coveredBy(panel, step) {
  const [above, text] = [panel, step].map((it) => it.getBoundingClientRect());
  return above.left < text.right && text.left < above.right ? Math.min(above.height, innerHeight) : 0;
}

/** A small screen shows one figure of a panel at a time, or the numbers and captions of the stage in front. @param {HTMLElement} panel */
function addTabs(panel) {
  /** @type {(text: string, id: string, target: () => Element) => HTMLElement} */
  const tab = (text, id, target) => {
    const button = element("button", { type: "button", onclick: () => bringToFront(target()) }, text);
    button.dataset.tab = id;
    return button;
  };
  const tabs = all("figure", panel).map((figure) => tab(`Fig. ${figure.dataset.number}`, figure.id, () => figure));
  const aside = () => panel.querySelector(".stage.front .aside") ?? panel.querySelector(".aside");
  if (tabs.length > 0 && aside()) tabs.push(tab("Details", "", aside));
  if (tabs.length > 1) panel.append(element("div", { className: "tabs", role: "group", ariaLabel: "What shows" }, ...tabs));
  bringToFront(panel.querySelector(".stage") ?? panel);
}

/** The figures follow the paragraph that is being read. Returns the function that shows them whole. @param {Page} page @param {HTMLElement} section */
function followReading(page, section) {
  const [[panel], steps] = [all(".panel", section), all(".step", section)];
  const adds = steps.map((step) => step.dataset.adds.split(" ").filter(Boolean));
  let [reached, earned] = [-1, 0];

  const show = (/** @type {number} */ index) => {
    showLayers(page, panel, adds.flat(), adds.slice(Math.max(index, earned) + 1).flat());
    if (index === reached) return;
    reached = index;
    steps.forEach((step, at) => step.classList.toggle("reading", at === index));
    const named = steps.slice(0, index + 1).findLast((step) => step.dataset.front);
    bringToFront(named ? page.figures[named.dataset.front].box : (panel.querySelector(".stage") ?? panel));
  };
  const follow = () => {
    const top = coveredBy(panel, steps[0]);
    // At the top of the page the line starts higher, so that a chapter opens on its first idea alone.
    const line = top + Math.min((innerHeight - top) * 0.55, 2 * scrollY);
    show(Math.max(steps.findLastIndex((step) => step.getBoundingClientRect().top < line), 0));
  };
  const earn = (/** @type {number} */ index) => {
    earned = Math.max(earned, index);
    show(reached);
  };
  addEventListener("scroll", follow, { passive: true });
  follow();
  steps.forEach((step, index) => step.addEventListener("focusin", () => earn(index)));
  steps.forEach((step, index) => step.addEventListener("click", () => earn(index)));
  panel.addEventListener("focusin", ({ target }) => /** @type {Element} */ (target).closest(".withheld") && earn(steps.length));
  return () => earn(steps.length);
}

/** Returns the function that shows a stage or figure whole, for a reader who did not come by way of its text. @param {Page} page */
export function wireStories(page) {
  const wholes = new Map(all(".beside").map((section) => (addTabs(all(".panel", section)[0]), [section, followReading(page, section)])));
  /** @param {Element} target */
  const showWhole = (target) => wholes.get(target.closest(".beside"))?.();

  const isOwnView = Object.entries(page.fields).some(([name, field]) => field.linked && page.settings.state[name] !== field.default);
  page.settings.watch(["embed", "present"], ({ embed, present }) => {
    if (isOwnView || embed !== null || present !== null) for (const whole of wholes.values()) whole();
  });
  return showWhole;
}
