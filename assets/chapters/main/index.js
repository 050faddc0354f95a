import { all } from "../../js/dom.js";
import { startCode } from "./code.js";
import { startGeometry } from "./geometry.js";
import { startHolding } from "./holding.js";
import { startPath } from "./path.js";
import { followSolution } from "./solution.js";
import { startThresholds } from "./thresholds.js";

/** By the id of each stage's element. @type {Record<string, import("./solution.js").StartStage>} */
const STAGES = { settings: startHolding, geometry: startGeometry, path: startPath, thresholds: startThresholds, code: startCode };

/** Start the stages under the page's root: all of them in the chapter, and one in a Panel component. @param {import("../../js/page.js").Page} page */
export default function start(page) {
  const onSolution = followSolution(page);
  for (const [id, startStage] of Object.entries(STAGES)) {
    for (const stage of all(`#${id}`, page.root)) startStage(page, stage, onSolution);
  }
}
