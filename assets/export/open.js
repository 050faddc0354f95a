// An exported page does for itself what the server would have done for this visit.
import { all, element } from "../js/dom.js";
import { notice } from "../js/notice.js";
import { fileMeant, relocateLinks } from "./addresses.js";
import { WorkerCarrier } from "./carrier.js";
import { fetchFile, fetchJson } from "./fetching.js";
import { Python } from "./python.js";
import { lookUpLink } from "./quick-link.js";
import { Stored } from "./stored.js";
import { markAwaited, markUnanswered, showWaiting } from "./waiting.js";

/** @param {URL} url */
async function loadScript(url) {
  const src = URL.createObjectURL(await fetchFile(url, "text/javascript"));
  await new Promise((onload, onerror) => document.head.append(element("script", { src, onload, onerror })));
  URL.revokeObjectURL(src);
}

/** Python comes after the first figures, and the copy for offline use after Python. @param {Python} python @param {URL} top @param {boolean} isEmbedded */
function loadBehind(python, top, isEmbedded) {
  // A course page may hold many embeds, and most are never touched.
  if (isEmbedded) for (const sign of ["pointerover", "focusin"]) addEventListener(sign, () => python.start(), { once: true });
  else if (navigator.serviceWorker?.controller) python.start(); // from the copy, so the figures lose no bandwidth
  else document.fonts.ready.then(() => setTimeout(() => python.start(), 500));
  if (!document.querySelector("link[rel=manifest]")) return; // a course site's package
  const keepCopy = async () => navigator.serviceWorker.register(new URL("service-worker.js", top));
  python.store.watch(["state"], ({ state }) => state === "ready" && keepCopy().catch(() => {})); // not every host allows it
}

/** @param {Site} site @returns {Promise<Opening>} */
export async function openExport(site) {
  const top = new URL(site.top || ".", location.href);
  const urls = Object.fromEntries(Object.entries(site.python).map(([name, path]) => [name, new URL(path, top).href]));
  const python = new Python(urls, site.pythonBytes);
  showWaiting(python);
  const fetching = [site.description, site.index].map((path) => fetchJson(new URL(path, top)));
  const [description, index] = await Promise.all([...fetching, loadScript(new URL(site.bokeh, top))]).catch((error) => {
    notice("export", "Part of this page could not be loaded. Please reload it.");
    dispatchEvent(new Event("presenting-failed"));
    throw error;
  });
  const meant = fileMeant(site, description);
  if (meant) return new Promise(() => location.replace(meant));
  relocateLinks(site, description);

  const query = location.search.slice(1);
  const read = () => python.ask("read_link", { page: description.name, query });
  const lookedUp = lookUpLink(query, index, description.fields);
  if (!lookedUp) markAwaited(all(".stage"));
  const { settings, notes = [] } = lookedUp ?? (await read());
  if (lookedUp && (!lookedUp.isSure || (settings.set && !site.set))) {
    let isAsked = false;
    python.store.watch(["state"], async ({ state }) => {
      if (state !== "ready" || isAsked) return;
      isAsked = true;
      notice("link", (await read()).notes.join(" "));
    });
  }
  if (site.set) settings.set ??= site.set;

  const stored = new Stored(index.results, top);
  const updates = await stored.updates(description.outputs, settings);
  loadBehind(python, top, settings.embed !== null);
  return {
    description,
    onPage: async (page) => {
      // A first run imports what it needs, and takes up to ten times as long as the next.
      const outputs = Object.entries(description.outputs).filter(([name, { slow }]) => !slow && name in updates);
      const valuesOf = (/** @type {string[]} */ fields) => Object.fromEntries(fields.map((field) => [field, settings[field]]));
      python.rehearse(outputs.map(([name, { fields }]) => ({ serial: 0, page: page.name, name, values: valuesOf(fields) })));
      markUnanswered(page, python, await stored.updates(description.outputs, index.links[""]));
    },
    visit: { settings, notes, updates, sharedAt: null },
    carrier: new WorkerCarrier(python, stored, description),
    qrCode: async (link) => `data:image/svg+xml,${encodeURIComponent(await python.ask("qr_code", { link }))}`,
  };
}
