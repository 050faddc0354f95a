// What a tab keeps. sessionStorage ends with the tab but holds only a few megabytes, so the file lies in IndexedDB,
// enciphered, and its key in sessionStorage. Other tabs, and whoever comes later, find only noise.
import { chacha20 } from "./chacha20.js";

const [STATE, FILE] = ["data-page-state", "data-page-file"];
const VERSION = 1;
const ABANDONED_AFTER = 7 * 24 * 3600 * 1000; // a closing tab cannot be relied on to tidy up
const SLICE = 1 << 20; // enciphered between two frames of the screen
const FIT_FIRST = 600; // ms. On a laptop that is also the server, enciphering a large file would hold up its first fit

/** @param {string} name @returns {any} */
function recall(name) {
  try {
    const kept = JSON.parse(sessionStorage.getItem(name));
    return kept?.version === VERSION ? kept : null;
  } catch {
    return null; // storage is switched off
  }
}

/** @type {(name: string, content: object) => void} */
const remember = (name, content) => sessionStorage.setItem(name, JSON.stringify({ version: VERSION, ...content }));

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @template T @param {(files: IDBObjectStore, lastUsed: IDBObjectStore) => Promise<T> | T} use */
async function transact(use) {
  const opening = indexedDB.open("shrinkage-lab-tables", VERSION);
  opening.onupgradeneeded = () => ["files", "lastUsed"].forEach((name) => opening.result.createObjectStore(name));
  const database = await result(opening);
  const transaction = database.transaction(["files", "lastUsed"], "readwrite");
  database.close(); // once the transaction is over
  const over = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  return (await Promise.all([use(transaction.objectStore("files"), transaction.objectStore("lastUsed")), over]))[0];
}

/** Enciphers and deciphers. Each file has a key of its own, so no nonce is needed. @param {Uint8Array} bytes @param {number[]} key */
async function ciphered(bytes, key) {
  const out = new Uint8Array(bytes.length);
  for (let at = 0; at < bytes.length; at += SLICE) {
    if (at) await new Promise(pause);
    out.set(chacha20(bytes.subarray(at, at + SLICE), key, at / 64), at);
  }
  return out;
}

/** Unlike a timer, a message is not held back in a hidden tab. @param {(value: unknown) => void} resume */
function pause(resume) {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = resume;
  port2.postMessage(null);
}

/** @typedef {{file: import("./sending.js").OwnFile, choices: Values, settings: Values}} State */

/** @type {() => State | null} */
export const keptState = () => recall(STATE);

/** @param {State} state */
export function keepState(state) {
  try {
    remember(STATE, state);
  } catch {
    // `keepFile` fails likewise, and the visitor is told once.
  }
}

/** @param {Uint8Array} bytes */
export async function keepFile(bytes) {
  const [first, second, ...key] = crypto.getRandomValues(new Uint32Array(10));
  const [id, earlier] = [`${first}-${second}`, recall(FILE)?.id];
  remember(FILE, { id, key });
  if (bytes.length > 4 * SLICE) await new Promise((resolve) => setTimeout(resolve, FIT_FIRST));
  const content = await ciphered(bytes, key);
  await transact((files, lastUsed) => {
    if (earlier) for (const store of [files, lastUsed]) store.delete(earlier);
    if (recall(FILE).id !== id) return;
    files.put(content, id);
    lastUsed.put(Date.now(), id);
  });
}

/** @returns {Promise<Uint8Array | undefined>} */
export async function keptFile() {
  const { id, key } = recall(FILE);
  const content = await transact((files, lastUsed) => (lastUsed.put(Date.now(), id), result(files.get(id))));
  return content && ciphered(content, key);
}

/** Delete the files of tabs that seem long gone. */
export function sweep() {
  return transact(async (files, lastUsed) => {
    const [ids, times] = await Promise.all([result(lastUsed.getAllKeys()), result(lastUsed.getAll())]);
    for (const id of ids.filter((id, index) => id !== recall(FILE)?.id && Date.now() - times[index] > ABANDONED_AFTER)) {
      for (const store of [files, lastUsed]) store.delete(id);
    }
  });
}
