// The question on a phone. Anyone can open a room, so its state only names what to fetch: all HTML is the server's.
import { element, setText, showCases } from "../../dom.js";
import { FORMS } from "./forms.js";
import { FiguresFrame } from "./frame.js";

const POLL = /^(scene|question)\/[\w-]{1,60}$/;
const SPREAD = 3000; // ms over which a class fetches the next question
const GONE = { kind: /** @type {PollKind} */ (null), question: "This question is not in the course that this server has.", paragraphs: /** @type {string[]} */ ([]) };

/** Keeps asking for as long as it is wanted. @param {string} url @param {() => boolean} isWanted */
async function fetched(url, isWanted) {
  while (isWanted()) {
    try {
      const response = await fetch(url, { signal: AbortSignal.timeout(15_000) });
      if (response.status === 404) return GONE;
      if (response.ok) return await response.json();
    } catch {
      // The network or the server is away.
    }
    await new Promise((resolve) => setTimeout(resolve, 500 + 1500 * Math.random()));
  }
}

export class PollView {
  #parts = Object.fromEntries(["poll", "question", "form", "answer", "receipt", "value"].map((id) => [id, document.getElementById(id)]));
  #frame = new FiguresFrame(document.getElementById("figures"));
  /** @type {{url: string | null, prompt?: PollPrompt, form?: import("./forms.js").Form, asked?: boolean, revealed?: {paragraphs: string[], right: string | null}}} */
  #poll = { url: null };
  /** The next question, fetched ahead so that the click which asks it waits for no server. @type {{url: string | null, prompt?: PollPrompt}} */
  #ahead = { url: null };

  /** @param {import("../member.js").Member} member */
  constructor(member) {
    this.member = member;
  }

  update() {
    /** @type {LectureState} */
    const state = this.member.store.state.state ?? {};
    const query = state.given ? `?${new URLSearchParams({ given: JSON.stringify(state.given) })}` : "";
    const url = POLL.test(String(state.poll)) ? `join/${state.poll}${query}` : null;
    if (url !== this.#poll.url) this.#begin(url);
    if (POLL.test(String(state.next))) this.#fetchAhead(`join/${state.next}`);
    if (url && state.isRevealed && !this.#poll.asked) this.#reveal(`join/${state.poll}/answer${query}`);

    const { prompt = null, form, revealed } = this.#poll;
    const { answer: own } = this.member.store.state;
    const isRevealed = Boolean(state.isRevealed);
    const standing = { value: own?.value ?? null, isOpen: Boolean(state.open), isRevealed, right: isRevealed ? revealed?.right : null };
    form?.show(standing);
    this.#parts.answer.hidden = !(isRevealed && revealed);
    this.#parts.receipt.hidden = !form;
    this.#parts.receipt.dataset.status = own?.status ?? "";
    setText(this.#parts.value, form && standing.value !== null ? form.inWords(standing.value) : "");
    const receipt = own?.status === "refused" ? (standing.value === null ? "late" : "late-change") : (own?.status ?? "none");
    const stand = receipt === "sending" || own?.status === "refused" ? receipt : `${receipt}-${state.open ? "open" : "closed"}`;
    showCases({ receipt: stand, kind: prompt?.kind, again: state.round > 1 && state.open === true, figures: state.view ? (state.isLoose ? "loose" : "following") : "none" });
    // Until the prompt has come, nothing says what the figure must keep back.
    this.#frame.show(state.view, url && !prompt ? null : { ...standing, view: state.view, prompt, isLoose: Boolean(state.isLoose), answer: this.#answer });
  }

  #answer = (/** @type {any} */ value) => this.member.answer(value);

  /** @param {string | null} url */
  async #begin(url) {
    this.#poll.form?.remove?.();
    const poll = /** @type {any} */ (this.#poll = { url });
    const { question, form, answer } = this.#parts;
    const hadFocus = this.#parts.poll.contains(document.activeElement);
    for (const part of [question, form, answer]) part.replaceChildren();
    const prompt = url && (await ((this.#ahead.url === url && this.#ahead.prompt) || fetched(url, () => this.#poll === poll)));
    if (!prompt || this.#poll !== poll) return;
    question.innerHTML = prompt.question;
    Object.assign(poll, { prompt, form: FORMS[/** @type {PollKind} */ (prompt.kind)]?.(form, prompt, this.#answer) });
    scrollTo(0, 0);
    if (hadFocus) question.focus();
    this.update();
  }

  /** @param {string} url */
  #fetchAhead(url) {
    if (url === this.#ahead.url) return;
    const ahead = (this.#ahead = { url });
    setTimeout(async () => Object.assign(ahead, { prompt: await fetched(url, () => this.#ahead === ahead) }), SPREAD * Math.random());
  }

  /** @param {string} url */
  async #reveal(url) {
    const poll = Object.assign(this.#poll, { asked: true });
    poll.revealed = await fetched(url, () => this.#poll === poll);
    if (this.#poll !== poll) return;
    this.#parts.answer.replaceChildren(...poll.revealed.paragraphs.map((innerHTML) => element("p", { innerHTML })));
    this.update();
  }
}
