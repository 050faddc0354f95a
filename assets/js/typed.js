import { element } from "./dom.js";
import { clamp, readings } from "./numbers.js";

/** The typed number, or a message that says what is wrong with it. @param {string} text @param {string} name @param {Field} field */
function check(text, name, { bounds, whole }) {
  const [value, other] = readings(text);
  if (other !== undefined && !whole) return `Is ${text.trim()} meant as ${value} or ${other}? Write one of those.`;
  if (value === clamp(value, ...bounds) && value !== undefined && (!whole || Number.isInteger(value))) return value;
  const [low, high] = bounds.map((bound) => String(bound).replace("Infinity", "∞").replace("-", "−"));
  return `${name} must be a ${whole ? "whole " : ""}number from ${low} to ${high}.`;
}

/**
 * A box for a number. A refused value stays, with its message, until it is mended, set in another way, or reset.
 * Returns the function that shows a value in the box.
 * @param {import("./page.js").Page} page @param {HTMLInputElement} box
 */
export function wireTyped(page, box) {
  const { field } = box.dataset;
  const name = box.labels[0].textContent.trim();
  const fault = element("span", { className: "fault", role: "alert", id: `fault-${crypto.getRandomValues(new Uint32Array(1))}` });
  box.setAttribute("aria-describedby", fault.id);
  let editing = false;

  const say = (/** @type {string} */ message) => {
    fault.textContent = message;
    box.ariaInvalid = String(Boolean(message));
    if (message) box.labels[0].after(fault);
    else fault.remove();
  };
  const show = (/** @type {number} */ value) => {
    if (editing || fault.isConnected) return;
    const digits = value === page.settings.state[field] ? 10 : 3; // a value that only follows another need not be exact
    box.value = value === Infinity ? "∞" : value === null ? "" : String(Number(value.toPrecision(digits)));
  };
  const clear = () => {
    say("");
    show(page.current(field));
  };

  box.addEventListener("input", () => (editing = true));
  box.addEventListener("blur", () => (editing = false));
  box.addEventListener("change", () => {
    editing = false;
    const value = box.value.trim() === "" && "optional" in box.dataset ? null : check(box.value, name, page.fields[field]);
    if (typeof value === "string") return say(value);
    page.settings.set({ [field]: value });
    clear();
  });
  page.settings.watch([field], clear);
  page.root.addEventListener("reset", clear);
  return show;
}
