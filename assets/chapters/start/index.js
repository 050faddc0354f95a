import { startLine } from "./line.js";
import { startPlane } from "./plane.js";

/** The two figures that are dragged. The other two are frames, and need no script. @param {import("../../js/page.js").Page} page */
export default function start(page) {
  startLine(page);
  startPlane(page);
}
