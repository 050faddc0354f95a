"""Bytecode for the browser's Python, which would otherwise compile every module again on each page.

Only that Python can make it, so this file is also run there, as a script, under Node (bytecode.mjs).
"""

import marshal
import pickle
import subprocess
from collections.abc import Mapping
from importlib.util import MAGIC_NUMBER, source_hash
from pathlib import Path
from tempfile import TemporaryDirectory

Archives = dict[str, dict[str, bytes]]  # by name: each one's files, by their paths

UNCHECKED = (1).to_bytes(4, "little")  # PEP 552: no time stamp, and no look at the source


def compiled(archives: Archives, pyodide: Mapping[str, bytes], node: str) -> Archives:
    """Each .py file replaced by its .pyc. `pyodide` is the files of that package."""
    with TemporaryDirectory() as folder:
        for name, content in {**pyodide, "archives": pickle.dumps(archives, protocol=5)}.items():
            Path(folder, name).write_bytes(content)
        command = [node, str(Path(__file__).with_suffix(".mjs")), folder]
        if (run := subprocess.run(command, capture_output=True, text=True, errors="replace")).returncode:
            raise ChildProcessError(f"{node} could not run Pyodide. It needs Node.js 18 or newer.\n{run.stderr[-600:]}")
        return pickle.loads(Path(folder, "archives").read_bytes())


def _compile(archives: Archives) -> None:
    for name, files in archives.items():
        for path in [path for path in files if path.endswith(".py")]:
            source = files.pop(path)
            # Docstrings are a third of the libraries' bytes. The app keeps its own, and its assertions.
            code = compile(source, path, "exec", dont_inherit=True, optimize=0 if name == "app" else 2)
            files[f"{path}c"] = MAGIC_NUMBER + UNCHECKED + source_hash(source) + marshal.dumps(code)


if __name__ == "__main__":
    _compile(sources := pickle.loads(Path("archives").read_bytes()))
    Path("archives").write_bytes(pickle.dumps(sources, protocol=5))
