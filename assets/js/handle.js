// @ts-nocheck
import { element } from "./dom.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };

/**
 * Let `target` be moved by pointer and by arrow keys (ten steps at a time with Shift).
 * `start(event)` returns the function that gets each later pointer event.
 */
export function draggable(target, { start, nudge }) {
  let follow = null;
  target.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    follow = start(event);
    target.setPointerCapture(event.pointerId);
    target.dataset.used = target.dataset.dragging = "";
  });
  target.addEventListener("pointermove", (event) => follow?.(event));
  target.addEventListener("lostpointercapture", () => {
    follow = null;
    delete target.dataset.dragging;
  });
  target.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS) || event.altKey || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    target.dataset.used = "";
    nudge(...ARROWS[event.key].map((step) => step * (event.shiftKey ? 10 : 1)));
  });
}

/** A small element above a figure that takes the finger, so that the rest of the figure still scrolls. */
export class Handle {
  #at = null;

  /** `move(x, y)` gets data coordinates. A handle of the kind "cursor" spans the frame's height. */
  constructor(figure, { label, kind = "ols", hint, move, nudge }) {
    this.figure = figure;
    this.kind = kind;
    this.element = element("div", { className: `handle ${kind} unplaced`, tabIndex: 0 });
    this.element.setAttribute("role", "slider");
    this.element.setAttribute("aria-label", label);
    this.element.setAttribute("aria-valuenow", 0);
    if (hint) this.element.append(element("span", { className: "hint" }, hint));
    // Or Chromium takes a quick drag for a fling, and swallows the next tap to stop it.
    if (kind !== "cursor") this.element.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
    figure.canvas.append(this.element);
    figure.onLayout(() => this.#position());
    const start = (down) => {
      const [left, top] = figure.toPixels(...this.#at);
      return (event) => move(...figure.fromPixels(left + event.pageX - down.pageX, top + event.pageY - down.pageY));
    };
    draggable(this.element, { start, nudge: (...steps) => figure.view && this.#at && nudge(...steps) });
  }

  /** `spoken` is the value in words, for a screen reader. */
  place(x, y, spoken) {
    this.#at = [x, y];
    this.element.setAttribute("aria-valuenow", x);
    this.element.setAttribute("aria-valuetext", spoken);
    this.#position();
  }

  #position() {
    if (!this.figure.view || !this.#at) return;
    const [left, top] = this.figure.toPixels(...this.#at);
    const frame = this.figure.view.area;
    const { style } = this.element;
    if (this.kind === "cursor") style.height = `${frame.height}px`;
    style.transform = `translate(${left}px, ${this.kind === "cursor" ? frame.top : top}px)`;
    if (!("used" in this.element.dataset)) {
      const room = this.figure.view.width - left; // for the hint
      this.element.classList.toggle("at-right", room < 88 * this.figure.magnification);
      style.setProperty("--room", `${room}px`);
    }
    this.element.classList.remove("unplaced");
  }
}
