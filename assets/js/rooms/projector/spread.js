import { element } from "../../dom.js";
import { significant } from "../../numbers.js";
import { showKey } from "./key.js";
import { counts } from "./records.js";
import { voteName } from "./steps.js";
import { verdictsOn } from "./verdicts.js";

const MOST_NAMED = 4; // values with a column of their own

/** @param {number} value */
const written = (value) => (Math.abs(value) >= 1e6 ? significant(value, 2) : String(value).replaceAll("-", "−"));

/**
 * Columns in the order of the number line: one for each of the commonest answers, and one for whatever lies between two of them.
 * So one wild answer squeezes nothing, and a common mistake stands out.
 * @param {number[]} values @returns {{label: string, low: number, high: number}[]}
 */
export function columnsOf(values) {
  const tally = [...counts(values)].sort(([one], [other]) => one - other);
  const commonest = tally.toSorted(([, one], [, other]) => other - one).filter(([, count]) => tally.length <= 2 * MOST_NAMED || count > 1);
  const named = new Set(commonest.slice(0, tally.length <= 2 * MOST_NAMED ? Infinity : MOST_NAMED).map(([value]) => value));
  const fullest = Math.ceil(values.length / MOST_NAMED);
  /** @type {{low: number, high: number, count: number}[]} */
  const columns = [];
  for (const [value, count] of tally) {
    const last = columns.at(-1);
    if (last && !named.has(value) && !named.has(last.low) && last.count < fullest) Object.assign(last, { high: value, count: last.count + count });
    else columns.push({ low: value, high: value, count });
  }
  return columns.map(({ low, high }) => ({ low, high, label: low === high ? written(low) : `${written(low)} to ${written(high)}` }));
}

/** A number question: one draw for the whole room, and the spread of its answers. @param {DisplayContext} context @returns {PollDisplay} */
export function showSpread(context) {
  const { card, record, isRevealed, holder, keep } = context;
  const chart = element("div", { className: "room-spread" });
  holder.append(chart);
  let isShowing = true;
  const settle = async () => {
    const given = await card.share(record.given);
    if (!isShowing) return;
    if (given) keep({ given, title: card.part(".ask").textContent.replace(/\s+/g, " ") });
    else setTimeout(() => isShowing && settle(), 1000); // the server is away
  };
  settle();

  return {
    draw(rounds) {
      const marked = rounds.map((round) => {
        const verdicts = isRevealed ? verdictsOn(context, round) : [];
        return Array.from(round.answers.values(), (value, at) => ({ value: Number(value.toPrecision(4)), isRight: verdicts[at] }));
      });
      const columns = columnsOf(marked.flat().map(({ value }) => value));
      const within = columns.map(({ low, high }) => marked.map((answers) => answers.filter(({ value }) => low <= value && value <= high)));
      const most = Math.max(1, ...within.flat().map((it) => it.length));
      const made = columns.map(({ label }, index) => {
        const bars = within[index].map((answers, at) => {
          const bar = element("div", { className: `bar ${at < rounds.length - 1 ? "first" : "latest"}` }, String(answers.length), element("i"));
          bar.style.setProperty("--share", String(answers.length / most));
          return bar;
        });
        const isRight = within[index].flat().every((it) => it.isRight);
        return element("div", { className: isRight ? "is-right" : "" }, element("div", { className: "bars" }, ...bars), element("span", {}, isRight ? `✓ ${label}` : label));
      });
      chart.replaceChildren(...made);
      const score = (/** @type {number} */ at) => (isRevealed ? `${marked[at].filter((it) => it.isRight).length} of ${marked[at].length} right` : marked[at].length);
      showKey(holder, rounds.map(({ round }, at) => [`block ${at < rounds.length - 1 ? "first" : "latest"}`, `${rounds.length > 1 ? voteName(round) : "Answers"}: ${score(at)}`]));
    },
    remove: () => (isShowing = false),
  };
}
