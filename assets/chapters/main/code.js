import { fill, showCases } from "../../js/dom.js";
import { toWire } from "../../js/numbers.js";
import { whenChanged } from "./solution.js";

/** The script under "In code". @type {import("./solution.js").StartStage} */
export function startCode({ settings }, stage, onSolution) {
  const show = whenChanged((penalty, l1, lam) => {
    // scikit-learn has a class for each end of the lasso share, and none that takes λ = 0 or ∞.
    const byShare = penalty !== "enet" ? penalty : l1 === 0 ? "ridge" : "enet";
    showCases({ model: lam === 0 ? "ols" : lam > 1e100 ? "nothing" : byShare }, stage);
    fill({ lam: String(toWire(Number(lam.toPrecision(12)))), l1: String(l1) }, stage);
  });
  onSolution(({ lam }) => show(settings.state.penalty, settings.state.l1, lam));
}
