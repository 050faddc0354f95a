// @ts-nocheck
import { lambdaAt, mapValues, snap, squash } from "./numbers.js";

const GLIDE = 900;
const SWEEP = 7_000;
const LONGEST_STEP = 700;

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Moves the settings by itself, one motion at a time. It stops as soon as anything else sets a field that it moves. */
export class Motion {
  #running = null;
  #setting = false;

  constructor(page) {
    this.page = page;
    page.settings.watch(null, (_, changed) => {
      if (!this.#setting && changed.some((field) => this.#running?.fields.includes(field))) this.stop();
    });
  }

  stop() {
    this.#running?.button?.setAttribute("aria-pressed", false);
    this.#running = null;
    delete this.page.root.dataset.moving;
  }

  /** `frame(elapsed)` gives the changes for that moment, and whether they are the last. */
  #run(fields, frame, button) {
    this.stop();
    const running = (this.#running = { fields, button });
    const began = performance.now();
    button?.setAttribute("aria-pressed", true);
    this.page.root.dataset.moving = "";
    const step = () => {
      if (this.#running !== running) return;
      const [changes, last] = frame(performance.now() - began);
      this.#setting = true;
      this.page.settings.set(changes);
      this.#setting = false;
      if (last) this.stop();
      else requestAnimationFrame(step);
    };
    step();
  }

  /** Go to other settings: numbers slide there, and the rest changes at once. Embedding and presenting carry on. @param {Values} to */
  glide(to, duration = GLIDE) {
    const { embed, present, scene, ...settings } = to;
    const { fields, frames, current } = this.page;
    const target = Object.fromEntries(Object.entries(settings).filter(([field]) => fields[field].linked));
    const from = mapValues(target, (_, field) => current(field));
    const between = (share) => (to, field) => {
      const start = from[field];
      const { step, whole, bounds } = fields[field];
      if (start === to || start === null || to === null || !bounds || (whole && !frames.state[field])) return to;
      if (bounds[1] === Infinity) return lambdaAt(squash(start) + share * (squash(to) - squash(start)));
      const value = start + share * (to - start);
      return Math.min(Math.max(snap(value, step ?? (whole ? 1 : 1e-3)), bounds[0]), bounds[1]);
    };
    this.#run(Object.keys(target), (elapsed) => {
      const time = prefersStillness() || duration === 0 ? 1 : elapsed / duration;
      return time >= 1 ? [target, true] : [mapValues(target, between(time * time * (3 - 2 * time))), false];
    });
  }

  /** Play a setting's frames to the end, or sweep λ to and fro until paused. */
  togglePlay(button) {
    if (this.#running?.button === button) return this.stop();
    const field = button.dataset.play;
    const ofField = this.page.frames.state[field];
    if (ofField) {
      const last = ofField.values.length - 1;
      const first = ofField.index === last ? 0 : ofField.index;
      const frame = (elapsed) => {
        const index = Math.min(first + Math.floor(elapsed / Math.min(LONGEST_STEP, SWEEP / last)), last);
        return [{ [field]: ofField.values[index] }, index === last];
      };
      this.#run([field], frame, button);
    } else if (this.page.fields[field].bounds[1] === Infinity) {
      const start = squash(this.page.current(field) ?? 0);
      const frame = (elapsed) => [{ [field]: lambdaAt(1 - Math.abs(((start + elapsed / SWEEP) % 2) - 1)) }, false];
      this.#run([field], frame, button);
    }
  }
}
