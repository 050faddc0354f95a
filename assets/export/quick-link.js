// Python reads a link, but takes seconds to start. Links as the lesson and its pages write them are looked up meanwhile.
import { fromWire } from "../js/numbers.js";

const PLAIN_NUMBER = /^(-?\d+(\.\d+)?(e[-+]?\d+)?|inf)$/;
const HOW_IT_SHOWS = ["embed", "present", "scene"];

/** The changes that one piece of a link makes, if it is plainly written. @param {string} name @param {string} text @param {Index["forms"][string]} form @param {Field} field */
function changesOf(name, text, { number, words, pattern }, field) {
  if (words) return Object.hasOwn(words, text) ? words[text] : null;
  if (pattern) return new RegExp(pattern, "s").test(text) ? { [name]: text } : null;
  if (!number || !PLAIN_NUMBER.test(text)) return null;
  const [value, low, high] = [text === "inf" ? text : Number(text), ...field.bounds].map(fromWire);
  return value >= low && value <= high && (!field.whole || Number.isInteger(value)) ? { ...number, [name]: value === Infinity ? text : value } : null;
}

/**
 * A link's settings, or null if only Python can tell. Unless `isSure`, Python may yet have a note to add.
 * @param {string} query @param {Pick<Index, "links" | "forms">} index @param {Description["fields"]} fields
 */
export function lookUpLink(query, { links, forms }, fields) {
  const pieces = [...new URLSearchParams(query)];
  const view = String(new URLSearchParams(pieces.filter(([key]) => !HOW_IT_SHOWS.includes(key))));
  const known = Object.keys(links).find((it) => String(new URLSearchParams(it)) === view);
  const settings = { ...links[known ?? ""] };
  let isSure = true;
  for (const [key, text] of pieces) {
    if (known !== undefined && !HOW_IT_SHOWS.includes(key)) continue;
    if (!Object.hasOwn(forms, key)) {
      if (/[^\w-]/.test(key) || Object.hasOwn(forms, key.toLowerCase())) return null;
      isSure = false; // a slip, or a mail system's own
      continue;
    }
    const changes = changesOf(key, text, forms[key], fields[key]);
    if (!changes || pieces.some(([other]) => other !== key && other in changes)) return null;
    Object.assign(settings, changes);
  }
  return { settings, isSure };
}
