// @ts-nocheck
import { colour } from "../dom.js";
import { nameMarks, pixelOf } from "./labels.js";

const CONTOUR_RADII = [0.4, 0.8, 1.2, 1.6, 2, 2.6, 3.4];
const ZONE_LABELS = ["β₁ = 0", "β₂ = 0"];

const point = ([x, y]) => ({ x: [x], y: [y] });
const outline = ([x, y]) => ({ x, y });
const trailOf = ({ trail }) => ({ x: trail.map(({ coef }) => coef[0]), y: trail.map(({ coef }) => coef[1]) });

/** The key to the zones, in whichever top corner is farther from the dot. */
function zoneKey(zones, ols, pixel) {
  const place = ols[0] < 0 && ols[1] > 1.5 ? { x: 3.25, align: "right" } : { x: -3.25, align: "left" };
  if (zones[0].length === 0) return [{ ...place, y: 3.15, text: "no area gives a zero", colour: colour("muted") }];
  return ZONE_LABELS.map((text, index) => ({ ...place, y: 3.15 - 17 * pixel * index, text: `■ ${text}`, colour: colour(`input-${index + 1}`) }));
}

function labels({ ols, coef, budget, other, zones }, pixel) {
  const up = ols[1] >= coef[1] ? 1 : -1;
  const key = zones ? zoneKey(zones, ols, pixel) : [];
  const marks = [
    { at: coef, text: "solution", colour: colour("ink"), up: -up, nudge: budget < 0.8 ? Math.sign(ols[0]) : 0 },
    { at: ols, text: "least squares", colour: colour("ols-text"), up, room: 15 },
    ...(other ? [{ at: other.coef, text: other.name, colour: colour(other.name.replace("elastic net", "enet")), up, nudge: -Math.sign(ols[0]) }] : []),
  ];
  return [...nameMarks(marks, key.map(({ x, y, text }) => [x, y, 7 * pixel * text.length]), pixel), ...key];
}

/** Figure 11.2. */
export function drawPlane(figure, geometry) {
  const { other, zones } = geometry;
  const zoneRows = (polygons, index) => polygons.map(([xs, ys]) => ({ xs, ys, colour: colour(`input-${index + 1}`) }));
  figure.drawRows("zones", zones?.flatMap(zoneRows) ?? []);
  figure.drawRows("contours", CONTOUR_RADII.map(geometry.contour).map(([xs, ys]) => ({ xs, ys })));
  figure.draw("touching", outline(geometry.contour(Math.sqrt(geometry.rss))));
  figure.draw("region", outline(geometry.region));
  figure.draw("trail", trailOf(geometry));
  figure.draw("other_region", other && outline(other.region));
  figure.draw("other_trail", other && trailOf(other));
  figure.draw("other_solution", other && point(other.coef));
  figure.draw("ols", point(geometry.ols));
  figure.draw("solution", point(geometry.coef));
  figure.drawRows("labels", labels(geometry, pixelOf(figure)));
}
