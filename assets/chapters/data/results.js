// @ts-nocheck
import { all, download, element, showCases } from "../../js/dom.js";
import { optionsFor } from "./columns.js";
import { Job } from "./job.js";

/** Returns a function that says whether the stage is in sight. `onSight` is called whenever it comes into sight. */
function watchSight(id, onSight) {
  let inSight = false;
  new IntersectionObserver((entries) => {
    inSight = entries.at(-1).isIntersecting;
    if (inSight) onSight();
  }).observe(document.getElementById(id));
  return () => inSight;
}

/** The notes on the fit. */
export function showFit({ updates, details }) {
  updates.watch(["fitted"], () => {
    const fitted = details("fitted");
    if (!fitted?.model) return;
    document.getElementById("notes").replaceChildren(...fitted.notes.map((note) => element("li", {}, note)));
    showCases({ fitted: true });
  });
}

/** Tell the other updates which fit is drawn. The comparison costs several fits, so it waits until it is in sight. */
export function followModel({ settings, updates, outputs, connection }) {
  const compare = () => settings.set({ contest: settings.state.model });
  const inSight = watchSight("comparison", compare);

  const forget = () => settings.set({ model: null, contest: null });
  settings.watch(outputs.fitted.fields.filter((field) => field !== "against" && field !== "rule"), forget);
  // The status is watched, since going back to the settings that are drawn brings no new result.
  const adopt = () => {
    if (document.querySelector("[data-status=fitted]").dataset.state !== "done") return;
    settings.set({ model: updates.state.fitted?.details?.model ?? null });
    if (inSight()) compare();
  };
  new MutationObserver(adopt).observe(document.querySelector("[data-status=fitted]"), { attributeFilter: ["data-state"] });
  settings.watch(["model"], ({ model }) => all("[data-download]").forEach((button) => (button.disabled = model === null)));
  connection.store.watch(["status"], ({ status }) => status === "online" || forget());
  connection.store.watch(["session"], ({ session }) => session > 1 && outputs.fitted.again());
}

/** Mark the stages whose results came from a table other than the one chosen, for the style sheet to hide. */
export function markOtherTables({ settings, updates }) {
  const drawnFrom = {};
  const mark = () => {
    const chosen = JSON.stringify([settings.state.data, settings.state.upload, settings.state.sheet]);
    for (const [id, table] of Object.entries(drawnFrom)) document.getElementById(id).toggleAttribute("data-other-table", table !== chosen);
  };
  for (const [part, stages] of Object.entries({ fitted: ["model", "predictions"], compared: ["comparison"], paired: ["pair"] })) {
    updates.watch([part], ({ [part]: result, fitted }) => {
      if (!result?.text || !fitted?.details?.table) return; // a part that is only waiting has no text
      for (const id of stages) drawnFrom[id] = JSON.stringify(fitted.details.table);
      mark();
    });
  }
  settings.watch(["data", "upload", "sheet"], mark);
}

/** Keep the main page's figures on the pair. They are loaded only while their stage is in sight. */
export function embedPair({ updates }) {
  const load = () => {
    const [frame, query] = [document.getElementById("pair-figures"), updates.state.paired?.details?.embedded];
    const address = `./?embed=geometry&${query}`;
    if (!query || !inSight() || frame.getAttribute("src") === address) return;
    frame.replaceWith(Object.assign(frame.cloneNode(), { src: address })); // a new frame adds nothing to the history
  };
  const inSight = watchSight("pair", load);
  updates.watch(["paired"], load);
}

export function choosePair({ settings, updates, frames }) {
  const menus = ["first", "second"].map((id) => document.getElementById(id));
  for (const menu of menus) menu.onchange = () => settings.set(Object.fromEntries(menus.map(({ id, value }) => [id, Number(value)])));
  const link = () => {
    const query = updates.state.paired?.details?.links?.[frames.state.lam.index];
    if (query) document.getElementById("pair-link").href = `./?${query}#geometry`;
  };
  frames.watch(["lam"], link);
  updates.watch(["paired"], ({ paired, fitted }) => {
    if (!paired?.text || !fitted?.details?.model) return;
    for (const [index, menu] of menus.entries()) {
      menu.replaceChildren(...optionsFor(fitted.details.inputs));
      menu.value = paired.details?.chosen[index];
    }
    link();
  });
}

export function wireDownloads({ connection, settings, frames }) {
  const job = new Job("download", connection);
  const save = (kind) =>
    job.run(async (ask, progress) => {
      const { name, size } = await ask("prepare", { model: settings.state.model ?? "", kind, index: frames.state.lam.index });
      const pieces = [];
      for (let offset = 0; offset < size; offset += pieces.at(-1).length) {
        const letters = atob(await ask("collect", { offset }));
        pieces.push(new Uint8Array(letters.length).map((_, index) => letters.charCodeAt(index)));
        progress(offset / size);
      }
      download(name, new Blob(pieces));
    });
  for (const button of all("[data-download]")) button.onclick = () => save(button.dataset.download);
}
