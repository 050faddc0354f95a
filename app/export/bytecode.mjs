// `node bytecode.mjs FOLDER` runs bytecode.py on the Pyodide in that folder, and so rewrites the folder's `archives`.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { argv } from "node:process";
import { pathToFileURL } from "node:url";

const [folder, archives] = [argv[2], join(argv[2], "archives")];
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
const pyodide = await loadPyodide({ indexURL: folder, env: { PYTHONHASHSEED: "0" } });
pyodide.FS.writeFile("archives", readFileSync(archives));
pyodide.runPython(readFileSync(new URL("bytecode.py", import.meta.url), "utf8"));
writeFileSync(archives, pyodide.FS.readFile("archives"));
