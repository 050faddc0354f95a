// How each kind of poll is answered on a phone.
import { all, element, fill, setText, showCases } from "../../dom.js";
import { format, fromWire, readings } from "../../numbers.js";
import { MOST_SAMPLES } from "../limits.js";

/** @typedef {{show(standing: Standing): void, inWords(value: any): string, remove?(): void}} Form */
/** @typedef {(holder: HTMLElement, prompt: PollPrompt, answer: (value: any) => void) => Form} MakeForm */

/** @param {string} id */
const template = (id) => /** @type {HTMLTemplateElement} */ (document.getElementById(id)).content.cloneNode(true);

/** @param {(number | string)[]} values */
const numbers = (values) => values.map((it) => format(fromWire(it))).join(", ");

/** @type {MakeForm} */
function choice(holder, { choices }, answer) {
  const buttons = choices.map(({ key, html }) => {
    const button = element("button", { type: "button", onclick: () => answer(key) }, element("span", { innerHTML: html }));
    button.dataset.testid = "vote";
    return button;
  });
  holder.append(element("ul", { className: "options" }, ...buttons.map((it) => element("li", {}, it))));
  return {
    inWords: (value) => String.fromCharCode(65 + choices.findIndex(({ key }) => key === value)),
    show({ value, isOpen, right }) {
      choices.forEach(({ key }, at) => {
        Object.assign(buttons[at], { ariaPressed: String(key === value), ariaDisabled: String(!isOpen) }); // `disabled` would drop the focus
        buttons[at].dataset.seen = !right ? "" : key === right ? "right" : key === value ? "missed" : "";
      });
    },
  };
}

/** @type {MakeForm} */
function number(holder, { within }, answer) {
  holder.append(template("number-form"));
  const [[form], [button], [trouble]] = ["form", "button", ".trouble"].map((it) => all(it, holder));
  const input = /** @type {HTMLInputElement} */ (all("input", holder)[0]);
  fill({ within: within ? `, to within ${within}` : "" }, holder);
  form.onsubmit = (event) => {
    event.preventDefault();
    const values = [...new Set(readings(input.value).filter(Number.isFinite))];
    setText(trouble, values.length === 1 ? "" : values.length ? `Is that ${values.join(" or ")}? Type it without the comma.` : form.dataset.notANumber);
    if (values.length === 1) answer(values[0]);
  };
  const inWords = (/** @type {number} */ value) => String(Number(value.toPrecision(6))).replace("-", "−");
  /** @type {number} */
  let shown = null;
  return {
    inWords,
    show({ value, isOpen }) {
      if (value !== shown && !readings(input.value).includes(value)) input.value = value === null ? "" : inWords(value);
      [shown, input.readOnly, button.ariaDisabled] = [value, !isOpen, String(!isOpen)];
    },
  };
}

/** Only a phone that is given a task fetches what draws it. @type {MakeForm} */
function task(holder, prompt, answer) {
  /** @type {Standing} */
  let standing;
  /** @type {Omit<Form, "inWords">} */
  let drawn;
  const box = element("div", { className: "question", innerHTML: prompt.task.html });
  holder.append(box);
  import("./task.js")
    .then(({ drawTask }) => drawTask(box, prompt.task, answer))
    .then(
      (made) => (box.isConnected ? (drawn = made).show(standing) : made.remove()),
      // A script that was lost to an outage is never asked for again. Her answers outlast a reload.
      () => setInterval(() => fetch(location.href).then(({ ok }) => ok && location.reload(), () => {}), 3000),
    );
  return { inWords: numbers, show: (latest) => drawn?.show(latest) ?? (standing = latest), remove: () => drawn?.remove() };
}

/** The mark is dragged on the figure: see figures.js. @type {MakeForm} */
function guess(holder) {
  holder.append(template("guess-form"));
  return { inWords: numbers, show: ({ isOpen }) => showCases({ guessing: isOpen }, holder) };
}

/** @type {MakeForm} */
function samples(holder, _, answer) {
  holder.append(template("samples-form"));
  const [button] = all("button", holder);
  return {
    inWords: (seeds) => (seeds.length < MOST_SAMPLES ? `${seeds.length} sample${seeds.length === 1 ? "" : "s"}` : `your last ${MOST_SAMPLES} samples`),
    show({ value, isOpen }) {
      button.ariaDisabled = String(!isOpen);
      button.onclick = () => answer([...(value ?? []), crypto.getRandomValues(new Uint32Array(1))[0]].slice(-MOST_SAMPLES));
    },
  };
}

/** @type {Record<PollKind, MakeForm>} */
export const FORMS = { choice, number, task, guess, samples };
