"""Python for the browser: Pyodide, the libraries, and this app with its course."""

import json
import pickle
import re
import tarfile
from collections.abc import Iterator, Mapping
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import shrinkage_core

from ..course import Course
from ..framework.resources import ASSETS
from . import runtime
from .files import Files
from .in_browser import COURSE

APP = Path(__file__).parents[1]
# Pure Python, so the copies that are installed here are the ones to run.
LIBRARIES = [
    *("cachetools", "jinja2", "latex2mathml", "markdown-it-py", "markupsafe", "marshmallow", "mdit-py-plugins"),
    *("mdurl", "param", "pygments", "segno", "typing-extensions"),
]
UNUSED = re.compile(
    r"^\.\.|/tests/|\.dist-info/(?!METADATA)|\.(pyc|pyi|pxd|pyd|so|a|c|h)$|^numpy/(f2py|testing|_pyinstaller|random/_examples)/"
    r"|^pygments/(lexers|formatters|styles)/(?!(__init__|_mapping|python|html|default)\.py)"
)


def _archive(members: Mapping[str, bytes]) -> bytes:
    """The same bytes for the same members. A tar, so that they are compressed as one."""
    packed = BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, content in sorted(members.items()):
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, BytesIO(content))
    return packed.getvalue()


def _libraries(numpy: ZipFile) -> Iterator[tuple[str, bytes]]:
    for name in numpy.namelist():
        if not name.endswith("/") and (name.endswith(".so") or not UNUSED.search(name)):
            yield name, numpy.read(name)
    for library in LIBRARIES:
        for file in distribution(library).files or ():
            if not UNUSED.search(file.as_posix()):
                yield file.as_posix(), file.read_binary()


def _app(course: Course) -> Iterator[tuple[str, bytes]]:
    core = Path(shrinkage_core.__file__).parent
    for package, folder, paths in [
        ("shrinkage_core", core, [*core.rglob("*.py"), *core.glob("*.csv")]),
        ("shrinkage_app", APP, [path for path in APP.rglob("*.py") if path.parent.name not in ("server", "commands")]),
        ("shrinkage_app/assets", ASSETS, [ASSETS / "__init__.py", *ASSETS.glob("scripts/*")]),
    ]:
        yield from ((f"{package}/{path.relative_to(folder).as_posix()}", path.read_bytes()) for path in paths)
    yield "orjson.py", (APP / "export" / "plain_json.py").read_bytes()
    yield f"shrinkage_app/export/{COURSE.name}", pickle.dumps(course, protocol=5)


def _licences(numpy: ZipFile) -> Iterator[tuple[str, bytes]]:
    yield "numpy.txt", b"\n\n".join(numpy.read(name) for name in numpy.namelist() if ".dist-info/licenses/" in name)
    for library in [*LIBRARIES, "bokeh", "shrinkage-lab"]:
        files = [it for it in distribution(library).files or () if re.match("LICEN[CS]E|COPYING", it.name)]
        if files:
            yield f"{library}.txt", b"\n\n".join(file.read_binary() for file in files)
    for path in [*ASSETS.glob("export/licences/*"), *ASSETS.glob("fonts/*-licence.txt")]:
        yield path.name, path.read_bytes()


def add_python(files: Files, course: Course) -> dict[str, str]:
    """Returns the path of each part, by the name that assets/export/worker.js knows it by."""
    with tarfile.open(fileobj=BytesIO(runtime.fetch(runtime.PYODIDE))) as package:
        pyodide = {Path(it.name).name: file.read() for it in package if (file := package.extractfile(it))}
    numpy = ZipFile(BytesIO(runtime.fetch(runtime.NUMPY)))
    files.update((f"licences/{name}", text) for name, text in _licences(numpy))
    lock = json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}}  # so that it can ask no other host for one
    return {
        "loader": files.add("pyodide.js", pyodide["pyodide.mjs"]),  # not every host knows .mjs for a script
        "module": files.add("pyodide.asm.js", pyodide["pyodide.asm.mjs"]),
        "lock": files.add_packed("pyodide-lock.json", json.dumps(lock).encode()),
        "wasm": files.add_packed("pyodide.asm.wasm", pyodide["pyodide.asm.wasm"]),
        "stdlib": files.add("python_stdlib.zip", pyodide["python_stdlib.zip"]),
        "libraries": files.add_packed("libraries.tar", _archive(dict(_libraries(numpy)))),
        "app": files.add_packed("app.tar", _archive(dict(_app(course)))),
    }
