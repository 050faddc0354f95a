import { UserError } from "../../js/connection.js";
import { all } from "../../js/dom.js";
import { notice } from "../../js/notice.js";
import { COLUMNS, READING, defaults, pick } from "./choices.js";
import { Job } from "./job.js";
import { offerFiles } from "./offers.js";
import { hideRefusal, showRefusal } from "./refusal.js";
import { send } from "./sending.js";
import * as tab from "./tab-storage.js";

/** @typedef {import("../../js/page.js").Page} Page @typedef {import("./sending.js").OwnFile} OwnFile */

const OWN = "own";
const HOW_IT_SHOWS = ["embed", "present", "scene"];
const NOT_IN_LINK = "A link cannot hold an uploaded table. The options are kept: choose the file again.";
const NOT_KEPT = "This browser could not keep your table. Choose the file again, and your choices will come back.";

/** The visitor's own table. The browser holds it for the life of the tab, and sends it to each session that needs it. */
class OwnTable {
  /** @type {OwnFile} */
  #file = null;
  /** @type {Uint8Array} */
  #bytes = null;
  /** The session that has the file. @type {number} */
  #sentIn = null;
  #option = /** @type {HTMLOptionElement} */ (all("[data-field=data] option").at(-1));

  /** @param {Page} page @param {Record<string, Values>} choices each table's */
  constructor(page, choices) {
    this.page = page;
    this.choices = choices;
    this.uploading = new Job("upload", page.connection, () => this.resend());
    this.resending = new Job("resend", page.connection);
  }

  /** A new file takes the place of the one in use only once the server has read it. @param {Blob} blob @param {string} name */
  take(blob, name, reading = {}) {
    const { connection } = this.page;
    const { limit, tooLarge } = document.getElementById("file").dataset;
    /** @type {OwnFile} */
    const file = { upload: crypto.getRandomValues(new Uint32Array(2)).join("-"), name, reading };
    let whollySent = false;
    this.resending.stop();
    hideRefusal();
    document.getElementById("choose-file").scrollIntoView({ block: "nearest" });
    this.uploading.run(
      async ({ ask, show }) => {
        if (blob.size > Number(limit)) throw new UserError(tooLarge); // the server checks too; this spares the wait
        show(`Sending ${name}…`);
        const content = await blob.arrayBuffer().catch(() => Promise.reject(new UserError(`${name} could not be opened. Choose it again.`)));
        const bytes = new Uint8Array(content);
        /** @type {typeof ask} */
        const noting = (action, ...rest) => ((whollySent = action === "open_upload"), ask(action, ...rest));
        const outcome = await send({ ask: noting, show }, file, bytes);
        if (!outcome.refusal) return this.#use({ ...file, columns: outcome.columns }, bytes);
        showRefusal(file, outcome, { retry: (other) => this.take(new Blob([content]), name, other), dismiss: () => this.dismiss() });
        throw new UserError(outcome.refusal);
      },
      () => {
        if (whollySent) this.#sentIn = null; // the server may have made the swap already
        connection.ask("abandon", { upload: file.upload }).catch(() => {});
      },
    );
  }

  dismiss() {
    if (!this.uploading.busy) this.uploading.stop();
    hideRefusal();
  }

  /** @param {OwnFile} file @param {Uint8Array} bytes */
  #use(file, bytes) {
    const { page } = this;
    const columns = file.columns === this.#file?.columns ? pick(this.choices[OWN], COLUMNS) : defaults(page, COLUMNS);
    [this.#file, this.#bytes, this.#sentIn] = [file, bytes, page.connection.store.state.session];
    this.#offer();
    page.settings.set({ ...defaults(page, READING), ...file.reading, ...columns, data: OWN, upload: file.upload });
    notice("table", null);
    this.#keep(bytes);
  }

  /** A large file takes a moment to store, and leaving in that moment would lose it. @param {Uint8Array} bytes */
  async #keep(bytes) {
    const askFirst = (/** @type {Event} */ event) => event.preventDefault();
    addEventListener("beforeunload", askFirst);
    await tab.keepFile(bytes).catch(() => notice("table", "This browser cannot keep your table, so leaving the page will lose it."));
    removeEventListener("beforeunload", askFirst);
  }

  #offer(offered = true) {
    Object.assign(this.#option, { hidden: !offered, disabled: !offered, textContent: this.#file?.name ?? "" });
  }

  /** Send the file if it is wanted and this session has not had it. What is drawn stays: it is still right. */
  resend() {
    const { settings, connection, outputs } = this.page;
    if (settings.state.data !== OWN) return this.resending.stop();
    if (!this.#bytes && !("restoring" in document.documentElement.dataset)) return this.#fallBack(NOT_IN_LINK);
    const needed = this.#bytes && connection.online && this.#sentIn !== connection.store.state.session;
    if (!needed || this.uploading.busy || this.resending.busy) return;
    this.resending.run(
      async (steps) => {
        const { refusal } = await send(steps, this.#file, this.#bytes);
        if (refusal) throw new UserError(refusal);
        this.#sentIn = connection.store.state.session;
        for (const output of Object.values(outputs)) if (output.state !== "done") output.again();
      },
      () => connection.ask("abandon", { upload: this.#file.upload }).catch(() => {}),
    );
  }

  save() {
    if (this.#file) tab.keepState({ file: this.#file, choices: this.choices[OWN], settings: this.page.settings.state });
  }

  /** Take up where this tab left off. A link's own settings win; a bare address brings back the last ones. */
  async restore() {
    const { settings, fields } = this.page;
    const saved = tab.keptState();
    this.#file = saved?.file ?? null;
    this.#offer(Boolean(saved));
    if (!saved) return this.#fallBack(NOT_IN_LINK);
    const link = new URL(performance.getEntriesByType("navigation")[0]?.name ?? location.href).searchParams;
    const names = Object.keys(saved.settings).filter((name) => name in fields && !HOW_IT_SHOWS.includes(name));
    this.choices[OWN] = saved.choices;
    if (!names.some((name) => link.has(name))) settings.set(pick(saved.settings, names));
    else if (settings.state.data === OWN) settings.set({ ...saved.choices, lam: settings.state.lam });
    document.documentElement.dataset.restoring = "";
    const bytes = await tab.keptFile().catch(() => /** @type {Uint8Array} */ (null));
    this.#bytes ??= bytes; // unless another file was chosen meanwhile
    if (this.#bytes) this.resend();
    else this.#fallBack(NOT_KEPT);
    delete document.documentElement.dataset.restoring;
  }

  /** @param {string} why */
  #fallBack(why) {
    const { settings, fields } = this.page;
    this.#offer(false);
    if (settings.state.data !== OWN) return;
    settings.set({ data: fields.data.default });
    notice("table", why);
  }
}

/** @param {Page} page @param {Record<string, Values>} choices */
export function wireOwnTable(page, choices) {
  const table = new OwnTable(page, choices);
  table.restore();
  tab.sweep().catch(() => {}); // without storage there is nothing to sweep
  page.settings.watch(null, () => table.save());
  page.settings.watch(["data"], () => (table.dismiss(), table.resend()));
  page.connection.store.watch(["session"], () => table.resend());
  if (document.getElementById("file")) offerFiles((blob, name) => table.take(blob, name));
  // A page that Back has woken may hold an older table than the tab does.
  addEventListener("pageshow", ({ persisted }) => persisted && tab.keptState() && location.reload());
}
