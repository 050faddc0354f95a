// @ts-nocheck
import { draggable } from "../../js/handle.js";
import { clamp } from "../../js/numbers.js";

const RADIANS = Math.PI / 180;
const SIDE_ZOOM = 0.72;
const EYE_LEVEL = 1.9;
// From above, the floor has the size and place of Figure 11.2's frame, whose margins these are, in pixels.
const [AXIS_MARGIN, MARGIN, SPAN] = [52, 10, 6.8];

/**
 * A camera with no perspective. Turned by 0 and tilted by 90 degrees, it sees the plane from above.
 * From the side it can stand back, so that things look `1 / distance` of their size.
 * @param {Values} settings
 * @param {number} pixel in the figure's units
 */
export function camera(settings, pixel, distance = 1) {
  const { turn, tilt } = settings;
  const [cos, sin] = [Math.cos(turn * RADIANS), Math.sin(turn * RADIANS)];
  const [level, steep] = [Math.cos(tilt * RADIANS), Math.sin(tilt * RADIANS)];
  const overhead = steep ** 8;
  const zoom = (1 - overhead) * (SIDE_ZOOM / distance) + overhead * (1 - ((AXIS_MARGIN + MARGIN) * pixel) / SPAN);
  const shift = (overhead * (AXIS_MARGIN - MARGIN) * pixel) / 2;
  const across = (x, y) => x * cos - y * sin;
  const away = (x, y) => x * sin + y * cos;
  const project = (x, y, z) => [shift + zoom * across(x, y), shift + zoom * (away(x, y) * steep + (z - EYE_LEVEL) * level)];
  return {
    across,
    away,
    project,
    /** How far a step in space moves on the screen. @type {(x: number, y: number, z: number) => number[]} */
    step: (x, y, z) => [zoom * across(x, y), zoom * (away(x, y) * steep + z * level)],
    /** A line through the points, at one height or at one for each. @param {number[][]} points @param {number | number[]} heights */
    line(points, heights) {
      const [xs, ys] = points;
      const seen = xs.map((x, index) => project(x, ys[index], heights[index] ?? heights));
      return { xs: seen.map(([x]) => x), ys: seen.map(([, y]) => y) };
    },
  };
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
