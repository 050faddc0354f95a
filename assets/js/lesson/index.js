import { all, fill, showCases } from "../dom.js";
import { pointHandle } from "../field-handles.js";
import { clamp, format } from "../numbers.js";
import { drawBowl, wireCamera } from "./bowl.js";
import { lookUp } from "./forms.js";
import { dotPaths, drawPaths, pathCursor, sixPaths } from "./paths.js";
import { drawPlane } from "./plane.js";
import { showCoefficients, showEstimates, showReadout, showScript } from "./readout.js";
import { drawEstimates, drawRules } from "./rules.js";
import { sceneOf } from "./scene.js";

/** `draw`, skipped when its arguments are the same as last time. */
function whenChanged(draw) {
  let last = [];
  return (...now) => {
    if (now.some((value, index) => value !== last[index])) draw(...(last = now));
  };
}

/** Whichever of λ and the budget was set last is the one that is held. */
function wireHolding({ view, derived, motion }) {
  view.complete = (changes) => {
    if ((changes.t ?? null) !== null) return { ...changes, lam: null };
    return (changes.lam ?? null) !== null ? { ...changes, t: null } : changes;
  };
  const hold = (field) => view.set({ [field]: field === "t" ? clamp(derived.state.t, 0, 6) : derived.state.lam });
  const switches = all("[data-holds]");
  for (const radio of switches) {
    radio.onchange = () => {
      motion.stop();
      hold(radio.value);
    };
  }
  view.watch(["t"], ({ t }) => {
    const held = t === null ? "lam" : "t";
    for (const radio of switches) radio.checked = radio.value === held;
    showCases({ held });
  });
  return hold;
}

function addHandles(page, hold) {
  const { plane, rules } = page.figures;
  const dot = pointHandle(page, plane, { x: "b1", y: "b2", label: "Least-squares point", hint: "drag me" });
  dot.element.dataset.testid = "ols-handle";
  for (const [field, name] of [["b1", "b₁"], ["b2", "b₂"]]) {
    const handle = pointHandle(page, rules, { x: field, y: field, label: `Least-squares estimate ${name}` });
    const holdLambda = (event) => (event.key?.startsWith("Arrow") ?? true) && hold("lam");
    for (const gesture of ["pointerdown", "keydown"]) handle.element.addEventListener(gesture, holdLambda, true);
  }
}

export default function start(page) {
  const { view, parts, derived, figures } = page;
  const stage = (id) => document.getElementById(id);
  const readout = document.querySelector("[data-testid=solution]");
  const moveCursor = pathCursor(figures.paths, (lam) => view.set({ lam }));
  const { outlines } = parts.state;

  const lines = whenChanged((source, ofDot) => drawPaths(figures.paths, ofDot ? dotPaths(source) : sixPaths(source, outlines.matters)));
  const cursor = whenChanged((source, ofDot, lam) => {
    const coef = ofDot ? source.coef : lookUp(source.pieces, [], lam).coef;
    moveCursor(lam, coef);
    showCoefficients(stage("path"), coef, lam);
  });
  const rules = whenChanged((forms, penalty, lam) => drawRules(figures.rules, forms, penalty, lam));
  const script = whenChanged((penalty, l1, lam) => showScript(stage("code"), { penalty, l1 }, lam));

  let scene;
  function redraw() {
    const { state } = view;
    const { plane_forms, path_forms, rule_forms } = parts.state;
    if (!plane_forms || !path_forms || !rule_forms) return;
    scene = sceneOf(state, plane_forms, outlines);
    const { lam, ols, budget } = scene;
    showReadout(readout, scene, state);
    derived.set({ lam, t: budget });
    fill({ budget: format(budget) }, stage("settings"));
    drawPlane(figures.plane, scene);
    drawBowl(figures.bowl, scene, state);

    const ofDot = state.paths === "dot";
    const source = ofDot ? scene : path_forms[state.penalty];
    lines(source, ofDot);
    cursor(source, ofDot, lam);
    rules(rule_forms, state.penalty, lam);
    showEstimates(stage("thresholds"), drawEstimates(figures.rules, rule_forms, state.penalty, lam, ols), ols, lam);
    script(state.penalty, state.l1, lam);
  }

  parts.watch(null, redraw);
  view.watch(null, (state, changed) => {
    if (scene && changed.every((field) => field === "turn" || field === "tilt")) drawBowl(figures.bowl, scene, state);
    // New forms are on their way for these two, and will redraw.
    else if (!changed.every((field) => field === "rho" || field === "l1")) redraw();
  });
  addHandles(page, wireHolding(page));
  wireCamera(page, figures.bowl);
}
