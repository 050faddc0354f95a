import { fill } from "../../js/dom.js";
import { format } from "../../js/numbers.js";
import { lookUp } from "../../js/plane/forms.js";
import { pixelOf } from "../../js/plane/labels.js";
import { dotPaths, drawPaths, pathCursor, sixPaths } from "../../js/plane/paths.js";
import { whenChanged } from "./solution.js";

/** The coefficients under the cursor. @param {HTMLElement} stage @param {number[]} coef @param {number} lam */
function showCoefficients(stage, coef, lam) {
  const slots = Object.fromEntries(coef.map((value, index) => [`path${index + 1}`, format(value, 3)]));
  fill({ ...slots, lam: format(lam), kept: String(coef.filter((value) => value !== 0).length) }, stage);
}

/** Figure 11.3. @type {import("./solution.js").StartStage} */
export function startPath({ settings, figures, details }, stage, onSolution) {
  const moveCursor = pathCursor(figures.paths, (/** @type {number} */ lam) => settings.set({ lam }));
  const lines = whenChanged((source, ofDot, _pixel) => drawPaths(figures.paths, ofDot ? dotPaths(source) : sixPaths(source, details("outlines").matters)));
  const cursor = whenChanged((source, ofDot, lam) => {
    const coef = ofDot ? source.coef : lookUp(source.pieces, [], lam).coef;
    moveCursor(lam, coef);
    showCoefficients(stage, coef, lam);
  });
  onSolution((geometry) => {
    const ofDot = settings.state.paths === "dot";
    const source = ofDot ? geometry : details("path_forms")?.[settings.state.penalty];
    if (!source) return;
    lines(source, ofDot, pixelOf(figures.paths));
    cursor(source, ofDot, geometry.lam);
  });
}
