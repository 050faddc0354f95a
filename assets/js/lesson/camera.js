const RADIANS = Math.PI / 180;
const SIDE_ZOOM = 0.72;
const TOP_ZOOM = 0.87; // about the size of Figure 11.2's frame
const EYE_LEVEL = 1.9;

/** A camera with no perspective. Turned by 0 and tilted by 90 degrees, it sees the plane from above. */
export function camera({ turn, tilt }) {
  const [cos, sin] = [Math.cos(turn * RADIANS), Math.sin(turn * RADIANS)];
  const [level, steep] = [Math.cos(tilt * RADIANS), Math.sin(tilt * RADIANS)];
  const zoom = SIDE_ZOOM + (TOP_ZOOM - SIDE_ZOOM) * steep ** 8;
  const across = (x, y) => x * cos - y * sin;
  const away = (x, y) => x * sin + y * cos;
  const project = (x, y, z) => [zoom * across(x, y), zoom * (away(x, y) * steep + (z - EYE_LEVEL) * level)];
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
