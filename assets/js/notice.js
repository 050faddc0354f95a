// @ts-nocheck
import { element } from "./dom.js";

const shown = new Map();

/** A quiet line at the foot of the window. It replaces the last on the same topic; no text just removes that. */
export function notice(topic, text) {
  if (shown.get(topic)?.firstChild.textContent === text) return;
  shown.get(topic)?.remove();
  shown.delete(topic);
  if (!text) return;
  const close = element("button", { type: "button", className: "plain", ariaLabel: "Dismiss" }, "×");
  const line = element("p", { className: "notice" }, element("span", {}, text), close);
  close.onclick = () => line.remove();
  document.getElementById("notices").append(line);
  shown.set(topic, line);
}
