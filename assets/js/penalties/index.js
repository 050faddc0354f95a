import { colour } from "../dom.js";
import { drawPlane } from "../lesson/plane.js";
import { clamp } from "../numbers.js";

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

/** The two solutions are often close, so one is named above and one below, both on the side away from the dot. */
function labels(ols, coef, other, name) {
  const label = ([x, y], rise, text, tone, align) => ({ x, y: y + rise, text, colour: colour(tone), align });
  const inwards = coef[0] > 0 ? "right" : "left";
  const dotRise = (ols[1] >= coef[1] ? 1 : -1) * (Math.abs(ols[1]) > 2.7 ? -0.5 : 0.5);
  const rise = (other ? coef[1] >= other.coef[1] : dotRise < 0) ? 0.32 : -0.32;
  return [
    label([clamp(ols[0], -2.5, 2.5), ols[1]], dotRise, "least squares", "ols-text", "center"),
    label(coef, rise, name, "ink", inwards),
    ...(other ? [label(other.coef, -rise, "elastic net", "muted", inwards)] : []),
  ];
}

/** Figure 4.3 is drawn as Figure 11.2 is, from the `lq` part and the frame of its reel that shows. */
export default function start({ parts, reels, figures }) {
  reels.watch(["lam"], ({ lam: reel }) => {
    if (!reel) return;
    const { q, ols, contour, trail, otherTrail } = parts.state.lq.plane;
    const { coef, rss, edge, other } = reel.frames[reel.index].plane;
    drawPlane(figures["lq-plane"], {
      ols,
      coef,
      rss,
      contour: (radius) => contour.map((values, axis) => values.map((value) => ols[axis] + radius * value)),
      region: mirrored(edge),
      trail: steps(trail),
      other: other && { coef: other.coef, region: mirrored(other.edge), trail: steps(otherTrail) },
    });
    figures["lq-plane"].drawRows("labels", labels(ols, coef, other, `q = ${q}`));
  });
}
