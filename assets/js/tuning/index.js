import { listCoefficients } from "./coefficients.js";
import { followRule } from "./rule.js";

export default function start(page) {
  listCoefficients(page);
  followRule(page, ["rule", "data", "penalty", "standardize"]);
}
