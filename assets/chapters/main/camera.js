// @ts-nocheck
const RADIANS = Math.PI / 180;
const SIDE_ZOOM = 0.72;
const EYE_LEVEL = 1.9;
// From above, the floor has the size and place of Figure 11.2's frame.
const TOP_ZOOM = 0.866;
const TOP_SHIFT = 0.308;

/**
 * A camera with no perspective. Turned by 0 and tilted by 90 degrees, it sees the plane from above.
 * From the side it can stand back, so that things look `1 / distance` of their size.
 */
export function camera({ turn, tilt }, distance = 1) {
  const [cos, sin] = [Math.cos(turn * RADIANS), Math.sin(turn * RADIANS)];
  const [level, steep] = [Math.cos(tilt * RADIANS), Math.sin(tilt * RADIANS)];
  const overhead = steep ** 8;
  const zoom = (1 - overhead) * (SIDE_ZOOM / distance) + overhead * TOP_ZOOM;
  const shift = overhead * TOP_SHIFT;
  const across = (x, y) => x * cos - y * sin;
  const away = (x, y) => x * sin + y * cos;
  const project = (x, y, z) => [shift + zoom * across(x, y), shift + zoom * (away(x, y) * steep + (z - EYE_LEVEL) * level)];
  return {
    across,
    away,
    project,
    depth: (x, y, z) => away(x, y) * level - z * steep,
    /** A line through the points, at one height or at one for each. */
    line([xs, ys], heights) {
      const points = xs.map((x, index) => project(x, ys[index], heights[index] ?? heights));
      return { xs: points.map(([x]) => x), ys: points.map(([, y]) => y) };
    },
  };
}
