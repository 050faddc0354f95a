// Runs an export's Python under Node: `node in_node.js FOLDER`, with a request on each line of the input.
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { argv, stdout } from "node:process";
import { pathToFileURL } from "node:url";

const folder = resolve(argv[2]);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
const pyodide = await loadPyodide({ indexURL: folder });
for (const name of ["libraries.tar", "app.tar"]) pyodide.unpackArchive(new Uint8Array(readFileSync(join(folder, name))), "tar");
const app = pyodide.pyimport("shrinkage_app.export.in_browser");
app.start();
for (const request of readFileSync(0, "utf8").split("\n")) {
  let last;
  app.answer(request, (reply) => (last = reply), () => true);
  stdout.write(`${last}\n`);
}
