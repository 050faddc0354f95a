import { toWire } from "./numbers.js";

/** @typedef {import("./page.js").Page} Page */

// WebKit throws after 100 changes of address in 10 s. These allow 29, and 20 more at the ends of gestures.
const WRITE_EVERY = 350;
const [PROMPT_WRITES, PROMPT_WINDOW] = [20, 10_000];

/** Whether this page is in the frame of another that is presenting (see presenting/travel.js). */
export const isCarried = window.parent !== window && window.name === "carried";

/** The link to the settings as they stand. Defaults are written too, so that it outlives a change of them. @param {Page} page @param {Values} changes */
export function linkTo({ settings, fields }, changes = {}) {
  const state = { ...settings.state, ...changes };
  const linked = Object.keys(fields).filter((name) => fields[name].linked);
  const url = new URL(location.pathname, location.href);
  if (linked.every((name) => state[name] === fields[name].default)) return url;
  for (const name of linked) {
    const value = state[name];
    if (value === null || (value === false && fields[name].default === false)) continue;
    url.searchParams.set(name, typeof value === "boolean" ? Number(value) : toWire(value));
  }
  return url;
}

/** Keep the address bar on the settings, without adding to the history. @param {Page} page */
export function keepLink(page) {
  /** @type {number} */
  let timer = null;
  let promptWrites = 0;
  const write = () => {
    clearTimeout(timer);
    timer = null;
    const url = linkTo(page);
    url.hash = location.hash;
    if (url.href === location.href) return;
    history.replaceState(history.state, "", url);
    if (isCarried) parent.history.replaceState(null, "", url);
  };
  const writePromptly = () => {
    if (timer === null || promptWrites >= PROMPT_WRITES) return;
    promptWrites++;
    setTimeout(() => promptWrites--, PROMPT_WINDOW);
    write();
  };
  page.settings.watch(null, () => (timer ??= setTimeout(write, WRITE_EVERY)));
  for (const ending of ["pointerup", "change", "click"]) addEventListener(ending, writePromptly);
}
