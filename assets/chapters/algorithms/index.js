import { showUpdate } from "../../js/update.js";
import { drawLabels } from "./labels.js";
import { framesOf } from "./steps.js";

/** Python sends the runs and the race for every λ. Show those for the λ that is chosen. @param {import("../../js/page.js").Page} page */
export default function start(page) {
  const { updates, frames, figures } = page;

  function showRuns() {
    const [descent, admm, race] = ["descent", "admm", "race"].map((output) => page.details(output)?.[frames.state.lam?.index]);
    if (!descent || !admm || !race) return; // a busy server sends the page before its outputs
    updates.set({ runs: { ...race, frames: { step: framesOf(descent), round: framesOf(admm) } } });
  }

  frames.watch(["lam"], ({ lam }) => {
    if (!lam) return;
    const landscape = Object.entries(lam.updates[lam.index].sources).map(([key, data]) => [key.replace("descent/", "admm/"), data]);
    showUpdate(page, { sources: Object.fromEntries(landscape) });
    showRuns();
  });
  updates.watch(["descent", "admm", "race"], showRuns);
  for (const [field, figure] of Object.entries({ step: figures.descent, round: figures.admm })) {
    const label = () => frames.state[field] && drawLabels(figure);
    frames.watch([field], label);
    figure.onLayout(label);
  }
}
