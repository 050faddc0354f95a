// The polls whose answers are marks on a figure.
import { format, fromWire, squash } from "../../numbers.js";
import { LOOKS, Marks, axisOf, framesAxis, placeOn } from "../marks.js";
import { SampleCloud } from "../samples.js";
import { showKey } from "./key.js";
import { voteName } from "./steps.js";
import { verdictsOn } from "./verdicts.js";

/** @typedef {import("../marks.js").Look} Look */

/** All of Figure 11.2 that belongs to the lecturer's own dot. */
const OF_HER_DOT = ["contours", "touching", "region", "trail", "ols", "solution", "labels"];

/** @type {(verdict: boolean | undefined) => Look} */
const lookOf = (verdict) => (verdict === undefined ? "latest" : verdict ? "right" : "missed");

/** Where a task's one value stands on its figure's x axis. @type {Record<string, (task: any) => (value: any) => number>} */
const PLACES = {
  lam: () => (lam) => squash(fromWire(lam)),
  estimate: () => (b1) => b1,
  cv({ figure, posed }) {
    const axis = framesAxis(figure, posed.update.frames.lam);
    return (lam) => placeOn(axis, lam);
  },
};

/** A task: every student's dot, or her place on the axis. @param {DisplayContext} context @returns {PollDisplay} */
export function showTask(context) {
  const { card, isRevealed, holder, redraw } = context;
  const isDot = card.box.dataset.move === "dot";
  /** @param {boolean} isTheRooms */
  const lend = (isTheRooms) => {
    if (!isDot || !card.task) return;
    for (const source of OF_HER_DOT) card.task.figure.showSource(source, !isTheRooms, "room");
    card.task.settings.set({ zeros: isTheRooms && isRevealed });
  };
  let isShowing = true;

  return {
    draw(rounds) {
      if (!card.task) return void setTimeout(() => isShowing && redraw(), 100); // its figure is on its way
      lend(true);
      const sets = rounds.map((round, at) => {
        const isLatest = at === rounds.length - 1;
        const verdicts = isLatest && (isDot || isRevealed) ? verdictsOn(context, round) : [];
        return Array.from(round.answers.values(), (value, index) => ({ value, look: isLatest ? lookOf(verdicts[index]) : /** @type {Look} */ ("first") }));
      });
      const [marks, all] = [Marks.on(card.task.figure), sets.flat()];
      const having = (/** @type {string} */ look) => all.filter((it) => it.look === look).map(({ value }) => value);
      if (isDot) {
        const radius = (sets.at(-1)?.length ?? 0) > 400 ? 2.8 : 3.8;
        marks.scatter(Object.entries(LOOKS).map(([look, style]) => ({ style: { ...style, alpha: look === "first" ? 0.35 : 0.9 }, radius, points: having(look) })));
      } else {
        const place = PLACES[card.box.dataset.move](card.task);
        marks.pile(sets.map((set) => set.map(({ value, look }) => ({ x: place(value[0]), look }))));
      }
      /** @type {[string, string][]} */
      const key = isDot || isRevealed ? [["right", `Right: ${having("right").length}`], ["missed", `Not yet: ${having("missed").length}`]] : [["latest", `Answers: ${having("latest").length}`]];
      const { penalty, settings } = card.task.posed;
      if (isDot) key.unshift(["plain", `${penalty}, ρ = ${format(settings.rho)}, ${settings.t === null ? `λ = ${format(fromWire(settings.lam))}` : `t = ${format(settings.t)}`}`]);
      if (rounds.length > 1) key.push(["first", voteName(1)]);
      if (isDot && isRevealed) key.push(["block zone-1", "β₁ = 0"], ["block zone-2", "β₂ = 0"]);
      showKey(holder, rounds.length > 0 ? key : []);
    },
    remove() {
      isShowing = false;
      lend(false);
      if (card.task) Marks.on(card.task.figure).clear();
    },
  };
}

/** Guesses of a setting, along its axis. @param {DisplayContext} context @returns {PollDisplay} */
export function showGuesses({ page, record, holder, redraw }) {
  /** @type {Marks} */
  let marks;
  let isShowing = true;
  return {
    draw(rounds) {
      const axis = axisOf(page, record.fields[0]);
      if (!axis) return void setTimeout(() => isShowing && redraw(), 200);
      const look = (/** @type {number} */ at) => (at < rounds.length - 1 ? "first" : "latest");
      const guesses = rounds.map(({ answers }) => Array.from(answers.values(), ([value]) => fromWire(value)).sort((one, other) => one - other));
      (marks = Marks.on(axis.figure)).pile(guesses.map((values, at) => values.map((value) => ({ x: placeOn(axis, value), look: look(at) }))));
      const middle = (/** @type {number[]} */ values) => (values.length > 0 ? `middle guess ${format(values[(values.length - 1) >> 1])}` : "none");
      showKey(holder, rounds.map(({ round }, at) => [look(at), `${rounds.length > 1 ? voteName(round) : "The room"}: ${middle(guesses[at])}`]));
    },
    remove() {
      isShowing = false;
      marks?.clear();
    },
  };
}

/** The sampling cloud, from the room's presses of New sample. @param {DisplayContext} context @returns {PollDisplay} */
export function showSamples({ page, holder }) {
  const cloud = SampleCloud.of(page);
  return {
    draw(rounds) {
      const seeds = [...rounds.at(-1).answers.values()].flat();
      cloud.show(seeds);
      showKey(holder, [["plain", `Samples drawn by the room: ${seeds.length}`]]);
    },
    remove: () => cloud.show(null),
  };
}
