import { element } from "../../dom.js";

/** Say what the marks mean. @param {HTMLElement} holder @param {[look: string, text: string][]} entries */
export function showKey(holder, entries) {
  const key = element("div", { className: "room-key" }, ...entries.map(([look, text]) => element("span", { className: look }, text)));
  const old = holder.querySelector(".room-key");
  if (!old) holder.append(key);
  else if (!old.isEqualNode(key)) old.replaceWith(key);
}
