import { all, download, element, showCases } from "../dom.js";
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

/** Figure 7.3's points, and the notes on the fit. */
export function showFit({ parts, reels, figures }) {
  reels.watch(["lam"], ({ lam: reel }) => {
    if (reel) figures.fitted.draw("rows", { x: reel.actual, y: reel.frames[reel.index].fitted });
  });
  parts.watch(["fitted"], ({ fitted }) => {
    if (!fitted?.picture) return;
    document.getElementById("notes").replaceChildren(...fitted.notes.map((note) => element("li", {}, note)));
    showCases({ fitted: true });
  });
}

/** Tell the other parts which fit is drawn. The comparison costs several fits, so it waits until it is in sight. */
export function followModel({ view, parts, requests, line }) {
  const compare = () => view.set({ contest: view.state.model });
  const inSight = watchSight("comparison", compare);

  const forget = () => view.set({ model: null, contest: null });
  view.watch(requests.fitted.fields.filter((field) => field !== "against" && field !== "rule"), forget);
  // The status is watched, since going back to the settings that are drawn brings no new result.
  const adopt = () => {
    if (document.querySelector("[data-status=fitted]").dataset.state !== "done") return;
    view.set({ model: parts.state.fitted?.model ?? null });
    if (inSight()) compare();
  };
  new MutationObserver(adopt).observe(document.querySelector("[data-status=fitted]"), { attributeFilter: ["data-state"] });
  view.watch(["model"], ({ model }) => all("[data-download]").forEach((button) => (button.disabled = model === null)));
  line.store.watch(["status"], ({ status }) => status === "online" || forget());
  line.store.watch(["session"], ({ session }) => session > 1 && requests.fitted.again());
}

/** Mark the stages whose results came from a table other than the one chosen, for the style sheet to hide. */
export function markOtherTables({ view, parts }) {
  const drawnFrom = {};
  const mark = () => {
    const chosen = JSON.stringify([view.state.data, view.state.upload, view.state.sheet]);
    for (const [id, table] of Object.entries(drawnFrom)) document.getElementById(id).toggleAttribute("data-other-table", table !== chosen);
  };
  for (const [part, stages] of Object.entries({ fitted: ["model", "predictions"], compared: ["comparison"], paired: ["pair"] })) {
    parts.watch([part], ({ [part]: result, fitted }) => {
      if (!result?.text || !fitted?.table) return; // a part that is only waiting has no text
      for (const id of stages) drawnFrom[id] = JSON.stringify(fitted.table);
      mark();
    });
  }
  view.watch(["data", "upload", "sheet"], mark);
}

/** Keep the main page's figures on the pair. They are loaded only while their stage is in sight. */
export function embedPair({ parts }) {
  const load = () => {
    const [frame, query] = [document.getElementById("pair-figures"), parts.state.paired?.embedded];
    const address = `./?embed=geometry&${query}`;
    if (!query || !inSight() || frame.getAttribute("src") === address) return;
    frame.replaceWith(Object.assign(frame.cloneNode(), { src: address })); // a new frame adds nothing to the history
  };
  const inSight = watchSight("pair", load);
  parts.watch(["paired"], load);
}

export function choosePair({ view, parts, reels }) {
  const menus = ["first", "second"].map((id) => document.getElementById(id));
  for (const menu of menus) menu.onchange = () => view.set(Object.fromEntries(menus.map(({ id, value }) => [id, Number(value)])));
  const link = () => {
    const query = parts.state.paired?.links?.[reels.state.lam.index];
    if (query) document.getElementById("pair-link").href = `./?${query}#geometry`;
  };
  reels.watch(["lam"], link);
  parts.watch(["paired"], ({ paired, fitted }) => {
    if (!paired?.picture || !fitted?.picture) return;
    for (const [index, menu] of menus.entries()) {
      menu.replaceChildren(...optionsFor(fitted.inputs));
      menu.value = paired.chosen?.[index];
    }
    link();
  });
}

export function wireDownloads({ line, view, reels }) {
  const job = new Job("download", line);
  const save = (kind) =>
    job.run(async (ask, progress) => {
      const { name, size } = await ask("prepare", { model: view.state.model ?? "", kind, index: reels.state.lam.index });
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
