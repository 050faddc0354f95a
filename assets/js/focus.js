import { all } from "./dom.js";
import { notice } from "./notice.js";

/**
 * Show one stage alone, filling the window: when presenting, or embedded. A figure's name cuts its stage down to that
 * figure, and the page's own name stands for its first stage.
 * @param {import("./page.js").Page} page
 */
export function focusOnStage({ settings, figures, name: pageName }) {
  settings.watch(["embed", "present"], ({ embed, present }) => {
    const name = present ?? embed;
    const named = all(".stage").find(({ id }) => id === name);
    const figure = named ? null : all("figure").find(({ id }) => name && (id === name || id === `figure-${name}`));
    const stage = named ?? figure?.closest(".stage") ?? (name === pageName ? all(".stage")[0] : null);
    notice("focus", name && !stage ? `This page has no figure called “${name}”, so all of it is shown.` : null);

    const { classList } = document.documentElement;
    classList.toggle("focused", Boolean(stage));
    classList.toggle("presenting", Boolean(stage && present));
    for (const each of all(".stage")) each.classList.toggle("in-focus", each === stage);
    for (const { box } of Object.values(figures)) box.classList.toggle("left-out", Boolean(figure) && box !== figure);
  });
}

/** The stage that takes up most of the window, or the nearest. */
export function stageInSight() {
  const overlap = (/** @type {HTMLElement} */ stage) => {
    const { top, bottom } = stage.getBoundingClientRect();
    return Math.min(bottom, innerHeight) - Math.max(top, 0);
  };
  const stages = all(".stage").filter((stage) => stage.offsetParent !== null);
  return stages.sort((first, second) => overlap(second) - overlap(first))[0];
}
