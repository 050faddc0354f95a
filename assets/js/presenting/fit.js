// Stages come in many shapes and text may not shrink, so the figures' size is found by trying.
import { all } from "../dom.js";

const PLACES = ["beside", "below"]; // of the readout
/** What is left out, in this order, until the figures are large enough. presenting.css says what each means. */
const SPARE = ["notes", "controls", "sentences", "numbers"];
const [SMALLEST, LARGE_ENOUGH] = [0.25, 0.52]; // a figure's height, as a share of the screen's
const WIDE = 1.3; // a figure of at least this aspect has no circles to keep round, and may take any shape

/** @param {Element} box */
const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

/** Mark what must stay: the proof, and the controls that the reveal moves. @param {HTMLElement} stage @param {Scene | null} scene */
function markNeeded(stage, scene) {
  for (const it of all(".needed")) it.classList.remove("needed", "proof");
  const { ask = {}, reveal = {} } = scene?.settings ?? {};
  const moved = Object.keys(ask).filter((field) => ask[field] !== reveal[field]);
  const controls = all("[data-field], [data-reseed]").filter(({ dataset }) => !scene || moved.includes(dataset.field ?? dataset.reseed));
  for (const it of controls) it.classList.add("needed");
  const name = CSS.escape(scene?.proof ?? "");
  if (name) for (const it of all(`[data-slot="${name}"], #${name}`, stage)) it.classList.add("needed", "proof");
}

/** @param {HTMLElement} main @param {HTMLElement} stage */
function fit(main, stage) {
  const parts = () => all(".row, .aside, .scrolls, .listing, pre", stage).filter((it) => it.checkVisibility());
  const isWhole = () => !overflows(main) && !parts().some((it) => it.scrollWidth > it.clientWidth + 1);
  /** @param {{spare: string, place: string, height: number}} layout */
  const apply = ({ spare, place, height }) => {
    Object.assign(main.dataset, { spare, readout: place });
    main.style.setProperty("--figure", `${Math.floor(height * innerHeight)}px`);
  };
  /** The tallest figures that leave all in view; 0 if there are none. @param {string} spare @param {string} place */
  const tallest = (spare, place) => {
    const fits = (/** @type {number} */ height) => (apply({ spare, place, height }), isWhole());
    if (!fits(SMALLEST)) return { spare, place, height: 0 };
    let [low, high] = [SMALLEST, 1];
    while (high - low > 0.012) [low, high] = fits((low + high) / 2) ? [(low + high) / 2, high] : [low, (low + high) / 2];
    return { spare, place, height: low };
  };

  for (const figure of all("figure", stage)) figure.classList.toggle("stretches", parseFloat(figure.style.getPropertyValue("--aspect")) >= WIDE);
  let best = { spare: SPARE.join(" "), place: PLACES[0], height: 0 };
  for (let count = 0; count <= SPARE.length && best.height < LARGE_ENOUGH; count++) {
    for (const place of PLACES) {
      const layout = tallest(SPARE.slice(0, count).join(" "), place);
      if (layout.height > best.height * 1.06) best = layout; // a little more height is not worth a loss
    }
  }
  apply({ ...best, height: best.height || LARGE_ENOUGH });
}

/** Make the presented stage fill the screen, with its proof in view. @param {import("../page.js").Page} page */
export function keepFitted(page) {
  const [main] = all("main");
  const stageNow = () => all(".presenting .in-focus")[0];
  /** What is on the stage takes time to come, and changes with the settings. But nothing may jump during a gesture. */
  let contents = "";
  const measure = () => all(".in-focus :is(.aside > *, .controls, .cards, figure), #scene").map((it) => it.offsetHeight).join();
  const refit = () => {
    const stage = stageNow();
    if (!stage) return;
    fit(main, stage);
    contents = measure();
    all(".proof", stage).find((it) => it.checkVisibility())?.scrollIntoView({ block: "nearest" });
  };
  const start = () => {
    if (stageNow()) markNeeded(stageNow(), page.lecture.state.scene);
    refit();
  };
  let isPressed = false;
  const check = () => {
    if (!stageNow() || isPressed || "moving" in page.root.dataset || measure() === contents) return;
    if (contents === "" || overflows(main) || !("settled" in main.dataset)) refit();
  };
  new MutationObserver(() => requestAnimationFrame(check)).observe(main, { subtree: true, childList: true, attributeFilter: ["hidden"] });
  new MutationObserver(check).observe(page.root, { attributeFilter: ["data-moving"] });
  addEventListener("pointerdown", () => ((isPressed = true), (main.dataset.settled = "")), true);
  for (const ending of ["pointerup", "pointercancel"]) addEventListener(ending, () => ((isPressed = false), check()), true);
  addEventListener("resize", refit);
  document.fonts.addEventListener("loadingdone", refit);
  page.settings.watch(["present"], () => queueMicrotask(start));
  page.lecture.watch(["scene"], () => (delete main.dataset.settled, start()));
}
