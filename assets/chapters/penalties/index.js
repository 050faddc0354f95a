import { colour } from "../../js/dom.js";
import { clamp } from "../../js/numbers.js";
import { drawPlane } from "../../js/plane/plane.js";

/** A region's whole edge, from the eighth of it between the first axis and the diagonal. @param {number[][]} eighth */
function mirrored([xs, ys]) {
  const [across, up] = [[...xs, ...[...ys].reverse()], [...ys, ...[...xs].reverse()]];
  const negated = (/** @type {number[]} */ values) => values.map((value) => -value);
  return [
    [...across, ...negated(up), ...negated(across), ...up, across[0]],
    [...up, ...across, ...negated(up), ...negated(across), up[0]],
  ];
}

/** A gap in a trail arrives as null, and is drawn as one: the solution jumps there. @param {(number | null)[][]} trail */
const steps = (trail) => trail.map((coef) => ({ coef: coef.map((value) => value ?? NaN) }));

/**
 * The two solutions are close together and the region's shape is the point, so their names go in a far corner.
 * @param {import("../../js/figure.js").Figure} figure @param {number[]} ols @param {number} q @param {boolean} compared
 */
function drawLabels(figure, [x, y], q, compared) {
  const corner = { colour: colour("ink"), ...(x < 0 ? { x: 3.3, align: "right" } : { x: -3.3, align: "left" }) };
  const outwards = (y < 0 ? -0.55 : 0.55) * (Math.abs(y) > 2.6 ? -1 : 1);
  figure.drawRows("labels", [
    { x: clamp(x, -1.9, 1.9), y: y + outwards, text: "least squares", colour: colour("ols-text"), align: "center" },
    { ...corner, y: 3.1, text: `● q = ${q}` },
  ]);
  figure.drawRows("other_name", compared ? [{ ...corner, y: 2.5, text: "○ elastic net" }] : []);
}

/** Figure 16.3 is drawn as Figure 11.2 is, from the `lq` output and its frame that shows. @param {import("../../js/page.js").Page} page */
export default function start({ updates, frames, figures }) {
  frames.watch(["lam"], ({ lam: ofLambda }) => {
    if (!ofLambda) return;
    const { q, ols, contour, trail, other_trail } = updates.state.lq.details;
    const [{ coef, rss, edge }, other] = ofLambda.updates[ofLambda.index].details;
    drawPlane(figures["lq-plane"], {
      ols,
      coef,
      rss,
      contour: (/** @type {number} */ radius) =>
        /** @type {number[][]} */ (contour).map((values, axis) => values.map((value) => ols[axis] + radius * value)),
      region: mirrored(edge),
      trail: steps(trail),
      other: other && { name: "elastic net", coef: other.coef, region: mirrored(other.edge), trail: steps(other_trail) },
    });
    drawLabels(figures["lq-plane"], ols, q, Boolean(other));
  });
}
