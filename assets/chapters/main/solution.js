import { geometryOf } from "../../js/plane/geometry.js";
import { Store } from "../../js/store.js";

/**
 * @typedef {import("../../js/page.js").Page} Page
 * @typedef {ReturnType<typeof geometryOf>} Geometry
 * @typedef {(listener: (geometry: Geometry) => void) => void} OnSolution calls its listener now, and at each change
 * @typedef {(page: Page, stage: HTMLElement, onSolution: OnSolution) => void} StartStage
 */

export const CAMERA = ["turn", "tilt"];
/** New forms are on their way when one of these changes, and will redraw. */
const IN_FORMS = ["rho", "l1"];

/** Look the dot's solution up once for all the stages. Whichever of λ and the budget was set last is held. @param {Page} page @returns {OnSolution} */
export function followSolution({ settings, updates, derived, details, figures }) {
  settings.complete = (changes) => {
    if ((changes.t ?? null) !== null) return { ...changes, lam: null };
    return (changes.lam ?? null) !== null ? { ...changes, t: null } : changes;
  };
  const solved = new Store({ geometry: /** @type {Geometry} */ (null), forms: {} });
  const solve = () => {
    if (!details("plane_forms") || !details("outlines")) return;
    const geometry = geometryOf(settings.state, details("plane_forms"), details("outlines"));
    derived.set({ lam: geometry.lam, t: geometry.budget });
    solved.set({ geometry });
  };
  updates.watch(null, (forms, changed) => (changed.includes("plane_forms") || !solved.state.geometry ? solve() : solved.set({ forms })));
  for (const figure of Object.values(figures)) figure.onLayout(solve); // labels keep their distances in pixels
  settings.watch(null, (_, changed) => {
    if (![CAMERA, IN_FORMS].some((fields) => changed.every((field) => fields.includes(field)))) solve();
  });
  return (listener) => solved.watch(null, ({ geometry }) => geometry && listener(geometry));
}

/** `draw`, skipped when its arguments are the same as last time. @template {any[]} Arguments @param {(...values: Arguments) => void} draw */
export function whenChanged(draw) {
  /** @type {unknown[]} */
  let last = [];
  return (/** @type {Arguments} */ ...now) => {
    if (now.every((value, index) => value === last[index])) return;
    last = now;
    draw(...now);
  };
}
