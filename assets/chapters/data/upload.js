// @ts-nocheck
import { UserError } from "../../js/connection.js";
import { notice } from "../../js/notice.js";
import { Job } from "./job.js";

const PIECE = 4_000_000;
const TABLE_PARTS = ["reading", "fitted"];
const LOST = "The server lost your table when the connection dropped.";

async function send(ask, progress, { token, bytes }) {
  for (let offset = 0; ; offset += PIECE) {
    const last = offset + PIECE >= bytes.length;
    const values = { upload: token, size: bytes.length, offset };
    const columns = await ask(last ? "open_upload" : "receive", values, { bytes: bytes.subarray(offset, offset + PIECE) });
    if (last) return columns;
    progress((offset + PIECE) / bytes.length);
  }
}

/** Hands `take` each file that is chosen, dropped on the page or pasted, with a name for the menu. */
function offerFiles(take) {
  const chooser = document.getElementById("file");
  document.getElementById("choose-file").onclick = () => chooser.click();
  chooser.onchange = () => {
    const [file] = chooser.files;
    if (file) take(file, file.name);
    chooser.value = ""; // so that the same file can be chosen again once it is mended
  };
  addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    const [file] = event.dataTransfer.files;
    if (!file) return;
    event.preventDefault();
    take(file, file.name);
  });
  document.getElementById("use-pasted").onclick = () => take(new Blob([document.getElementById("pasted").value]), "Pasted table");
}

/** Sends the visitor's table, and keeps a copy to send again if the server forgets it. `opened` gets each new one. */
export function wireUploads({ connection, settings, updates, requests }, opened) {
  const job = new Job("upload", connection);
  const { limit, tooLarge } = document.getElementById("file").dataset;
  const abandon = (token) => () => connection.ask("abandon", { upload: token }).catch(() => {});
  let copy = null;

  function recover() {
    const lost = TABLE_PARTS.some((name) => updates.state[name]?.details?.lost);
    if (!lost || job.busy || copy?.token !== settings.state.upload) return;
    notice("upload", `${LOST} Sending it again…`);
    job.run(async (ask, progress) => {
      await send(ask, progress, copy);
      notice("upload", `${LOST} It has been sent again, and your choices are as you left them.`);
      clearLoss();
      for (const name of TABLE_PARTS) requests[name].again();
    }, abandon(copy.token));
  }
  const clearLoss = () => updates.set(Object.fromEntries(TABLE_PARTS.filter((name) => updates.state[name]?.details?.lost).map((name) => [name, null])));
  updates.watch(TABLE_PARTS, recover);

  offerFiles(async (file, name) => {
    const token = crypto.getRandomValues(new Uint32Array(2)).join("-");
    await job.run(async (ask, progress) => {
      if (file.size > Number(limit)) throw new UserError(tooLarge); // the server checks too; this spares the wait
      const content = await file.arrayBuffer().catch(() => Promise.reject(new UserError("That file could not be opened.")));
      const next = { token, bytes: new Uint8Array(content) };
      const columns = await send(ask, progress, next);
      clearLoss();
      opened({ name, token, sameColumns: columns !== null && columns === copy?.columns });
      copy = { ...next, columns };
    }, abandon(token));
    recover(); // in case the earlier table was lost meanwhile, and this one did not take its place
  });
}
