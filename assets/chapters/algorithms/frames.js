// @ts-nocheck
import { format } from "../../js/numbers.js";

const show = (value) => format(value, 3);
const between = ([x, y], first, last) => ({ x: x.slice(first, last + 1), y: y.slice(first, last + 1) });

/** A frame for each step of a run. With no step chosen, the whole run shows. */
function framesOf(figure, run, details) {
  const values = run.coef[0].map((_, step) => step);
  const last = values.length - 1;
  const updates = values.map((step) => {
    const { sources, text, move } = details(step);
    const ending = run.converged ? "settled" : "unsettled";
    return {
      sources: {
        [`${figure}/start`]: between(run.coef, 0, 0),
        [`${figure}/route`]: between(run.coef, 0, step),
        [`${figure}/here`]: between(run.coef, step, step),
        ...sources,
      },
      text: { [`${figure}1`]: show(run.coef[0][step]), [`${figure}2`]: show(run.coef[1][step]), [`${figure}_steps`]: `${step}`, ...text },
      cases: { [figure]: step === 0 ? "start" : step === last ? ending : move },
    };
  });
  return { values, updates, start: last };
}

export const descentFrames = (run) =>
  framesOf("descent", run, (step) => {
    const input = Math.max(run.moved[step], 0);
    const value = run.coef[input][step];
    return {
      move: value === 0 && ["soft", "both"].includes(run.rule) ? "zero" : run.rule,
      text: { moved: ["β₁", "β₂"][input], pull: show(run.correlation[step]), value: show(value), objective: show(run.objective[step]) },
    };
  });

export const admmFrames = (run) =>
  framesOf("admm", run, (step) => ({
    move: run.coef.some((row) => row[step] === 0) ? "zero" : "apart",
    sources: { "admm/smooth": between(run.smooth, 1, step) },
    text: { smooth1: show(run.smooth[0][step]), smooth2: show(run.smooth[1][step]), apart: show(run.apart[step]) },
  }));
