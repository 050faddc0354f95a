import { colour } from "../dom.js";

const CONTOUR_RADII = [0.4, 0.8, 1.2, 1.6, 2, 2.6, 3.4];
const ZONE_LABELS = ["β₁ = 0", "β₂ = 0"];

const point = ([x, y]) => ({ x: [x], y: [y] });
const outline = ([x, y]) => ({ x, y });
const trailOf = ({ trail }) => ({ x: trail.map(({ coef }) => coef[0]), y: trail.map(({ coef }) => coef[1]) });

/** A label above or below a mark, turned inwards near the figure's sides. */
function label([x, y], rise, text, tone) {
  const align = x > 2.3 ? "right" : x < -2.3 ? "left" : "center";
  const inwards = { right: 0.3, left: -0.3, center: 0 }[align];
  return { x: x + inwards, y: y + (Math.abs(y + rise) > 3.25 ? -rise : rise), text, colour: colour(tone), align };
}

function labels({ ols, coef, budget, other, zones }) {
  const up = ols[1] >= coef[1] ? 1 : -1;
  const rows = [label(ols, 0.5 * up, "least squares", "ols-text"), label(coef, -0.34 * up, "solution", "ink")];
  if (budget < 0.8) {
    // Too small a region to write in, so the name goes beside it, away from the dot.
    const side = ols[0] >= 0 ? -1 : 1;
    Object.assign(rows[1], { x: side * (budget + 0.2), y: -0.3 * up, align: side < 0 ? "right" : "left" });
  }
  if (other) rows.push(label(other.coef, other.coef[1] * up >= coef[1] * up ? 0.28 * up : -0.55 * up, other.name, "muted"));
  zones?.forEach((polygons, index) => {
    const place = index === 0 ? [-3.25, 3.15] : [-3.25, 2.8];
    const text = polygons.length ? `■ ${ZONE_LABELS[index]}` : ["no area gives a zero", ""][index];
    rows.push({ x: place[0], y: place[1], text, colour: colour(polygons.length ? `input-${index + 1}` : "muted"), align: "left" });
  });
  return rows;
}

/** Figure 11.2. */
export function drawPlane(figure, scene) {
  const { other, zones } = scene;
  const zoneRows = (polygons, index) => polygons.map(([xs, ys]) => ({ xs, ys, colour: colour(`input-${index + 1}`) }));
  figure.drawRows("zones", zones?.flatMap(zoneRows) ?? []);
  figure.drawRows("contours", CONTOUR_RADII.map(scene.contour).map(([xs, ys]) => ({ xs, ys })));
  figure.draw("touching", outline(scene.contour(Math.sqrt(scene.rss))));
  figure.draw("region", outline(scene.region));
  figure.draw("trail", trailOf(scene));
  figure.draw("other_region", other && outline(other.region));
  figure.draw("other_trail", other && trailOf(other));
  figure.draw("other_solution", other && point(other.coef));
  figure.draw("ols", point(scene.ols));
  figure.draw("solution", point(scene.coef));
  figure.drawRows("labels", labels(scene));
}
