import { followRule } from "../../js/follow-rule.js";

/** @param {import("../../js/page.js").Page} page */
export default function start(page) {
  followRule(page, ["rule", "data", "penalty", "standardize"]);
}
