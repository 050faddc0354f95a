// Python, in a web worker. It takes one request at a time, from python.js.
import { fetchFile } from "./fetching.js";
import { startPython } from "./start-python.js";

const LOOK_EVERY = 40; // ms

/** @param {Record<string, string>} urls */
async function load(urls) {
  let loaded = 0;
  const onBytes = (/** @type {number} */ bytes) => postMessage({ loaded: (loaded += bytes) });
  const get = (/** @type {string} */ name, type = "") => fetchFile(urls[name], type, onBytes);
  const script = async (/** @type {string} */ name) => import(URL.createObjectURL(await get(name, "text/javascript")));
  const [{ loadPyodide }, module, wasm, stdlib, lock] = await Promise.all([
    script("loader"),
    script("module"),
    get("wasm", "application/wasm"),
    get("stdlib"),
    get("lock"),
  ]);
  const archives = Promise.all(["libraries", "app"].map(async (name) => new Uint8Array(await (await get(name)).arrayBuffer())));
  // Pyodide fetches these two by name. From here on nothing else can be fetched.
  self.fetch = async (url) => new Response(String(url).endsWith(".wasm") ? wasm : stdlib);
  const indexURL = new URL(".", urls.loader).href;
  return startPython(loadPyodide, { indexURL, createPyodideModule: module.default, lockFileContents: await lock.text() }, archives);
}

/**
 * A busy worker hears no message, and shared memory needs headers that a plain host does not send. But the page can
 * revoke the address of a blob at any time, and that can be seen from here.
 * @param {string} token
 */
function stands(token) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", token, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/** @type {(request: string, send: (reply: string) => void, isWanted: () => boolean) => boolean} */
let answer;
let canSeeTokens = false; // a host's policy may forbid it, and then work runs to its end

/** @param {string} request @param {string} token */
function run(request, token) {
  let lookAt = performance.now() + LOOK_EVERY;
  let isDue = false;
  const isWanted = () => {
    isDue = performance.now() >= lookAt;
    if (isDue) lookAt = performance.now() + LOOK_EVERY;
    return !(isDue && canSeeTokens) || stands(token);
  };
  /** @type {string} */
  let last;
  const isAnswered = answer(request, (reply) => ((last = reply), isDue && postMessage({ progress: reply }), (isDue = false)), isWanted);
  postMessage({ ended: isAnswered ? last : null });
}

self.onmessage = async ({ data: { urls, request, token } }) => {
  try {
    if (request) return run(request, token);
    answer = await load(urls);
    canSeeTokens = stands(token);
    postMessage({ ready: true });
  } catch (error) {
    postMessage({ failed: String(error) });
  }
};
