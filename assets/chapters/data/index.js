import { followRule } from "../../js/follow-rule.js";
import { keepChoices, suitMix, wireTextBoxes } from "./choices.js";
import { chooseColumns } from "./columns.js";
import { wireOwnTable } from "./own-table.js";
import { showPreview } from "./preview.js";
import { computeInSight, showNotes, showPair, wireDownloads } from "./results.js";

/** @param {import("../../js/page.js").Page} page */
export default function start(page) {
  // Each of the first four completes changes of the settings, and sees what those after it have added.
  computeInSight(page);
  const choices = keepChoices(page);
  suitMix(page);
  followRule(page, ["rule", "data", "sheet", "response", "penalty", "standardize", "intercept", "auto_l1"]);
  for (const wire of [wireTextBoxes, showPreview, chooseColumns, showNotes, showPair, wireDownloads]) wire(page);
  wireOwnTable(page, choices);
}
