import { fill, showCases } from "../../js/dom.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("refused"));
const control = (/** @type {string} */ name) => /** @type {HTMLSelectElement} */ (form.elements.namedItem(name));

export function hideRefusal() {
  form.hidden = true;
}

/**
 * Offer to read a refused file in another way. These controls are apart from those of the table in use.
 * @param {import("./sending.js").OwnFile} file @param {import("./sending.js").Outcome} outcome
 * @param {{retry: (reading: Values) => void, dismiss: () => void}} actions
 */
export function showRefusal({ name, reading }, { mendable, sheets }, { retry, dismiss }) {
  const tried = Object.keys(reading).length > 0;
  fill({ refused_name: name });
  showCases({ mendable: mendable || tried, refused_workbook: sheets.length > 0 });
  control("sheet").replaceChildren(new Option("Detect", ""), ...sheets.map((sheet) => new Option(sheet, sheet)));
  for (const field of ["sheet", "header", "separator", "encoding"]) control(field).value = reading[field] ?? "";
  form.hidden = false;
  form.onsubmit = (event) => event.preventDefault();
  form.onchange = () => {
    if (!form.reportValidity()) return;
    const given = [...new FormData(form).entries()].filter(([, value]) => value !== "");
    retry(Object.fromEntries(given.map(([field, value]) => [field, field === "header" ? Number(value) : value])));
  };
  control("dismiss").onclick = dismiss;
}
