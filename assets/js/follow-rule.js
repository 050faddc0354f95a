// @ts-nocheck
import { all } from "./dom.js";

/** λ follows the rule until it is moved by hand, and again once one of the `fields` changes what λ means. */
export function followRule({ settings }, fields) {
  const before = settings.complete;
  settings.complete = (changes) => before(fields.some((field) => field in changes) ? { lam: null, ...changes } : changes);
  settings.watch(["lam", "rule"], ({ lam, rule }) => {
    for (const radio of all("[data-field=rule]")) radio.checked = lam === null && JSON.parse(radio.value) === rule;
  });
}
