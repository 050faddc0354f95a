import { colour } from "../../js/dom.js";
import { clamp, format } from "../../js/numbers.js";
import { pixelOf } from "../../js/plane/labels.js";
import { camera } from "./camera.js";

/**
 * @typedef {import("./solution.js").Geometry} Geometry
 * @typedef {ReturnType<typeof camera>} Eye
 * @typedef {{xs: number[], ys: number[]}} Line
 */

const FLOOR = 3.4;
const HEIGHT = 4.2; // of the bowl's rim, in the floor's units
const USUAL_RIM = 6; // RSS/N above its minimum
const FARTHEST = 2.2;
const TICKS = [-3, -2, -1, 0, 1, 2, 3];
const [OUTER_SHADES, INNER_SHADES] = [20, 12];
const CIRCLE = Array.from({ length: 64 }, (_, step) => [Math.cos((step * Math.PI) / 32), Math.sin((step * Math.PI) / 32)]);

/** The bowl's outline and its rim. On the near side the outline leaves the rim, where the surface turns away from the eye. @param {Geometry} geometry @param {Eye} eye @param {number} rim */
function outlines({ contour, ols }, eye, rim) {
  const edge = contour(Math.sqrt(rim));
  const axes = [0, (edge[0].length - 1) >> 2].map((index) => [edge[0][index] - ols[0], edge[1][index] - ols[1]]);
  const surface = (/** @type {number[][]} */ points) =>
    eye.line([0, 1].map((axis) => points.map(([u, v]) => ols[axis] + u * axes[0][axis] + v * axes[1][axis])), points.map(([u, v]) => HEIGHT * (u * u + v * v)));

  const [[acrossU, upU], [acrossV, upV]] = axes.map(([x, y]) => eye.step(x, y, 0));
  const size = Math.hypot(acrossU, acrossV) * Math.sign(acrossV * upU - acrossU * upV);
  const near = [-acrossV / size, acrossU / size];
  const turnsAt = -(near[0] * upU + near[1] * upV) / (2 * eye.step(0, 0, HEIGHT)[1]);
  const cut = CIRCLE.map(([u, v]) => {
    const beyond = Math.max(u * near[0] + v * near[1] - turnsAt, 0);
    return [u - beyond * near[0], v - beyond * near[1]];
  });
  return { outline: surface(cut), opening: surface(CIRCLE), turnsAt };
}

/** Ever smaller copies of a shape, closing in on a point, shade it smoothly. @param {Line} shape @param {number[]} point @param {number} count @param {number} from @param {number} to */
const shades = ({ xs, ys }, [x, y], count, from, to) =>
  Array.from({ length: count }, (_, index) => {
    const share = (index / count) ** 1.6;
    return { xs: xs.map((at) => at + share * (x - at)), ys: ys.map((at) => at + share * (y - at)), light: from + ((to - from) * index) / count };
  });

/** The outside, lit from the left, and then the inside, darker towards the bottom. @param {Geometry} geometry @param {Eye} eye @param {number} rim */
function surfaceShades(geometry, eye, rim) {
  const { outline, opening, turnsAt } = outlines(geometry, eye, rim);
  const at = (/** @type {number} */ height) => eye.project(geometry.ols[0], geometry.ols[1], height * HEIGHT);
  const halfWidth = Math.max(...opening.xs) - at(1)[0];
  const outside = turnsAt < 1 ? shades(outline, [at(0.55)[0] - 0.25 * halfWidth, at(0.55)[1]], OUTER_SHADES, 0.2, 0.85) : [];
  return [...outside, ...shades(opening, at(1 - Math.min(1.7 * turnsAt, 1)), INNER_SHADES, 1, 0.55)];
}

/** The prism's sides, as runs of the region's points, split at its corners and where they turn away from the eye. @param {Geometry} geometry @param {Eye} eye */
function sidesOf({ region: [xs, ys], hasCorners, budget }, eye) {
  /** @type {{near: boolean, points: number[]}[]} */
  const sides = [];
  for (let index = 0; budget > 0 && index < xs.length - 1; index++) {
    const near = eye.away(ys[index + 1] - ys[index], xs[index] - xs[index + 1]) < 0;
    const atCorner = hasCorners && (xs[index] === 0 || ys[index] === 0);
    if (atCorner || near !== sides.at(-1)?.near) sides.push({ near, points: [index] });
    sides.at(-1).points.push(index + 1);
  }
  if (!hasCorners && sides.length === 3) sides[0].points.unshift(...sides.pop().points);
  return sides;
}

/** Each side of the prism, the part of it that is inside the bowl, and the line along which the two meet. @param {Geometry} geometry @param {Eye} eye @param {number} rim */
function prism(geometry, eye, rim) {
  const [xs, ys] = geometry.region;
  return sidesOf(geometry, eye).map(({ near, points }) => {
    /** @type {number[][]} */
    const bowl = points.map((at) => [xs[at], ys[at], (HEIGHT * geometry.rssAt(xs[at], ys[at])) / rim]);
    // With the points at which it passes the rim, so that the line ends there and not a step short.
    const meeting = bowl.flatMap((point, index) => {
      const before = bowl[index - 1];
      if (!before || before[2] > HEIGHT === point[2] > HEIGHT) return [point];
      const share = (HEIGHT - before[2]) / (point[2] - before[2]);
      return [[before[0] + share * (point[0] - before[0]), before[1] + share * (point[1] - before[1]), HEIGHT], point];
    });
    /** @type {(path: number[][], height: (z: number) => number) => Line} */
    const line = (path, height) => eye.line([0, 1].map((axis) => path.map((point) => point[axis])), path.map((point) => height(point[2])));
    /** @type {(path: number[][], low: (z: number) => number) => Line} */
    const wall = (path, low) => {
      const [bottom, top] = [line(path, low), line(path.toReversed(), () => HEIGHT)];
      return { xs: [...bottom.xs, ...top.xs], ys: [...bottom.ys, ...top.ys] };
    };
    const [x, y] = bowl[bowl.length >> 1];
    return {
      ...wall(bowl, () => 0),
      alpha: near ? (geometry.hasCorners && eye.across(x, y) > 0 ? 0.24 : 0.14) : 0.07,
      isInFront: eye.away(x, y) <= eye.away(geometry.ols[0], geometry.ols[1]),
      inside: wall(meeting.filter((point) => point[2] <= HEIGHT), (z) => z),
      meeting: line(meeting, (z) => (z > HEIGHT ? NaN : z)),
    };
  });
}

/** Where the bowl is cut off: lower when correlation stretches it, and higher when the solution would pass the rim. @param {Geometry} geometry */
function rimOf({ rss, rssAt, ols: [x, y] }) {
  const flattest = Math.min(rssAt(x + 1, y + 1), rssAt(x + 1, y - 1)) / 2;
  return Math.max(Math.min(USUAL_RIM, 15 * flattest), 1.25 * rss);
}

/** A camera that stands back far enough to see the whole of the bowl and the prism, within reason. @param {Values} settings @param {Geometry} geometry @param {number} rim @param {number} pixel */
function cameraFor(settings, geometry, rim, pixel) {
  const near = camera(settings, pixel);
  const edges = [near.line(geometry.contour(Math.sqrt(rim)), HEIGHT), near.line(geometry.region, HEIGHT), near.line(geometry.region, 0)];
  const reach = Math.max(...edges.flatMap(({ xs, ys }) => [...xs, ...ys]).map(Math.abs));
  return camera(settings, pixel, clamp(reach / (FLOOR - 0.05), 1, FARTHEST));
}

/** @param {import("../../js/figure.js").Figure} figure @param {Eye} eye @param {boolean} fromAbove */
function drawFloor(figure, eye, fromAbove) {
  /** @type {(x: number, y: number, z: number, text: string, tone?: string) => Values} */
  const label = (x, y, z, text, tone = "ink") => {
    const [across, up] = eye.project(x, y, z);
    return { x: clamp(across, 0.35 - FLOOR, FLOOR - 0.25), y: up, text, colour: colour(tone) };
  };
  // An axis is named at its end nearer the eye, since the other is behind the bowl. An arrow shows which way it grows.
  /** @type {(x: number, y: number, name: string) => Values} */
  const axisName = (x, y, name) => (eye.away(x, y) > FLOOR / 2 ? label(-x, -y, 0, name) : label(x, y, 0, name));
  const arrow = [[FLOOR - 0.3, FLOOR, FLOOR - 0.3], [-0.13, 0, 0.13]];
  const { xs, ys } = eye.line([[-FLOOR, FLOOR, FLOOR, -FLOOR], [-FLOOR, -FLOOR, FLOOR, FLOOR]], 0);
  figure.draw("floor", { x: xs, y: ys });
  figure.drawRows("axes", [
    ...[[[-FLOOR, FLOOR], [0, 0]], arrow].flatMap((along) => [eye.line(along, 0), eye.line(along.toReversed(), 0)]),
    eye.line([[-FLOOR, -FLOOR], [0, 0]], [0, HEIGHT]),
  ]);
  const ticks = () => TICKS.flatMap((at) => [label(at, -FLOOR - 0.26, 0, format(at, 0), "muted"), label(-FLOOR - 0.26, at, 0, format(at, 0), "muted")]);
  figure.drawRows(
    "labels",
    fromAbove
      ? [label(0, -FLOOR - 0.66, 0, "β₁"), { ...label(0, 0, 0, "β₂"), x: 0.22 - FLOOR }, ...ticks()]
      : [axisName(FLOOR + 0.55, 0, "β₁"), axisName(0, FLOOR + 0.5, "β₂"), label(-FLOOR, 0, HEIGHT + 0.35, "RSS")],
  );
}

/** Figure 11.1. @param {import("../../js/figure.js").Figure} figure @param {Geometry} geometry @param {Values} settings */
export function drawBowl(figure, geometry, settings) {
  const rim = rimOf(geometry);
  const eye = cameraFor(settings, geometry, rim, pixelOf(figure));
  const flat = (/** @type {Line} */ { xs, ys }) => ({ x: xs, y: ys });
  const ring = (/** @type {number} */ rss) => eye.line(geometry.contour(Math.sqrt(rss)), (HEIGHT * rss) / rim);

  drawFloor(figure, eye, settings.tilt >= 70);
  figure.draw("region", flat(eye.line(geometry.region, 0)));
  figure.drawRows("surface", surfaceShades(geometry, eye, rim));
  figure.drawRows("contours", [0.28, 0.52, 0.76, 1].map((share) => ring(share * share * rim)));
  figure.drawRows("touching", [ring(geometry.rss)]);

  const sides = prism(geometry, eye, rim);
  figure.drawRows("far_walls", sides.filter(({ isInFront }) => !isInFront));
  figure.drawRows("near_walls", sides.map((side) => (side.isInFront ? side : { ...side, alpha: 0.03 })));
  figure.drawRows("inside", sides.map(({ inside }) => inside).filter(({ xs }) => xs.length > 0));
  figure.drawRows("meeting", sides.map(({ meeting }) => meeting));

  const [[b1, b2], height] = [geometry.coef, (HEIGHT * geometry.rss) / rim];
  figure.drawRows("plumb", [eye.line([[b1, b1], [b2, b2]], [0, height])]);
  figure.draw("ols", flat(eye.line(geometry.ols.map((at) => [at]), 0)));
  figure.draw("solution", flat(eye.line([[b1], [b2]], height)));
}
