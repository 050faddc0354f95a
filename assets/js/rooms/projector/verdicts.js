import { Batches } from "../batches.js";

const batches = new Batches();

/** Whether each answer to a quiz question is right. @param {import("../../page.js").Page} page @param {PollRecord} record @param {any[]} answers @returns {Promise<boolean[]>} */
export const judge = ({ connection }, { id, given = {} }, answers) =>
  connection.ask("judge", { question: id.split("/")[1], given, answers }, { page: "quiz", overlap: true });

/** The verdicts on a round so far, in the order of its answers. @param {DisplayContext} context @param {Round} round @returns {(boolean | undefined)[]} */
export function verdictsOn({ page, record, redraw }, { round, answers }) {
  const entries = Array.from(answers, ([member, value]) => /** @type {[string, any]} */ ([`${record.id} ${round} ${member}`, value]));
  return batches.results(entries, record.given ?? {}, (values) => judge(page, record, values), redraw);
}
