// @ts-nocheck
import { followRule } from "../../js/follow-rule.js";

export default function start(page) {
  followRule(page, ["rule", "data", "penalty", "standardize"]);
}
