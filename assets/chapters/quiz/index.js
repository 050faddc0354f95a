// @ts-nocheck
import { all, fill, showCases } from "../../js/dom.js";
import { notice } from "../../js/notice.js";
import { ChoiceCard } from "./choice.js";
import { NumberCard } from "./number.js";
import { recordOf, reopen, useScratch, watchProgress } from "./progress.js";
import { TaskCard } from "./task.js";

const CARDS = { choice: ChoiceCard, number: NumberCard, task: TaskCard };

/** A link in the feedback scrolls away to a figure, so offer the way back until the questions are in sight again. */
function wireWayBack(root, goBack) {
  const button = root.querySelector(".way-back");
  let following = false;
  root.addEventListener("click", ({ target }) => (following ||= Boolean(target.closest("a[data-settings]"))));
  new IntersectionObserver((entries) => {
    const inSight = entries.at(-1).isIntersecting;
    button.hidden = inSight || !following;
    if (inSight) following = false;
  }).observe(root.querySelector(".cards"));
  button.onclick = goBack;
}

/** Shows one question at a time, with the score and a button for each question. */
export default function start(page) {
  const root = document.getElementById("questions");
  const part = (name) => root.querySelector(`[data-${name}]`);
  const cards = all("[data-question]", root).map((box) => new CARDS[box.dataset.kind](page, box, showScore));
  const places = all("[data-goes-to]", root);
  const resultOf = ({ id }) => recordOf(id).result;
  const isWholeQuiz = page.name === "quiz";
  let current, undo;

  /** The next question that is still open, or else simply the next. */
  function following() {
    const at = cards.indexOf(current);
    return [...cards.slice(at + 1), ...cards.slice(0, at)].find((card) => !resultOf(card)) ?? cards[at + 1];
  }

  function showScore() {
    const results = cards.map(resultOf);
    const [right, missed] = ["right", "missed"].map((result) => results.filter((it) => it === result).length);
    const open = cards.length - right - missed;
    places.forEach((place, index) => {
      place.dataset.result = results[index] ?? "open";
      place.ariaLabel = `Question ${index + 1}, ${results[index] ?? "not answered"}`;
      place.ariaCurrent = cards[index] === current ? "step" : null;
    });
    fill({ "quiz-right": `${right}`, "quiz-missed": `${missed}`, "quiz-open": `${open}` }, root);
    showCases({ "quiz-stage": open > 0 ? "going" : missed > 0 ? "done" : "perfect" }, root);
    part("retry").disabled = missed === 0;
    part("restart").disabled = open === cards.length;
    part("undo").hidden = !undo || open < cards.length;
    part("previous").disabled = current === cards[0];
    part("next").disabled = !following();
    part("next").classList.toggle("primary", Boolean(resultOf(current) && following()));
  }

  function show(card) {
    current = card;
    for (const { box } of cards) box.hidden = box !== card.box;
    card.refresh();
    showScore();
  }

  function comeBack() {
    current.box.focus({ preventScroll: true });
    const { top, bottom } = current.box.getBoundingClientRect();
    const covered = parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop);
    if (top < covered || bottom > innerHeight) current.box.scrollIntoView();
  }

  /** The quiz's link names the question. A chapter's link is its figures', so there the history entry does. */
  function goTo(card) {
    if (isWholeQuiz) page.settings.set({ question: card.id });
    else history.replaceState({ ...history.state, question: card.id }, "");
    show(card);
    comeBack();
  }

  places.forEach((place, index) => (place.onclick = () => goTo(cards[index])));
  part("previous").onclick = () => goTo(cards[cards.indexOf(current) - 1]);
  part("next").onclick = () => goTo(following());
  part("retry").onclick = () => {
    const missed = cards.filter((card) => resultOf(card) === "missed");
    for (const { id } of missed) reopen(id);
    undo = null;
    goTo(missed[0] ?? current);
  };
  part("restart").onclick = () => {
    undo = cards.map(({ id }) => reopen(id));
    goTo(cards[0]);
  };
  part("undo").onclick = () => {
    for (const restore of undo) restore();
    goTo(current);
  };
  wireWayBack(root, comeBack);
  const inUpperHalf = (entries) => root.classList.toggle("in-hand", entries.at(-1).isIntersecting);
  new IntersectionObserver(inUpperHalf, { rootMargin: "0px 0px -50%" }).observe(root);
  watchProgress(() => show(current));

  const named = (id) => cards.find((card) => card.id === id?.toLowerCase());
  if (!isWholeQuiz) return show(named(history.state?.question) ?? cards[0]);
  page.settings.watch(["question"], ({ question }) => {
    notice("question", question && !named(question) ? `This quiz has no question called “${question}”.` : null);
    show(named(question) ?? cards.find((card) => !resultOf(card)) ?? cards[0]);
  });
  page.lecture.watch(null, ({ scene, step }) => {
    if (step !== "reveal") useScratch(Boolean(scene));
    current.present(step === "reveal");
    showScore();
  });
  // So that a reload, or coming back from a link in the feedback, finds the same question.
  root.addEventListener("click", () => page.settings.set({ question: current.id }));
}
