// @ts-nocheck
import { prefersStillness } from "./motion.js";
import { fromWire, mapValues, toWire } from "./numbers.js";

const WRITE_EVERY = 350; // Safari allows 100 changes of address in 30 seconds

/** Whether this page is in the frame of another that is presenting (see present.js). */
export const isCarried = window.parent !== window && window.name === "carried";

/** The link to the settings as they stand. Numbers are written even at their defaults, so a link outlives a change of those. */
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

/** Keep the address bar on the settings, without adding to the history. */
export function keepLink(page) {
  let timer = null;
  const write = () => {
    clearTimeout(timer);
    timer = null;
    const url = linkTo(page);
    url.hash = location.hash;
    if (url.href !== location.href) history.replaceState(history.state, "", url);
    if (isCarried) parent.history.replaceState(null, "", url);
  };
  page.settings.watch(null, () => (timer ??= setTimeout(write, WRITE_EVERY)));
  for (const ending of ["pointerup", "change", "click"]) addEventListener(ending, () => timer && write());
}

/** A link to this same page carries its settings: move the figures there, and bring the stage it names into sight. */
export function followLinks(page) {
  addEventListener("click", (event) => {
    const link = event.target.closest?.("a[data-settings]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const stage = document.getElementById(link.hash.slice(1));
    stage?.scrollIntoView({ block: "nearest", behavior: prefersStillness() ? "auto" : "smooth" });
    page.motion.glide(mapValues(JSON.parse(link.dataset.settings), fromWire));
  });
}
