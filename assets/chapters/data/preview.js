import { all, element, fillTable, showCases } from "../../js/dom.js";

/**
 * @typedef {import("../../js/page.js").Page} Page
 * @typedef {{name: string, kind: string, reason: string | null, usual: boolean, role: string | null}} OfferedColumn
 * @typedef {{columns: OfferedColumn[], response: number, top: string[][], sheets: string[], found: Values}} Previewed see preview.py
 */

/** The file's first rows as they stand. Pressing a row's number makes it the header. @param {Page} page @param {Previewed} table */
function showTop({ settings }, { top, found }) {
  /** @param {number} row */
  const number = (row) =>
    element("button", { type: "button", ariaLabel: `Use row ${row} as the header`, ariaPressed: row === found.header, onclick: () => settings.set({ header: row }) }, String(row));
  fillTable(all("[data-table=top]")[0], { head: [], rows: top.map((cells, index) => [number(index + 1), ...cells]) });
}

/** Show in the controls what was found out about the file. @param {Page} page */
export function showPreview(page) {
  const { settings, updates, details } = page;
  const sheet = /** @type {HTMLSelectElement} */ (document.getElementById("sheet"));
  sheet.onchange = () => settings.set({ sheet: sheet.value });
  updates.watch(["previewed"], () => {
    /** @type {Previewed} */
    const table = details("previewed");
    if (!table) return;
    const { sheets, found } = table;
    sheet.replaceChildren(...sheets.map((name) => new Option(name, name, false, name === found.sheet)));
    showCases({ workbook: sheets.length > 0 });
    showTop(page, table);
    all("[data-field=header]")[0].setAttribute("placeholder", settings.state.header === null ? found.header || "none" : "detect");
    for (const field of ["decimal", "separator", "encoding"]) {
      const [detect] = all(`[data-field=${field}] option`);
      detect.textContent = settings.state[field] === "auto" && found[field] ? `Detected: ${found[field]}` : "Detect";
    }
  });
}
