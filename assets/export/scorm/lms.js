// SCORM 1.2's run-time API, which a course site (an LMS) puts in a window around the package.

/** @typedef {Record<"LMSInitialize" | "LMSGetValue" | "LMSSetValue" | "LMSCommit" | "LMSFinish", (...values: string[]) => unknown>} Api */

/** @param {Window & {API?: Api}} view @returns {Api | null} */
function apiAround(view) {
  try {
    if (view.API?.LMSInitialize) return view.API;
  } catch {
    // A window of another origin cannot be read.
  }
  return view.parent && view.parent !== view ? apiAround(view.parent) : null;
}

/** In the frames around this page, or around the one that opened its window. */
export const findApi = () => apiAround(window) ?? (top.opener && apiAround(top.opener));

const succeeded = (/** @type {unknown} */ reply) => String(reply) === "true";

/** HHHH:MM:SS. @param {number} ms */
function timespan(ms) {
  const seconds = Math.floor(ms / 1000);
  return [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60].map((it) => String(it).padStart(2, "0")).join(":");
}

/** One visit, from the launch until the window closes. */
export class Lms {
  #api;

  /** @param {Api} api */
  constructor(api) {
    this.#api = api;
    this.isOpen = succeeded(api.LMSInitialize(""));
  }

  get = (/** @type {string} */ name) => String(this.#api.LMSGetValue(`cmi.${name}`) ?? "");

  /** Returns whether all were taken. @param {Record<string, string>} values */
  set = (values) => Object.entries(values).map(([name, value]) => this.#api.LMSSetValue(`cmi.${name}`, value)).every(succeeded);

  /** Interactions cannot be read back, so each is added after the last. An LMS need not keep them. @param {Record<string, string>} values */
  addInteraction(values) {
    const index = Number(this.get("interactions._count"));
    for (const [name, value] of Object.entries(values)) this.set({ [`interactions.${index}.${name}`]: value });
  }

  /** Browsers drop requests from a closing page, so every commit leaves the attempt ready to resume. */
  commit() {
    this.#suspend();
    return succeeded(this.#api.LMSCommit(""));
  }

  finish() {
    if (!this.isOpen) return;
    this.#suspend();
    this.#api.LMSFinish("");
    this.isOpen = false;
  }

  #suspend() {
    this.set({ "core.exit": "suspend", "core.session_time": timespan(performance.now()) });
  }
}
