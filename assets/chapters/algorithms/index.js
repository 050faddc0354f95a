// @ts-nocheck
import { showUpdate } from "../../js/update.js";
import { admmFrames, descentFrames } from "./frames.js";
import { drawLabels } from "./labels.js";
import { raceUpdate } from "./race.js";

/** The server sends both solvers' runs for every λ. Hand the pair for the λ that shows to the steppers, as frames. */
export default function start(page) {
  const { updates, frames, figures } = page;

  function loadRuns() {
    const [descent, admm] = ["descent", "admm"].map((solver) => page.details(solver)[frames.state.lam.index]);
    const ofRuns = { step: descentFrames(descent), round: admmFrames(admm) };
    updates.set({ runs: { frames: ofRuns, ...raceUpdate(descent, admm) } });
  }

  frames.watch(["lam"], ({ lam: { updates: landscapes, index } }) => {
    const landscape = Object.entries(landscapes[index].sources).map(([key, data]) => [key.replace("descent/", "admm/"), data]);
    showUpdate(page, { sources: Object.fromEntries(landscape) });
    loadRuns();
  });
  updates.watch(["descent", "admm"], loadRuns);
  frames.watch(["step", "round"], () => ["descent", "admm"].forEach((solver) => drawLabels(figures[solver])));
}
