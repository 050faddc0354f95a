import { all, element } from "./dom.js";

/** Each holder's last line on each topic. A dismissed one is remembered, so that it does not come back. @type {WeakMap<Element, Map<string, HTMLElement>>} */
const lines = new WeakMap();

/**
 * A quiet line at the foot of the window, or of a component. It replaces the last on the same topic; no text just removes that.
 * @param {string} topic @param {string | null} text @param {ParentNode} root
 */
export function notice(topic, text, root = document) {
  const [holder] = all("#notices", root);
  const shown = lines.get(holder) ?? new Map();
  lines.set(holder, shown);
  if (shown.get(topic)?.firstChild.textContent === text) return;
  shown.get(topic)?.remove();
  shown.delete(topic);
  if (!text) return;
  const close = element("button", { type: "button", className: "plain", ariaLabel: "Dismiss" }, "×");
  const line = element("p", { className: "notice" }, element("span", {}, text), close);
  close.onclick = () => line.remove();
  holder.append(line);
  shown.set(topic, line);
}
