import { startLine } from "./line.js";
import { startPlane } from "./plane.js";

/** The two figures that are dragged. The other two are frames, and need no script. @param {import("../../js/page.js").Page} page */
export default function start(page) {
  for (const [output, startFigure] of Object.entries({ line: startLine, plane: startPlane })) {
    let hasStarted = false; // a page can open before its outputs have been computed
    page.updates.watch([output], (updates) => {
      if (hasStarted || !updates[output]) return;
      hasStarted = true;
      startFigure(page);
    });
  }
}
