// @ts-nocheck
import { colour } from "../../js/dom.js";
import { drawPlane } from "../../js/plane/plane.js";
import { clamp } from "../../js/numbers.js";

/** A region's whole edge, from the eighth of it between the first axis and the diagonal. */
function mirrored([xs, ys]) {
  const [across, up] = [[...xs, ...[...ys].reverse()], [...ys, ...[...xs].reverse()]];
  const negated = (values) => values.map((value) => -value);
  return [
    [...across, ...negated(up), ...negated(across), ...up, across[0]],
    [...up, ...across, ...negated(up), ...negated(across), up[0]],
  ];
}

/** A gap in a trail arrives as null, and is drawn as one: the solution jumps there. */
const steps = (trail) => trail.map((coef) => ({ coef: coef.map((value) => value ?? NaN) }));

/** The two solutions are close together and the region's shape is the point, so their names go in a far corner. */
function labels([x, y], name, compared) {
  const label = (x, y, text, tone, align) => ({ x, y, text, colour: colour(tone), align });
  const [side, align] = x < 0 ? [3.3, "right"] : [-3.3, "left"];
  const outwards = (y < 0 ? -0.55 : 0.55) * (Math.abs(y) > 2.6 ? -1 : 1);
  return [
    label(clamp(x, -2.2, 2.2), y + outwards, "least squares", "ols-text", "center"),
    label(side, 3.15, `● ${name}`, "ink", align),
    ...(compared ? [label(side, 2.7, "○ elastic net", "ink", align)] : []),
  ];
}

/** Figure 16.3 is drawn as Figure 11.2 is, from the `lq` output and its frame that shows. */
export default function start({ updates, frames, figures }) {
  frames.watch(["lam"], ({ lam: ofLambda }) => {
    if (!ofLambda) return;
    const { q, ols, contour, trail, other_trail } = updates.state.lq.details;
    const [{ coef, rss, edge }, other] = ofLambda.updates[ofLambda.index].details;
    drawPlane(figures["lq-plane"], {
      ols,
      coef,
      rss,
      contour: (radius) => contour.map((values, axis) => values.map((value) => ols[axis] + radius * value)),
      region: mirrored(edge),
      trail: steps(trail),
      other: other && { name: "elastic net", coef: other.coef, region: mirrored(other.edge), trail: steps(other_trail) },
    });
    figures["lq-plane"].drawRows("labels", labels(ols, `q = ${q}`, other));
  });
}
