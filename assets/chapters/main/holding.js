import { all, showCases } from "../../js/dom.js";
import { clamp } from "../../js/numbers.js";

/** Hold λ or the budget at the value that it has now. @param {import("./solution.js").Page} page @param {string} field */
export function hold({ settings, derived, fields }, field) {
  settings.set({ [field]: clamp(derived.state[field], ...fields[field].bounds) });
}

/** The controls that choose what is held. @type {import("./solution.js").StartStage} */
export function startHolding(page, stage) {
  const switches = /** @type {HTMLInputElement[]} */ (all("[data-holds]", stage));
  for (const radio of switches) {
    radio.onchange = () => {
      page.motion.stop();
      hold(page, radio.value);
    };
  }
  page.settings.watch(["t"], ({ t }) => {
    const held = t === null ? "lam" : "t";
    for (const radio of switches) radio.checked = radio.value === held;
    showCases({ held }, page.root);
  });
}
