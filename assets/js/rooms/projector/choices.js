import { element } from "../../dom.js";
import { showKey } from "./key.js";
import { choicesOf, counts, letter } from "./records.js";
import { voteName } from "./steps.js";

/** The choices, each with a bar for each round. @param {DisplayContext} context @returns {PollDisplay} */
export function showChoices({ scene, card, record, isRevealed, holder }) {
  const choices = choicesOf(scene, card).map(({ key, html }, index) => {
    const [isRight, bars] = [isRevealed && key === record.right, element("div", { className: "bars" })];
    const label = element("div", { className: "room-label" }, element("b", {}, isRight ? "✓" : letter(index)), element("span", { innerHTML: html }));
    return { key, bars, item: element("li", { className: isRight ? "is-right" : "" }, label, bars) };
  });
  holder.append(element("ul", { className: "room-choices" }, ...choices.map(({ item }) => item)));

  return {
    draw(rounds) {
      const tallies = rounds.map(({ answers }) => ({ of: counts(answers.values()), total: answers.size || 1 }));
      for (const { key, bars } of choices) {
        const made = tallies.map(({ of, total }, at) => {
          const count = of.get(key) ?? 0;
          const bar = element("div", { className: `bar ${at < rounds.length - 1 ? "first" : "latest"}`, title: `${voteName(rounds[at].round)}: ${count}` });
          bar.append(element("i"), `${Math.round((100 * count) / total)}%`);
          bar.dataset.votes = String(count);
          bar.style.setProperty("--share", String(count / total));
          return bar;
        });
        bars.replaceChildren(...made);
      }
      showKey(holder, rounds.length > 1 ? rounds.map(({ round, answers }, at) => [`block ${at ? "latest" : "first"}`, `${voteName(round)}: ${answers.size}`]) : []);
    },
    remove() {},
  };
}
