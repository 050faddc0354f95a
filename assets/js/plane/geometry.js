// @ts-nocheck
import { unsquash } from "../numbers.js";
import { lambdaFor, lookUp, penaltyAt, polynomial, quadratic, reach, trace } from "./forms.js";

const EVERYWHERE = [[[-9, 9, 9, -9], [-9, -9, 9, 9]]];

/** One penalty's solution for the dot, with the held quantity as given and the other following. */
function solve(forms, ols, { lam, t }, directions) {
  const lambda = t === null ? lam : lambdaFor(forms, ols, t);
  const { coef } = lookUp(forms.cells, ols, lambda);
  const level = penaltyAt(forms.terms, t === null ? coef : [t, 0]);
  const radii = directions[0].map((x, index) => reach(forms.terms, [x, directions[1][index]], level));
  return {
    coef,
    lam: lambda,
    budget: t ?? reach(forms.terms, [1, 0], level),
    region: directions.map((along) => along.map((component, index) => component * radii[index])),
    hasCorners: forms.terms[0] > 0,
    trail: trace((place) => lookUp(forms.cells, ols, unsquash(place)), 0, 1, 80),
  };
}

/** For each coefficient, the polygons of dots that would make it exactly zero. */
function zeroZones(forms, { lam, t }) {
  if (lam === Infinity || t === 0) return [EVERYWHERE, EVERYWHERE];
  if (forms.terms[0] === 0) return [[], []];
  // By λα = 7 the bands cover the figure; farther corners would only strain the canvas.
  const [zones, held] = t === null ? [forms.zones_at_lambda, Math.min(lam, 7 / forms.terms[0])] : [forms.zones_at_budget, t];
  return zones.map((zone) => zone.map((polygon) => polygon.map((axis) => axis.map((terms) => polynomial(terms, held)))));
}

/** Everything that Figures 11.1 and 11.2 show of the settings, looked up in the details of `plane_forms` and `outlines`. */
export function geometryOf(settings, { gram, contour, penalties }, { directions }) {
  const ols = [settings.b1, settings.b2];
  const forms = penalties[settings.penalty];
  const rssAt = (x, y) => quadratic(gram, x - ols[0], y - ols[1]);
  const solution = solve(forms, ols, settings, directions);
  const otherName = settings.penalty === "ridge" ? "lasso" : "ridge";
  return {
    ...solution,
    ols,
    rssAt,
    rss: Math.max(rssAt(...solution.coef), 0),
    /** The contour where RSS/N is radius² above its minimum. */
    contour: (radius) => contour.map((along, axis) => along.map((offset) => ols[axis] + radius * offset)),
    zones: settings.zeros ? zeroZones(forms, settings) : null,
    other: settings.compare ? { name: otherName, ...solve(penalties[otherName], ols, settings, directions) } : null,
  };
}
