// @ts-nocheck
import { all, element, fill, fillTable, showCases } from "../../js/dom.js";

const table = (name) => document.querySelector(`[data-table=${name}]`);

/** The file's first rows as they stand. Pressing a row's number makes it the header. */
function showTop(settings, rows, header) {
  const number = (row) =>
    element("button", { type: "button", ariaLabel: `Use row ${row} as the header`, ariaPressed: row === header, onclick: () => settings.set({ header: row }) }, String(row));
  fillTable(table("top"), { head: [], rows: rows.map((cells, index) => [number(index + 1), ...cells]) });
}

function showSheets(settings, sheets, found) {
  const menu = document.getElementById("sheet");
  menu.replaceChildren(...sheets.map((name) => new Option(name, name)));
  menu.value = settings.state.sheet ?? found;
  showCases({ workbook: sheets.length > 0 });
}

/** Show the table as it was read, and what was detected about its file. */
export function showPreview({ settings, updates }) {
  const sheet = document.getElementById("sheet");
  sheet.onchange = () => settings.set({ sheet: sheet.value });
  updates.watch(["reading"], (latest) => {
    const reading = latest.reading?.details;
    if (!reading || reading.lost) return;
    showSheets(settings, reading.sheets, reading.found?.sheet);
    showCases({ read: !reading.fault });
    if (reading.fault) return;

    const { columns, preview, found, rows, credit } = reading;
    const shown = columns.slice(0, preview[0].length - 1);
    fillTable(table("preview"), { head: ["Row", ...shown.map(({ name }) => name)], rows: preview });
    showTop(settings, reading.top, found.header);
    fill({ credit, "all-rows": rows.toLocaleString("en"), "all-columns": columns.length.toLocaleString("en") });
    showCases({ cut: shown.length < columns.length });
    if (settings.state.header === null) document.querySelector("[data-field=header]").placeholder = found.header || "none";
    for (const field of ["decimal", "separator"]) {
      const [detect] = all(`[data-field=${field}] option`);
      detect.textContent = settings.state[field] === "auto" && found[field] ? `Detected: ${found[field]}` : "Detect";
    }
  });
}
