// @ts-nocheck
import { all, fill, showCases } from "../../js/dom.js";
import { pointHandle } from "../../js/field-handles.js";
import { clamp, format } from "../../js/numbers.js";
import { drawBowl, wireCamera } from "./bowl.js";
import { lookUp } from "../../js/plane/forms.js";
import { dotPaths, drawPaths, pathCursor, sixPaths } from "../../js/plane/paths.js";
import { drawPlane } from "../../js/plane/plane.js";
import { showCoefficients, showEstimates, showReadout, showScript } from "./readout.js";
import { drawEstimates, drawRules } from "./rules.js";
import { geometryOf } from "../../js/plane/geometry.js";

/** `draw`, skipped when its arguments are the same as last time. */
function whenChanged(draw) {
  let last = [];
  return (...now) => {
    if (now.some((value, index) => value !== last[index])) draw(...(last = now));
  };
}

/** Whichever of λ and the budget was set last is the one that is held. */
function wireHolding({ settings, derived, motion }) {
  settings.complete = (changes) => {
    if ((changes.t ?? null) !== null) return { ...changes, lam: null };
    return (changes.lam ?? null) !== null ? { ...changes, t: null } : changes;
  };
  const hold = (field) => settings.set({ [field]: field === "t" ? clamp(derived.state.t, 0, 6) : derived.state.lam });
  const switches = all("[data-holds]");
  for (const radio of switches) {
    radio.onchange = () => {
      motion.stop();
      hold(radio.value);
    };
  }
  settings.watch(["t"], ({ t }) => {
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
  const { settings, updates, derived, figures } = page;
  const stage = (id) => document.getElementById(id);
  const readout = document.querySelector("[data-testid=solution]");
  const moveCursor = pathCursor(figures.paths, (lam) => settings.set({ lam }));
  const outlines = page.details("outlines");

  const lines = whenChanged((source, ofDot) => drawPaths(figures.paths, ofDot ? dotPaths(source) : sixPaths(source, outlines.matters)));
  const cursor = whenChanged((source, ofDot, lam) => {
    const coef = ofDot ? source.coef : lookUp(source.pieces, [], lam).coef;
    moveCursor(lam, coef);
    showCoefficients(stage("path"), coef, lam);
  });
  const rules = whenChanged((forms, penalty, lam) => drawRules(figures.rules, forms, penalty, lam));
  const script = whenChanged((penalty, l1, lam) => showScript(stage("code"), { penalty, l1 }, lam));

  let geometry;
  function redraw() {
    const { state } = settings;
    const [plane_forms, path_forms, rule_forms] = ["plane_forms", "path_forms", "rule_forms"].map(page.details);
    if (!plane_forms || !path_forms || !rule_forms) return;
    geometry = geometryOf(state, plane_forms, outlines);
    const { lam, ols, budget } = geometry;
    showReadout(readout, geometry, state);
    derived.set({ lam, t: budget });
    fill({ budget: format(budget) }, stage("settings"));
    drawPlane(figures.plane, geometry);
    drawBowl(figures.bowl, geometry, state);

    const ofDot = state.paths === "dot";
    const source = ofDot ? geometry : path_forms[state.penalty];
    lines(source, ofDot);
    cursor(source, ofDot, lam);
    rules(rule_forms, state.penalty, lam);
    showEstimates(stage("thresholds"), drawEstimates(figures.rules, rule_forms, state.penalty, lam, ols), ols, lam);
    script(state.penalty, state.l1, lam);
  }

  updates.watch(null, redraw);
  settings.watch(null, (state, changed) => {
    if (geometry && changed.every((field) => field === "turn" || field === "tilt")) drawBowl(figures.bowl, geometry, state);
    // New forms are on their way for these two, and will redraw.
    else if (!changed.every((field) => field === "rho" || field === "l1")) redraw();
  });
  addHandles(page, wireHolding(page));
  wireCamera(page, figures.bowl);
}
