import { showPicture } from "../picture.js";
import { admmReel, descentReel } from "./frames.js";
import { drawLabels } from "./labels.js";
import { racePicture } from "./race.js";

/** The server sends both solvers' runs for every λ. Hand the pair for the λ that shows to the steppers, as reels. */
export default function start(page) {
  const { parts, reels, figures } = page;

  function loadRuns() {
    const [descent, admm] = ["descent", "admm"].map((solver) => parts.state[solver][reels.state.lam.index]);
    const reelsOfRuns = { step: descentReel(descent), round: admmReel(admm) };
    parts.set({ runs: { picture: true, reels: reelsOfRuns, ...racePicture(descent, admm) } });
  }

  reels.watch(["lam"], ({ lam: { frames, index } }) => {
    const landscape = Object.entries(frames[index].sources).map(([key, data]) => [key.replace("descent/", "admm/"), data]);
    showPicture(page, { sources: Object.fromEntries(landscape) });
    loadRuns();
  });
  parts.watch(["descent", "admm"], loadRuns);
  reels.watch(["step", "round"], () => ["descent", "admm"].forEach((solver) => drawLabels(figures[solver])));
}
