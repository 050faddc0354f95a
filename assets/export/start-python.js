/**
 * Write an archive's files where Python imports from, in a tenth of the time that Python takes to unpack a tar.
 * @param {any} FS @param {string} folder @param {Uint8Array} archive app/export/python.py gives its form
 */
function unpack(FS, folder, archive) {
  let at = archive.indexOf(10) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(archive.subarray(0, at)))) {
    const path = `${folder}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, archive.subarray(at, (at += size)), { canOwn: true });
  }
}

/**
 * Returns `answer` of app/export/in_browser.py. Python starts while the archives may still be on their way.
 * @param {(options: object) => Promise<any>} loadPyodide @param {object} options @param {Promise<Uint8Array[]>} archives
 */
export async function startPython(loadPyodide, options, archives) {
  const env = { PYTHONOPTIMIZE: "2" }; // tells the libraries that their bytecode has no docstrings
  const [pyodide, arrived] = await Promise.all([loadPyodide({ ...options, env }), archives]);
  const [folder] = pyodide.pyimport("site").getsitepackages();
  for (const archive of arrived) unpack(pyodide.FS, folder, archive);
  const gc = pyodide.pyimport("gc");
  gc.disable(); // all that importing makes is kept
  const app = pyodide.pyimport("shrinkage_app.export.in_browser");
  app.start();
  gc.freeze();
  gc.enable();
  return app.answer;
}
