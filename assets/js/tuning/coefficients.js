import { fillTable } from "../dom.js";
import { format } from "../numbers.js";

/** Four digits, for a number in units that we do not know. `significant` in figures/axes.py writes the same. */
function significant(value) {
  const [mantissa, power] = value.toExponential(3).split("e");
  if (power < -4 || power >= 6) return `${mantissa}e${Number(power)}`.replaceAll("-", "−");
  const [whole, ...fraction] = value.toFixed(Math.max(3 - power, 0)).split(".");
  return [whole.replace(/\B(?=(\d{3})+$)/g, ","), ...fraction].join(".").replace("-", "−");
}

/** Keep the table of coefficients on the frame that the reel of λ shows (see `list_coefficients`). */
export function listCoefficients({ reels }) {
  const table = document.querySelector("[data-table=coefficients]");
  reels.watch(["lam"], ({ lam: reel }) => {
    if (!reel) return;
    const { head, names, classes, places } = reel.table;
    const { rows, values } = reel.frames[reel.index].listed;
    const cell = (value) => {
      if (value === null) return "";
      return value === 0 ? ["0", "zero"] : places ? format(value, places) : significant(value);
    };
    const line = (numbers, place) => {
      const row = rows?.[place] ?? place;
      return [[names[row], classes[row] ?? ""], ...numbers.map(cell)];
    };
    fillTable(table, { head, rows: values.map(line) });
  });
}
