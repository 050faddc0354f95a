// @ts-nocheck
import { colour } from "../../js/dom.js";
import { SOLVER_TONES } from "./labels.js";

const NAMES = { descent: "coordinate descent", admm: "ADMM" };
const LATEST_LABEL = 20; // any further right, and a label would leave a phone's screen

/** Figure 17.3. The slower line is named part of the way down, and the faster one below its end if that is near. */
export function raceUpdate(descent, admm) {
  const runs = Object.entries({ descent, admm });
  const labelPass = ({ distances }, share) => Math.min(Math.round((distances.length - 1) * share), LATEST_LABEL);
  const height = (run) => run.distances[labelPass(run, 1)];
  runs.sort(([, a], [, b]) => b.distances.length - a.distances.length || height(b) - height(a));

  const update = { sources: {}, text: {}, cases: {} };
  const labels = runs.map(([solver, run], rank) => {
    update.sources[`race/${solver}`] = { x: run.distances.map((_, pass) => pass), y: run.distances };
    update.text[`${solver}_passes`] = `${run.distances.length - 1}`;
    update.cases[`${solver}_end`] = run.converged ? "settled" : "unsettled";
    const pass = labelPass(run, [0.5, 1][rank]);
    const [across, up] = rank === 1 && pass < LATEST_LABEL ? [0, -0.3] : [1, 0.15];
    return { x: pass + across, y: run.distances[pass] + up, text: NAMES[solver], colour: colour(SOLVER_TONES[solver]) };
  });
  labels[0].y = Math.max(labels[0].y, labels[1].y + 0.35);
  update.sources["race/labels"] = Object.fromEntries(Object.keys(labels[0]).map((key) => [key, labels.map((it) => it[key])]));
  return update;
}
