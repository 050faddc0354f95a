// @ts-nocheck
import { colour } from "../../js/dom.js";
import { draggable } from "../../js/handle.js";
import { clamp, format } from "../../js/numbers.js";
import { camera } from "./camera.js";

const FLOOR = 3.4;
const HEIGHT = 4.2; // of the bowl's rim, in the floor's units
const USUAL_RIM = 6; // RSS/N above its minimum
const FARTHEST = 2.2;
const TICKS = [-3, -2, -1, 0, 1, 2, 3];
const RINGS = [0, 0.14, 0.28, 0.4, 0.52, 0.64, 0.76, 0.88, 1];
const FACET_WIDTH = 4; // in points of a contour

/** The bowl as small flat pieces, the farthest first, each lit by how it leans. */
function facets(geometry, eye, rim) {
  const rings = RINGS.map((share) => geometry.contour(share * Math.sqrt(rim)));
  const heights = RINGS.map((share) => HEIGHT * share * share);
  const lines = rings.map((ring, index) => eye.line(ring, heights[index]));
  const [rimX, rimY] = rings.at(-1);
  const rows = [];
  for (let from = 0; from < rimX.length - 1; from += FACET_WIDTH) {
    const to = from + FACET_WIDTH;
    const [dx, dy] = [rimX[to] - rimX[from], rimY[to] - rimY[from]];
    const leaning = (0.8 * eye.across(dy, -dx) + 0.6 * eye.away(dy, -dx)) / Math.hypot(dx, dy);
    for (let outer = 1; outer < RINGS.length; outer++) {
      const corners = (axis) => [lines[outer - 1][axis][from], lines[outer][axis][from], lines[outer][axis][to], lines[outer - 1][axis][to]];
      const middle = from + FACET_WIDTH / 2;
      rows.push({
        xs: corners("xs"),
        ys: corners("ys"),
        light: 0.5 + 0.2 * RINGS[outer] + 0.3 * leaning * Math.sqrt(RINGS[outer]),
        depth: eye.depth(rings[outer][0][middle], rings[outer][1][middle], heights[outer]),
      });
    }
  }
  return rows.sort((first, second) => second.depth - first.depth);
}

/** The prism's sides, split at its corners and where they turn away from the eye. */
function walls({ region: [xs, ys], hasCorners, budget }, eye) {
  const sides = [];
  for (let index = 0; budget > 0 && index < xs.length - 1; index++) {
    const [dx, dy] = [xs[index + 1] - xs[index], ys[index + 1] - ys[index]];
    const near = eye.away(dy, -dx) < 0;
    const atCorner = hasCorners && (xs[index] === 0 || ys[index] === 0);
    if (atCorner || near !== sides.at(-1)?.near) sides.push({ near, points: [index] });
    sides.at(-1).points.push(index + 1);
  }
  if (!hasCorners && sides.length === 3) sides[0].points.unshift(...sides.pop().points);
  return sides.map(({ near, points }) => {
    const round = [...points, ...[...points].reverse()];
    const heights = round.map((_, index) => (index < points.length ? 0 : HEIGHT));
    const onRight = eye.across(xs[points[points.length >> 1]], ys[points[points.length >> 1]]) > 0;
    const alpha = near ? (onRight && hasCorners ? 0.26 : 0.16) : 0.08;
    return { near, alpha, ...eye.line([round.map((at) => xs[at]), round.map((at) => ys[at])], heights) };
  });
}

/** Where the bowl is cut off: lower when correlation stretches it, and higher when the solution would pass the rim. */
function rimOf({ rss, rssAt, ols: [x, y] }) {
  const flattest = Math.min(rssAt(x + 1, y + 1), rssAt(x + 1, y - 1)) / 2;
  return Math.max(Math.min(USUAL_RIM, 15 * flattest), 1.25 * rss);
}

/** A camera that stands back far enough to see the whole of the bowl and the prism, within reason. */
function cameraFor(settings, geometry, rim) {
  const near = camera(settings);
  const outlines = [near.line(geometry.contour(Math.sqrt(rim)), HEIGHT), near.line(geometry.region, HEIGHT), near.line(geometry.region, 0)];
  const reach = Math.max(...outlines.flatMap(({ xs, ys }) => [...xs, ...ys]).map(Math.abs));
  return camera(settings, clamp(reach / (FLOOR - 0.05), 1, FARTHEST));
}

/** Figure 11.1. */
export function drawBowl(figure, geometry, settings) {
  const rim = rimOf(geometry);
  const eye = cameraFor(settings, geometry, rim);
  const heightOf = (rss) => (HEIGHT * rss) / rim;
  const flat = ({ xs, ys }) => ({ x: xs, y: ys });
  const ring = (rss) => eye.line(geometry.contour(Math.sqrt(rss)), heightOf(rss));
  const label = (place, text, tone, rise = 0) => {
    const [x, y] = eye.project(...place);
    return { x, y: y + rise, text, colour: colour(tone) };
  };
  // An axis that points away from the eye ends behind the bowl, so its negative end is named instead.
  const axisLabel = ([x, y], name) =>
    eye.away(x, y) > FLOOR / 2 ? label([-x, -y, 0], `−${name}`, "ink") : label([x, y, 0], name, "ink");

  figure.draw("floor", flat(eye.line([[-FLOOR, FLOOR, FLOOR, -FLOOR], [-FLOOR, -FLOOR, FLOOR, FLOOR]], 0)));
  const post = [-FLOOR, 0];
  figure.drawRows("axes", [
    eye.line([[-FLOOR, FLOOR], [0, 0]], 0),
    eye.line([[0, 0], [-FLOOR, FLOOR]], 0),
    eye.line(post.map((at) => [at, at]), [0, HEIGHT]),
  ]);
  figure.draw("region", flat(eye.line(geometry.region, 0)));
  const sides = walls(geometry, eye);
  figure.drawRows("far_walls", sides.filter(({ near }) => !near));
  figure.drawRows("near_walls", sides.filter(({ near }) => near));
  figure.drawRows("facets", facets(geometry, eye, rim));
  figure.drawRows("contours", [0.28, 0.52, 0.76, 1].map((share) => ring(share * share * rim)));
  figure.drawRows("touching", [ring(geometry.rss)]);

  const [xs, ys] = geometry.region;
  const meeting = xs.map((x, index) => heightOf(geometry.rssAt(x, ys[index]))).map((z) => (z > HEIGHT ? NaN : z));
  figure.drawRows("meeting", [eye.line(geometry.region, meeting)]);

  const [b1, b2] = geometry.coef;
  const height = heightOf(geometry.rss);
  figure.drawRows("plumb", [eye.line([[b1, b1], [b2, b2]], [0, height])]);
  figure.draw("ols", flat(eye.line(geometry.ols.map((at) => [at]), 0)));
  figure.draw("solution", flat(eye.line([[b1], [b2]], height)));
  const fromSide = () => [axisLabel([FLOOR + 0.55, 0], "β₁"), axisLabel([0, FLOOR + 0.4], "β₂"), label([...post, HEIGHT], "RSS", "ink", 0.2)];
  const fromAbove = () => [
    label([0, -FLOOR - 0.66, 0], "β₁", "ink"),
    label([-FLOOR - 0.66, 0, 0], "β₂", "ink"),
    ...TICKS.flatMap((at) => [[at, -FLOOR - 0.26, 0], [-FLOOR - 0.26, at, 0]].map((place) => label(place, format(at, 0), "muted"))),
  ];
  figure.drawRows("labels", settings.tilt < 70 ? fromSide() : fromAbove());
}

/** Drag or arrow keys turn the figure, and a button glides to the view from above and back. */
export function wireCamera({ settings, motion, fields }, figure) {
  const turnTo = (turn, tilt) =>
    settings.set({ turn: Math.round(turn - 360 * Math.round(turn / 360)), tilt: Math.round(clamp(tilt, ...fields.tilt.bounds)) });
  const grip = figure.box.querySelector(".turntable");
  draggable(grip, {
    start(down) {
      const { turn, tilt } = settings.state;
      return (event) => turnTo(turn + (event.clientX - down.clientX) / 2, tilt + (event.clientY - down.clientY) / 3);
    },
    nudge: (across, up) => turnTo(settings.state.turn + 3 * across, settings.state.tilt + 3 * up),
  });
  const button = figure.box.querySelector("[data-above]");
  const isAbove = () => settings.state.turn === 0 && settings.state.tilt === 90;
  button.onclick = () => motion.glide(isAbove() ? { turn: fields.turn.default, tilt: fields.tilt.default } : { turn: 0, tilt: 90 });
  settings.watch(["turn", "tilt"], ({ turn, tilt }) => {
    button.textContent = isAbove() ? button.dataset.side : button.dataset.above;
    grip.setAttribute("aria-valuenow", turn);
    grip.setAttribute("aria-valuetext", `turned ${turn}°, tilted ${tilt}°`);
  });
}
