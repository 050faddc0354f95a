// Runs an export's Python under Node: `node in_node.js FOLDER`, with a request on each line of the input.
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { argv, stdout } from "node:process";
import { pathToFileURL } from "node:url";
import { startPython } from "../../assets/export/start-python.js";

const folder = resolve(argv[2]);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
const archives = ["libraries", "app"].map((name) => new Uint8Array(readFileSync(join(folder, name))));
const answer = await startPython(loadPyodide, { indexURL: folder }, archives);
for (const request of readFileSync(0, "utf8").split("\n")) {
  let last;
  answer(request, (reply) => (last = reply), () => true);
  stdout.write(`${last}\n`);
}
