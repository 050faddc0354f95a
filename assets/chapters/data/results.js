import { all, download, element } from "../../js/dom.js";
import { mapValues, toWire } from "../../js/numbers.js";
import { complete } from "./choices.js";
import { optionsFor } from "./columns.js";
import { Job } from "./job.js";

/**
 * @typedef {import("../../js/page.js").Page} Page
 * @typedef {{inputs: string[], chosen: number[], embedded: string | null, links: string[]}} Paired see results.py
 */

/** The comparison costs several fits and the pair loads a page, so each waits until its stage is in sight. @param {Page} page */
export function computeInSight(page) {
  for (const [stage, output] of Object.entries({ comparison: "compared", pair: "paired" })) {
    const seen = `${stage}_seen`;
    let inSight = false;
    complete(page, (changes, changing) => (page.outputs[output].fields.some(changing) ? { ...changes, [seen]: inSight } : changes));
    new IntersectionObserver((entries) => {
      inSight = entries.at(-1).isIntersecting;
      if (inSight) page.settings.set({ [seen]: true });
    }).observe(document.getElementById(stage));
  }
}

/** @param {Page} page */
export function showNotes({ updates, details }) {
  updates.watch(["fitted"], () => {
    /** @type {string[]} */
    const notes = details("fitted")?.notes ?? [];
    document.getElementById("notes").replaceChildren(...notes.map((note) => element("li", {}, note)));
  });
}

/** The pair's menus, the main page's figures of it, and the link to those at the cursor's λ. @param {Page} page */
export function showPair({ settings, updates, frames, details }) {
  const menus = ["first", "second"].map((id) => /** @type {HTMLSelectElement} */ (document.getElementById(id)));
  for (const menu of menus) menu.onchange = () => settings.set(Object.fromEntries(menus.map(({ id, value }) => [id, Number(value)])));
  const link = () => {
    const query = details("paired")?.links[frames.state.lam?.index];
    if (query) document.getElementById("pair-link").setAttribute("href", `./?${query}#geometry`);
  };
  frames.watch(["lam"], link);
  updates.watch(["paired"], () => {
    /** @type {Paired} */
    const { inputs, chosen, embedded } = details("paired") ?? { inputs: [], chosen: [] };
    for (const [index, menu] of menus.entries()) {
      menu.replaceChildren(...optionsFor(inputs));
      menu.value = String(chosen[index]);
    }
    link();
    const home = all("a.brand")[0].getAttribute("href"); // in an export it is a file
    const [frame, address] = [document.getElementById("pair-figures"), `${home}?embed=geometry&${embedded}`];
    if (!embedded || frame.getAttribute("src") === address) return;
    frame.replaceWith(Object.assign(frame.cloneNode(), { src: address })); // a new frame adds nothing to the history
  });
}

/** @param {Page} page */
export function wireDownloads({ connection, settings }) {
  const job = new Job("download", connection);
  /** @param {string} kind */
  const save = (kind) =>
    job.run(async ({ ask, show }) => {
      show("");
      const { name, size } = await ask("prepare", { kind, settings: mapValues(settings.state, toWire) });
      const pieces = [];
      for (let offset = 0; offset < size; offset += pieces.at(-1).length) {
        show("", offset / size);
        const letters = atob(await ask("collect", { offset }));
        pieces.push(new Uint8Array(letters.length).map((_, index) => letters.charCodeAt(index)));
      }
      download(name, new Blob(pieces));
    });
  for (const button of all("[data-download]")) button.onclick = () => save(button.dataset.download);
}
