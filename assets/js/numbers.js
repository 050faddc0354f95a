// @ts-nocheck
/** 0 for an exact zero only, and a true minus sign. `number` in numbers.py writes the same. */
export function format(value, places = 2) {
  const size = Math.abs(value);
  if (size === 0) return "0";
  if (size === Infinity) return value < 0 ? "−∞" : "∞";
  if (size < 1e-12) return "≈0";
  let text = size.toFixed(places);
  if (Number(text) === 0) {
    const rough = Number(size.toPrecision(1));
    text = rough >= 1e-4 ? String(rough) : rough.toExponential();
  } else if (size >= 1e6) {
    text = size.toExponential(2).replace("e+", "e");
  }
  return (value < 0 ? "−" : "") + text.replace("-", "−");
}

/** So many digits, for a number in units that we do not know. `significant` in numbers.py writes the same. */
export function significant(value, digits = 4) {
  if (value === 0 || !Number.isFinite(value)) return format(value);
  const [mantissa, power] = value.toExponential(digits - 1).split("e");
  if (power < -4 || power >= 6) return `${mantissa}e${Number(power)}`.replaceAll("-", "−");
  const [whole, ...fraction] = value.toFixed(Math.max(digits - 1 - power, 0)).split(".");
  return [whole.replace(/\B(?=(\d{3})+$)/g, ","), ...fraction].join(".").replace("-", "−");
}

/** A number as people type it, or NaN. */
export function parse(text) {
  const word = text.trim().toLowerCase().replace(",", ".").replace("−", "-");
  if (["inf", "infinity", "∞"].includes(word)) return Infinity;
  return word === "" ? NaN : Number(word);
}

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
export const snap = (value, step) => Number((Math.round(value / step) * step).toFixed(10));

/** Where λ stands between 0 and ∞, and back. Three digits keep links tidy. */
export const squash = (lam) => 1 - 1 / (1 + lam);
export const unsquash = (place) => (place >= 1 ? Infinity : place / (1 - place));
export const lambdaAt = (place) => Number(unsquash(clamp(place, 0, 1)).toPrecision(3));

export function nearest(values, target) {
  const distances = values.map((value) => (value === target ? 0 : Math.abs(value - target)));
  const least = Math.min(...distances);
  return least === Infinity && target === Infinity ? values.length - 1 : distances.indexOf(least);
}

// JSON has no infinity.
export const fromWire = (value) => (value === "inf" ? Infinity : value);
export const toWire = (value) => (value === Infinity ? "inf" : value);
/** @type {<From, To>(object: Record<string, From>, change: (value: From, key: string) => To) => Record<string, To>} */
export const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));
