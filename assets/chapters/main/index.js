import { all, element } from "../../js/dom.js";
import { bringToFront } from "../../js/story.js";
import { startCode } from "./code.js";
import { startGeometry } from "./geometry.js";
import { startHolding } from "./holding.js";
import { startPath } from "./path.js";
import { followSolution } from "./solution.js";
import { startThresholds } from "./thresholds.js";

/** A small figure has a button that makes its stage the large one. @param {import("../../js/page.js").Page} page */
function addEnlargers({ figures }) {
  for (const { box } of Object.values(figures)) {
    const name = all("figcaption b", box)[0].textContent.split(". ")[0];
    box.append(element("button", { type: "button", className: "plain enlarge", onclick: () => bringToFront(box) }, `Enlarge ${name}`));
  }
}

/** By the id of each stage's element. @type {Record<string, import("./solution.js").StartStage>} */
const STAGES = { settings: startHolding, geometry: startGeometry, path: startPath, thresholds: startThresholds, code: startCode };

/** Start the stages under the page's root: all of them in the chapter, and one in a Panel component. @param {import("../../js/page.js").Page} page */
export default function start(page) {
  addEnlargers(page);
  const onSolution = followSolution(page);
  for (const [id, startStage] of Object.entries(STAGES)) {
    for (const stage of all(`#${id}`, page.root)) startStage(page, stage, onSolution);
  }
}
