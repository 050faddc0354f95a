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
