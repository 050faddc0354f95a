import { element } from "../../dom.js";

const PATIENCE = 5000; // ms from the frame's loading to its start

/** The frame on a phone that holds a chapter's figures. It stays for as long as the lecture is in that chapter. */
export class FiguresFrame {
  /** @type {{page: string, frame: HTMLElement, show?: (framed: FramedView) => void} | null} */
  #open = null;
  /** @type {FramedView | null} */
  #framed = null;

  /** @param {HTMLElement} holder */
  constructor(holder) {
    this.holder = holder;
  }

  /** With nothing `framed`, the chapter is fetched but not shown. @param {RoomView | null} view @param {FramedView | null} framed */
  show(view, framed) {
    const page = /^[a-z]+$/.test(view?.page ?? "") && view.settings instanceof Object ? view.page : null;
    if (page !== (this.#open?.page ?? null)) this.#load(page && view);
    this.#framed = framed;
    this.holder.classList.toggle("waiting", Boolean(this.#open) && !(framed && this.#open.show));
    if (framed) this.#open?.show?.(framed);
  }

  /** @param {RoomView | null} view */
  #load(view) {
    this.holder.replaceChildren();
    this.#open = null;
    if (!view) return;
    const settings = Object.entries({ ...view.settings, embed: view.stage }).filter(([, value]) => value !== null);
    const src = `join/figures/${view.page}?${new URLSearchParams(settings.map(([name, value]) => [name, String(value)]))}`;
    const frame = element("iframe", { title: "The figure", src });
    const open = /** @type {any} */ (this.#open = { page: view.page, frame });
    frame.addEventListener("started", (event) => {
      open.show = /** @type {CustomEvent} */ (event).detail;
      if (this.#framed) this.show(this.#framed.view, this.#framed);
    });
    frame.onload = () => setTimeout(() => this.#open === open && !open.show && this.#load(view), PATIENCE);
    this.holder.append(frame);
  }
}
