// What each scene asks a room, and which answers count.
import { all, element } from "../../dom.js";
import { MOST_SAMPLES } from "../limits.js";

/** @type {Record<string, string[]>} */
const MOVED = { dot: ["b1", "b2"], estimate: ["b1"], lam: ["lam"], cv: ["lam"] };

/** @param {Scene} scene */
const questionOf = (scene) => scene.settings?.ask.question ?? new URLSearchParams(scene.queries.ask).get("question");

/** How a phone asks the server for the scene's words. @param {Scene} scene */
export const idOf = (scene) => (questionOf(scene) ? `question/${questionOf(scene)}` : `scene/${scene.id}`);

/** @param {import("../../page.js").Page} page @param {Scene} scene */
export const cardOf = (page, scene) => page.cards[questionOf(scene)];

/** The server made it from Markdown. @param {string} html */
const textOf = (html) => element("span", { innerHTML: html }).textContent;

/** The choices as the page has them. @param {Scene} scene @param {any} card @returns {{key: string, html: string}[]} */
export const choicesOf = (scene, card) => (card ? all("[data-option]", card.box).map((it) => ({ key: it.dataset.option, html: it.innerHTML })) : scene.choices);

/** A poll that has yet to be asked. Null for a scene that only shows the room its question and figure. @param {Scene} scene @param {any} card @returns {PollRecord | null} */
export function newRecord(scene, card) {
  const [kind, move] = [card?.kind ?? scene.kind, card?.box.dataset.move];
  if (!kind) return null;
  return {
    ...{ id: idOf(scene), kind, round: 1, phase: "open", isLive: move === "dot" || kind === "samples" },
    title: card ? card.part(".ask").textContent.replace(/\s+/g, " ") : textOf(scene.question),
    choices: choicesOf(scene, card).map(({ key, html }) => ({ key, text: textOf(html) })),
    right: card ? card.part("[data-right]")?.dataset.option : scene.right,
    fields: MOVED[move] ?? [scene.guess],
  };
}

/** @type {(value: any, {fields}: PollRecord) => boolean} */
const isPlace = (value, { fields }) =>
  Array.isArray(value) && value.length === fields.length && value.every((it, at) => Number.isFinite(it) || (it === "inf" && /lam/.test(fields[at])));

/** A phone can send anything. @type {Record<PollKind, (value: any, record: PollRecord) => boolean>} */
const IS_SOUND = {
  choice: (value, { choices }) => choices.some(({ key }) => key === value),
  number: (value) => Number.isFinite(value),
  task: isPlace,
  guess: isPlace,
  samples: (value) => Array.isArray(value) && value.length <= MOST_SAMPLES && value.every((seed) => Number.isSafeInteger(seed) && seed >= 0),
};

/** @param {import("../host.js").Host} host @param {PollRecord} record @returns {Round} */
export function roundOf(host, record, round = record.round) {
  return { round, answers: new Map([...host.answers(record.id, round)].filter(([, value]) => IS_SOUND[record.kind](value, record))) };
}

/** How many gave each value. @template T @param {Iterable<T>} values @returns {Map<T, number>} */
export function counts(values) {
  const found = new Map();
  for (const value of values) found.set(value, (found.get(value) ?? 0) + 1);
  return found;
}

/** @param {number} index */
export const letter = (index) => String.fromCharCode(65 + index);
