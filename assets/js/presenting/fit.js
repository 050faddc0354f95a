// Stages come in many shapes and text may not shrink, so the figures' size is found by trying.
import { all } from "../dom.js";

const PLACES = ["beside", "below"]; // of the readout
/** What is left out, in this order, until the figures are large enough. presenting.css says what each means. */
const SPARE = { scene: ["notes", "controls", "sentences", "numbers", "rows"], presented: ["notes", "rows"], embedded: ["rows"] };
const [SMALLEST, LARGE_ENOUGH] = [0.3, 0.52]; // a figure's height, as a share of the window's
const FEWEST_PIXELS = 190; // below which an embed had better scroll
const WIDE = 1.3; // a figure of at least this aspect has no circles to keep round, and may take any shape

/** @param {Element} box */
const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

/** Mark what must stay: the proof, and the controls that the reveal moves. @param {HTMLElement} stage @param {Scene | null} scene */
function markNeeded(stage, scene) {
  for (const it of all(".needed")) it.classList.remove("needed", "proof");
  const { ask = {}, reveal = {} } = scene?.settings ?? {};
  const moved = Object.keys(ask).filter((field) => ask[field] !== reveal[field]);
  const controls = all("[data-field], [data-reseed]").filter(({ dataset }) => moved.includes(dataset.field ?? dataset.reseed));
  for (const it of controls) it.classList.add("needed");
  const name = CSS.escape(scene?.proof ?? "");
  if (name) for (const it of all(`[data-slot="${name}"], #${name}`, stage)) it.classList.add("needed", "proof");
}

/** @param {HTMLElement} main @param {HTMLElement} stage @param {string[]} spares */
function fit(main, stage, spares) {
  const smallest = Math.max(SMALLEST, FEWEST_PIXELS / innerHeight);
  const parts = [main, ...all(".row, .aside, .scrolls", stage)];
  const isNarrowEnough = () => parts.every((it) => it.scrollWidth <= it.clientWidth + 1);
  const isWhole = () => !overflows(main) && isNarrowEnough();
  /** @param {{spare: string, place: string, height: number}} layout */
  const apply = ({ spare, place, height }) => {
    Object.assign(main.dataset, { spare, readout: place });
    main.style.setProperty("--figure", `${Math.floor(height * innerHeight)}px`);
  };
  /** The tallest figures that pass the test; 0 if there are none. @param {string} spare @param {string} place @param {() => boolean} test */
  const tallest = (spare, place, test, high = 1) => {
    const fits = (/** @type {number} */ height) => (apply({ spare, place, height }), test());
    let low = smallest;
    if (!fits(low)) return { spare, place, height: 0 };
    while (high - low > 0.012) [low, high] = fits((low + high) / 2) ? [(low + high) / 2, high] : [low, (low + high) / 2];
    return { spare, place, height: low };
  };

  for (const figure of all("figure", stage)) figure.classList.toggle("stretches", parseFloat(figure.style.getPropertyValue("--aspect")) >= WIDE);
  let best = { spare: spares.join(" "), place: PLACES[0], height: 0 };
  for (let count = 0; count <= spares.length && best.height < LARGE_ENOUGH; count++) {
    for (const place of PLACES) {
      const layout = tallest(spares.slice(0, count).join(" "), place, isWhole);
      if (layout.height > best.height * 1.06) best = layout; // a little more height is not worth a loss
    }
  }
  // A stage that cannot be whole scrolls, though only downwards.
  if (best.height === 0) best = PLACES.map((place) => tallest(best.spare, place, isNarrowEnough, LARGE_ENOUGH)).reduce((a, b) => (b.height > a.height ? b : a));
  apply({ ...best, height: best.height || smallest });
}

/** Make the presented or embedded stage fill the window, with its proof in view. @param {import("../page.js").Page} page */
export function keepFitted(page) {
  const [main] = all("main");
  let contents = "";
  /** Once the figures have been touched, they change size only if they must, and never during a gesture. */
  let [isTouched, isPressed] = [false, false];
  const measure = () => all(".in-focus :is(.aside > *, .controls, .cards, figure), #scene").map((it) => it.offsetHeight).join();
  const refit = () => {
    const [[stage], { scene }] = [all(".in-focus"), page.lecture.state];
    if (!stage) return;
    const scrolled = main.scrollTop;
    markNeeded(stage, scene);
    fit(main, stage, SPARE[scene ? "scene" : page.settings.state.present ? "presented" : "embedded"]);
    contents = measure();
    main.scrollTop = scrolled;
    all(".proof", stage).find((it) => it.checkVisibility())?.scrollIntoView({ block: "nearest" });
  };
  // What is on the stage takes time to come, and changes with the settings.
  const check = () => {
    if (!page.root.matches(".focused:not([data-moving])") || isPressed || measure() === contents) return;
    if (!isTouched || overflows(main)) refit();
  };
  new MutationObserver(check).observe(main, { subtree: true, childList: true, attributeFilter: ["hidden", "open"] });
  new MutationObserver(check).observe(page.root, { attributeFilter: ["data-moving"] });
  main.addEventListener("pointerdown", () => (isPressed = isTouched = true), true);
  main.addEventListener("keydown", ({ defaultPrevented }) => (isTouched ||= !defaultPrevented), true);
  for (const ending of ["pointerup", "pointercancel"]) addEventListener(ending, () => setTimeout(() => ((isPressed = false), check())), true);
  addEventListener("resize", refit);
  document.fonts.addEventListener("loadingdone", refit);
  const start = () => ((isTouched = false), queueMicrotask(refit));
  page.settings.watch(["present", "embed"], start);
  page.lecture.watch(["scene"], start);
  // The reveal should move nothing but the marks.
  page.lecture.watch(["step"], ({ step }) => (isTouched ||= step === "reveal"));
}
