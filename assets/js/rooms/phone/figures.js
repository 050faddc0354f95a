// A chapter's figures in a frame of a phone's page, which says what to show. See frame.js.
import { all } from "../../dom.js";
import { focusOnStage } from "../../focus.js";
import { Handle } from "../../handle.js";
import { readOutLambda } from "../../notation.js";
import { clamp, format, fromWire, mapValues, nearest, toWire } from "../../numbers.js";
import { Page } from "../../page.js";
import { hide } from "../../presenting/hiding.js";
import { SocketCarrier } from "../../socket.js";
import { axisOf, placeOn } from "../marks.js";
import { SampleCloud } from "../samples.js";

const FOLLOW = 120; // ms, a little more than between two of the lecturer's views
const CONTROLS = "main :is(.controls, .choice, .menu, .switch, .slider, .typed, button, .turntable, .handle:not(.guess))";

const [description, visit] = ["page-description", "page-visit"].map((id) => JSON.parse(document.getElementById(id).textContent));
Bokeh.set_log_level("warn");
const page = new Page(document.documentElement, description, visit, new SocketCarrier(new URL("ws", document.baseURI).href));
Object.assign(window, { lab: page });

/** @type {FramedView} */
let shown;
/** @type {ReturnType<typeof hide>} */
let unhide;
/** @type {Handle} */
let guess;

/** Her guess is a cursor of its own, as moving the figure's would draw the curve. */
function showGuess() {
  const axis = shown?.prompt?.kind === "guess" && axisOf(page, shown.prompt.guess);
  if (guess && guess.figure !== (axis && axis.figure)) guess = void guess.element.remove();
  if (!axis) return;
  const now = () => axisOf(page, shown.prompt.guess);
  const index = () => (shown.value ? nearest(now().values, fromWire(shown.value[0])) : now().values.length >> 1);
  const pick = (/** @type {number} */ at) => shown.answer([toWire(now().values[clamp(at, 0, now().values.length - 1)])]);
  const rightwards = () => Math.sign(axis.figure.toPixels(now().places.at(-1), 0)[0] - axis.figure.toPixels(now().places[0], 0)[0]);
  if (!guess) {
    const move = (/** @type {number} */ x) => pick(nearest(now().places, x));
    const nudge = (/** @type {number} */ across, /** @type {number} */ up) => pick(index() + (across + up) * rightwards());
    guess = new Handle(axis.figure, { label: "Your guess", kind: "cursor", hint: "drag me", move, nudge });
    guess.element.classList.add("guess");
    /** @type {HTMLElement} */
    const canvas = axis.figure.canvas;
    canvas.onclick = ({ clientX, target }) => guess && target !== guess.element && move(axis.figure.fromPixels(clientX - canvas.getBoundingClientRect().left, 0)[0]);
  }
  guess.place(placeOn(axis, axis.values[index()]), 0, format(axis.values[index()]));
  guess.element.hidden = !shown.isOpen && !shown.value;
  guess.element.inert = !shown.isOpen;
}

/** @param {FramedView} wanted */
function show(wanted) {
  const [last, { view, prompt, isRevealed, value }] = [shown, wanted];
  // A cursor that she could move would draw the curve that she is to guess at.
  const isLoose = wanted.isLoose && (isRevealed || prompt?.kind !== "guess");
  shown = { ...wanted, isLoose };
  const isNewScene = last?.prompt !== prompt || last.view.stage !== view.stage;
  const isNewStep = isNewScene || last.isRevealed !== isRevealed;
  page.settings.set({ embed: String(view.stage) });
  if (isNewStep || last.isLoose !== isLoose || JSON.stringify(last.view) !== JSON.stringify(view)) {
    const known = Object.entries(view.settings).filter(([name]) => Object.hasOwn(page.fields, name));
    page.motion.glide(mapValues(Object.fromEntries(known), fromWire), isNewScene ? 0 : FOLLOW);
  }
  if (isNewStep) {
    unhide?.(false);
    unhide = prompt && !isRevealed ? hide(page, /** @type {Scene} */ (/** @type {unknown} */ (prompt))) : null;
  }
  for (const control of all(CONTROLS)) control.inert = !isLoose;
  page.root.classList.toggle("following", !isLoose);
  if (page.figures.clouds) SampleCloud.of(page).show(prompt?.kind === "samples" ? (value ?? []) : null);
  showGuess();
}

focusOnStage(page);
readOutLambda(page);
page.connection.open();
for (const script of all("link[data-starts]")) (await import(/** @type {HTMLLinkElement} */ (script).href)).default(page);
page.frames.watch(null, showGuess);
const frame = /** @type {HTMLElement} */ (window.frameElement);
new ResizeObserver(() => frame?.style.setProperty("height", `${document.body.offsetHeight}px`)).observe(document.body);
frame?.dispatchEvent(new CustomEvent("started", { detail: show }));
page.root.dataset.started = "";
