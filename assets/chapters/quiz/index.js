import { all, fill, showCases } from "../../js/dom.js";
import { notice } from "../../js/notice.js";
import { ChoiceCard } from "./choice.js";
import { NumberCard } from "./number.js";
import { entryOf, retry, startAgain, undo, update, useScratch, watchProgress } from "./progress.js";
import { wireResults } from "./results.js";
import { TaskCard } from "./task.js";

/** @typedef {import("./card.js").Card} Card */

/** @type {Record<string, typeof import("./card.js").Card>} */
const CARDS = { choice: ChoiceCard, number: NumberCard, task: TaskCard };
const SECOND_TAP = 500; // ms in which a new question takes no tap, since one would be meant for the last

/** Shows one question at a time, with the score and a button for each question. @param {import("../../js/page.js").Page} page */
export default function start(page) {
  const root = document.getElementById("questions");
  const part = (/** @type {string} */ name) => /** @type {HTMLButtonElement} */ (root.querySelector(`[data-${name}]`));
  const cards = all("[data-question]", root).map((box) => new CARDS[box.dataset.kind](page, box, showScore));
  const places = all("[data-goes-to]", root);
  const resultOf = (/** @type {Card} */ { entry }) => entry.result ?? (entry.marked === "pending" ? "pending" : undefined);
  const isWholeQuiz = page.name === "quiz";
  /** @type {Card} */
  let current;
  /** @type {number} */
  let settling;

  /** The next question to retry, or else the next that is still open, or else simply the next. */
  function following() {
    const at = cards.indexOf(current);
    const open = [...cards.slice(at + 1), ...cards.slice(0, at)].filter((card) => !resultOf(card));
    return open.find(({ entry }) => entry.retry) ?? open[0] ?? cards[at + 1];
  }

  function showScore() {
    const results = cards.map(resultOf);
    const [right, missed] = ["right", "missed"].map((result) => results.filter((it) => it === result).length);
    const [open, next] = [cards.length - right - missed, following()];
    places.forEach((place, index) => {
      place.dataset.result = results[index] ?? "open";
      place.ariaLabel = `Question ${index + 1}, ${results[index] ?? "not answered"}`;
      place.ariaCurrent = cards[index] === current ? "step" : null;
    });
    const cleared = cards.filter(({ id }) => entryOf(id).undo && !entryOf(id).result).length;
    fill({ "quiz-right": `${right}`, "quiz-missed": `${missed}`, "quiz-open": `${open}`, "quiz-cleared": `${cleared} answer${cleared === 1 ? " was" : "s were"}` }, root);
    const isRetryOver = current.entry.retry && !(next?.entry.retry && !resultOf(next));
    const way = !isRetryOver ? "next" : next && !resultOf(next) ? "new" : "none";
    showCases({ "quiz-stage": open > 0 ? "going" : missed > 0 ? "done" : "perfect", "quiz-next": way, "quiz-cleared": cleared > 0 }, root);
    part("retry").disabled = missed === 0;
    part("restart").disabled = !results.some(Boolean);
    part("previous").disabled = current === cards[0];
    part("next").disabled = !next || way === "none";
    part("next").classList.toggle("primary", Boolean(resultOf(current) && next && way === "next"));
  }

  /** @param {Card} card */
  function show(card) {
    current = card;
    for (const { box } of cards) box.hidden = box !== card.box;
    card.refresh();
    showScore();
  }

  /** The quiz's link names the question. A chapter's link is its figures', so there the history entry does. @param {Card} card */
  function goTo(card) {
    if (isWholeQuiz) page.settings.set({ question: card.id });
    else history.replaceState({ ...history.state, question: card.id }, "");
    show(card);
    card.box.focus({ preventScroll: true });
    const { top, bottom } = card.box.parentElement.getBoundingClientRect();
    if (top < 0 || bottom > innerHeight) scrollBy(0, top - 8);
    root.classList.add("settling");
    clearTimeout(settling);
    settling = setTimeout(() => root.classList.remove("settling"), SECOND_TAP);
  }

  /** @param {string} name @param {(id: string) => void} change @param {() => Card} then */
  const onClick = (name, change, then) =>
    (part(name).onclick = () => {
      const card = then();
      for (const { id } of cards) change(id);
      goTo(card);
    });
  places.forEach((place, index) => (place.onclick = () => goTo(cards[index])));
  part("previous").onclick = () => goTo(cards[cards.indexOf(current) - 1]);
  part("next").onclick = () => goTo(following());
  onClick("retry", (id) => entryOf(id).result === "missed" && retry(id), () => cards.find((card) => resultOf(card) === "missed") ?? current);
  onClick("restart", startAgain, () => cards[0]);
  onClick("undo", undo, () => current);
  onClick("keep-cleared", (id) => update(id, { undo: undefined }), () => current);

  const catchUp = () => {
    for (const card of cards) if (card instanceof ChoiceCard) card.markAnew();
    show(current);
  };
  watchProgress(catchUp);
  const named = (/** @type {string} */ id) => cards.find((card) => card.id === id?.toLowerCase());
  if (isWholeQuiz) {
    page.settings.watch(["question"], ({ question }) => {
      notice("question", question && !named(question) ? `This quiz has no question called “${question}”.` : null);
      show(named(question) ?? cards.find((card) => !resultOf(card)) ?? cards[0]);
    });
    let presented = false;
    page.lecture.watch(null, ({ scene, step }) => {
      if (step !== "reveal" || !presented) useScratch(Boolean(scene));
      presented = Boolean(scene);
      current.present(step === "reveal");
      showScore();
    });
    // So that a reload finds the same question.
    part("cards").addEventListener("click", () => page.settings.set({ question: current.id }));
    wireResults(part("results"), cards.map(({ id }) => id), catchUp);
  } else {
    show(named(history.state?.question) ?? cards[0]);
  }
  page.connection.store.watch(["status"], ({ status }) => status === "online" && cards.forEach((card) => card.reconnected()));
}
