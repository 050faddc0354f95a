"""Python for the browser: Pyodide, the libraries, and this app with its course."""

import json
import pickle
import re
import tarfile
from collections.abc import Iterator, Mapping
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile, ZipInfo

import shrinkage_core

from ..course import Course
from ..framework.resources import ASSETS
from . import runtime
from .bytecode import compiled
from .files import Files
from .in_browser import COURSE

APP = Path(__file__).parents[1]
# Pure Python, so the copies that are installed here are the ones to run.
LIBRARIES = [
    *("cachetools", "jinja2", "latex2mathml", "markdown-it-py", "markupsafe", "marshmallow", "mdit-py-plugins"),
    *("mdurl", "param", "pygments", "segno", "typing-extensions"),
]
UNUSED = re.compile(
    r"^\.\.|/tests/|\.dist-info/(?!METADATA)|\.(pyc|pyi|pxd|pyd|a|c|h)$|(?<!emscripten)\.so$|^numbergen/"
    r"|^numpy/(f2py|fft|testing|_pyinstaller|random/_examples)/|^numpy/(conftest|linalg/lapack_lite|_core/_\w+_tests)\."
    r"|^pygments/(lexers|formatters|styles)/(?!(__init__|_mapping|python|html|default)\.py)"
)
UNUSED_STDLIB = re.compile(
    r"(_pyrepl|dbm|multiprocessing|unittest|wsgiref|xmlrpc|xml/dom)/|http/(server|cookie)"
    r"|(_pydatetime|_pyio|bdb|doctest|ftplib|imaplib|mailbox|optparse|pdb|pickletools|poplib|pydoc|smtplib)\.py"
)


def _archive(members: Mapping[str, bytes]) -> bytes:
    """A line of JSON with each member's name and size, and then their bytes."""
    names = sorted(members)
    listing = json.dumps([[name, len(members[name])] for name in names])
    return b"".join([f"{listing}\n".encode(), *map(members.__getitem__, names)])


def _zip(members: Mapping[str, bytes]) -> bytes:
    """With no dates, and no compression: as one file it packs smaller, and Python has nothing to unpack."""
    with ZipFile(packed := BytesIO(), "w") as archive:
        for name in sorted(members):
            archive.writestr(ZipInfo(name), members[name])
    return packed.getvalue()


def _libraries(numpy: ZipFile) -> Iterator[tuple[str, bytes]]:
    for name in numpy.namelist():
        if not name.endswith("/") and not UNUSED.search(name):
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


class Python:
    """Making one fetches what it needs, so that a refusal comes before the work."""

    def __init__(self, course: Course) -> None:
        self.node = runtime.node()
        with tarfile.open(fileobj=BytesIO(runtime.fetch(runtime.PYODIDE))) as package:
            self.pyodide = {Path(it.name).name: file.read() for it in package if (file := package.extractfile(it))}
        self.numpy = ZipFile(BytesIO(runtime.fetch(runtime.NUMPY)))
        self.app = dict(_app(course))

    def files(self) -> tuple[Files, dict[str, str]]:
        """With the path of each part, by the name that assets/export/worker.js knows it by."""
        pyodide, stdlib = self.pyodide, ZipFile(BytesIO(self.pyodide["python_stdlib.zip"]))
        sources = {
            "stdlib": {name: stdlib.read(name) for name in stdlib.namelist() if not UNUSED_STDLIB.match(name)},
            "libraries": dict(_libraries(self.numpy)),
            "app": self.app,
        }
        archives = compiled(sources, pyodide, self.node)
        files = Files((f"licences/{name}", text) for name, text in _licences(self.numpy))
        lock = json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}}  # so that it can ask no other host for one
        return files, {
            "loader": files.add_packed("pyodide.mjs", pyodide["pyodide.mjs"]),
            "module": files.add_packed("pyodide.asm.mjs", pyodide["pyodide.asm.mjs"]),
            "lock": files.add_packed("pyodide-lock.json", json.dumps(lock).encode()),
            "wasm": files.add_packed("pyodide.asm.wasm", pyodide["pyodide.asm.wasm"]),
            "stdlib": files.add_packed("python_stdlib.zip", _zip(archives["stdlib"])),
            "libraries": files.add_packed("libraries", _archive(archives["libraries"])),
            "app": files.add_packed("app", _archive(archives["app"])),
        }
