// Numbers as text, and back. app/framework/numbers.py and typed_numbers.py do the same, and a test holds them together.

/** So many decimal places, or one digit where those would all be 0. Only an exact zero is written 0. @param {number} value */
export function format(value, places = 2) {
  const size = Math.abs(value);
  if (size === 0) return "0";
  if (size < 1e-12) return "≈0";
  let text = size.toFixed(places);
  if (size === Infinity) text = "∞";
  else if (size >= 1e6) text = size.toExponential(2).replace("e+", "e");
  else if (Number(text) === 0) {
    const rough = Number(size.toPrecision(1));
    text = rough >= 1e-4 ? String(rough) : rough.toExponential();
  }
  return (value < 0 ? "−" : "") + text.replace("-", "−");
}

/** So many digits, for a number in units that we do not know. @param {number} value */
export function significant(value, digits = 4) {
  if (value === 0 || !Number.isFinite(value)) return format(value);
  const [mantissa, exponent] = value.toExponential(digits - 1).split("e");
  const power = Number(exponent);
  if (power < -4 || power >= 6) return `${mantissa}e${power}`.replaceAll("-", "−");
  const [whole, ...fraction] = value.toFixed(Math.max(digits - 1 - power, 0)).split(".");
  return [whole.replace(/\B(?=(\d{3})+$)/g, ","), ...fraction].join(".").replace("-", "−");
}

const SPELLINGS = [".,", ",."].map(
  ([mark, other]) => new RegExp(`^([+-]?)(\\d*|[1-9]\\d{0,2}([${other}' ])\\d{3}(?:\\3\\d{3})*)(?:[${mark}](\\d*))?(e[+-]?\\d+)?$`),
);

/** @param {string} text @param {RegExp} spelling */
function read(text, spelling) {
  if (/^[+-]?(∞|inf|infinity)$/.test(text)) return text.startsWith("-") ? -Infinity : Infinity;
  const [, sign, whole = "", , fraction = "", power = ""] = spelling.exec(text) ?? [];
  return whole || fraction ? Number(`${sign}0${whole.replace(/\D/g, "")}.${fraction}${power}`) : NaN;
}

/** What a typed number could mean. Only one like 1,024 has two meanings, and the larger comes first. @param {string} typed */
export function readings(typed) {
  const text = typed.toLowerCase().replace(/[−–]/g, "-").replaceAll("’", "'").replace(/\s+/g, " ").trim();
  const [above, below] = text.replace(/^([+-]) /, "$1").split(/\/(.*)/).map((piece) => piece.trim());
  const [point, comma] = SPELLINGS.map((it) => read(above, it) / (below === undefined ? 1 : read(below, it) || NaN));
  return (text.includes(",") || Number.isNaN(point) ? [point, comma] : [point]).filter((value) => !Number.isNaN(value));
}

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
/** @type {(value: number, step: number) => number} */
export const snap = (value, step) => Number((Math.round(value / step) * step).toFixed(10));

/** Where λ stands between 0 and ∞, and back. @type {(lam: number) => number} */
export const squash = (lam) => 1 - 1 / (1 + lam);
/** @type {(place: number) => number} */
export const unsquash = (place) => (place >= 1 ? Infinity : place / (1 - place));
/** Three digits keep links tidy. @type {(place: number) => number} */
export const lambdaAt = (place) => Number(unsquash(clamp(place, 0, 1)).toPrecision(3));

/** @param {number[]} values @param {number} target */
export function nearest(values, target) {
  const distances = values.map((value) => (value === target ? 0 : Math.abs(value - target)));
  const least = Math.min(...distances);
  return least === Infinity && target === Infinity ? values.length - 1 : distances.indexOf(least);
}

/** JSON has no infinity. @type {(value: any) => any} */
export const fromWire = (value) => (value === "inf" ? Infinity : value);
/** @type {(value: any) => any} */
export const toWire = (value) => (value === Infinity ? "inf" : value);
/** @type {<From, To>(object: Record<string, From>, change: (value: From, key: string) => To) => Record<string, To>} */
export const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));
