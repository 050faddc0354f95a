// The room's anonymous counts, as CSV.
import { UserError } from "../../connection.js";
import { BATCH } from "../batches.js";
import { counts, letter, roundOf } from "./records.js";
import { judge } from "./verdicts.js";

/** @typedef {{answer: string | number, count: number, isRight?: boolean}} Row */

/** A spreadsheet would run text that starts like a formula. @param {string | number} value */
const cell = (value) => (typeof value === "number" ? value : `"${value.replace(/^(?=\s*[=+\-@])/, "'").replaceAll('"', '""')}"`);

/** @param {import("../../page.js").Page} page @param {PollRecord} record @param {any[]} values @returns {Promise<Row[]>} */
async function rowsOf(page, record, values) {
  const { kind, choices, right, fields } = record;
  if (kind === "samples") return [{ answer: "samples drawn", count: values.flat().length }];
  if (kind === "choice") {
    const tally = counts(values);
    // The letter also keeps an option such as 3/4 from being read as a date.
    return choices.map(({ key, text }, at) => ({ answer: `${letter(at)}. ${text}`, count: tally.get(key) ?? 0, isRight: right ? key === right : undefined }));
  }
  // In order of value, so that the file does not tell who answered first.
  const size = (/** @type {any} */ value) => Number(String([value].flat()[0]).replace("inf", "Infinity"));
  const tally = [...counts(values.map((value) => JSON.stringify(value)).sort())].map(([text, count]) => ({ value: JSON.parse(text), count }));
  tally.sort((one, other) => size(one.value) - size(other.value) || 0);
  /** @type {boolean[]} */
  const verdicts = [];
  try {
    for (let at = 0; kind !== "guess" && at < tally.length; at += BATCH) verdicts.push(...(await judge(page, record, tally.slice(at, at + BATCH).map(({ value }) => value))));
  } catch (error) {
    if (!(error instanceof UserError)) throw error; // with no server, the counts are still worth having
  }
  const written = (/** @type {any} */ value) => ([value].flat().length === 1 ? [value].flat()[0] : fields.map((name, at) => `${name} = ${value[at]}`).join("; "));
  return tally.map(({ value, count }, at) => ({ answer: written(value), count, isRight: verdicts[at] }));
}

/** @param {import("../../page.js").Page} page @param {import("../host.js").Host} host @param {PollRecord[]} records */
export async function countsFile(page, host, records) {
  /** @type {(string | number)[][]} */
  const lines = [["id", "question", "round", "answer", "count", "right"]];
  for (const record of records) {
    for (let round = 1; round <= record.round; round++) {
      const values = [...roundOf(host, record, round).answers.values()];
      for (const { answer, count, isRight } of values.length > 0 ? await rowsOf(page, record, values) : []) {
        lines.push([record.id, record.title, round, answer, count, isRight === undefined ? "" : isRight ? "yes" : "no"]);
      }
    }
  }
  // The byte-order mark makes Excel read Greek letters.
  return new Blob(["\ufeff", ...lines.map((line) => `${line.map(cell).join()}\r\n`)], { type: "text/csv" });
}
