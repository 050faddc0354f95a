// @ts-nocheck
import { setText } from "./dom.js";

/** Set a `ui.status` box to working (with the fraction done, if known), done or stopped. */
export function showStatus(box, state, message = "", fraction = null) {
  box.dataset.state = state;
  setText(box.querySelector("[role=alert]"), message);
  const bar = box.querySelector("progress");
  if (fraction === null) bar.removeAttribute("value");
  else bar.value = fraction;
}
