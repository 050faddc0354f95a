"""A course as the files of a static site."""

import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from typing import Any

from markupsafe import Markup

from ..course import PAGES, Course
from ..course.pages import build
from ..framework import current
from ..framework.page import Page
from ..framework.resources import ASSETS
from ..framework.static_files import static_files
from ..framework.wire import to_json
from .addresses import addresses_from, file_of, relocated, top_from
from .files import Files
from .python import Python
from .results import add_results, linked_views

BOKEH = "bokeh.min.js"
DESCRIPTION = re.compile(r'(?<=id="page-description">)[^<]*')  # half of a page's bytes, unless it is packed
_HEAD = Markup(
    '<link rel="preload" as="fetch" crossorigin href="{top}{bokeh}">\n'
    '<link rel="preload" as="fetch" crossorigin href="{top}{index}">\n'
    '<link rel="preload" as="fetch" crossorigin href="{top}{description}">\n'
)
_OFFLINE_HEAD = Markup(
    '<link rel="manifest" href="{top}manifest.json" crossorigin="use-credentials">\n'
    '<link rel="apple-touch-icon" href="{top}icon.png">\n'
)


def _pages(course: Course) -> Iterator[tuple[Page, str | None, list[str]]]:
    """Each page, its set of questions, and the files that hold it."""
    for page in PAGES.values():
        yield page, None, list(dict.fromkeys([file_of(page), f"{page.name}/index.html"]))
    for name in course.bank.sets:
        yield PAGES["quiz"], name, [file_of(PAGES["quiz"], name)]


def _manifest(course: Course) -> dict[str, Any]:
    icon = {"src": "icon.png", "sizes": "512x512", "type": "image/png"}
    return {"name": course.title, "start_url": "index.html", "display": "standalone", "icons": [icon]}


def _service_worker(files: Files) -> bytes:
    kept = sorted(path for path in files if not path.startswith("licences/"))
    version = sha256(b"".join(files[path] for path in kept)).hexdigest()[:12]
    script = (ASSETS / "export" / "service-worker.js").read_bytes()
    return b"const SITE = " + to_json({"version": version, "files": kept}) + b";\n" + script


def site_files(course: Course, for_package: bool = False) -> Files:
    """A package keeps no copy for offline use, since it needs its course site to take the marks."""
    files, static = Files(), static_files()
    with current.trying(course), ThreadPoolExecutor(1) as aside:
        compiling = aside.submit(Python(course).files)
        files.update((static.url(name), file.plain) for name, file in static.files.items() if name != BOKEH)
        bokeh = files.add_packed(BOKEH, static.files[BOKEH].plain)
        built = [(page, name, paths, build(course, page, name, exported=True)) for page, name, paths in _pages(course)]
        views = linked_views(course, ((page, shell.before) for page, _, _, shell in built))
        indexes = {page: add_results(files, course, page, queries) for page, queries in views.items()}
    python_files, python = compiling.result()
    files.update(python_files)
    shared = {
        "bokeh": bokeh,
        "python": python,
        "pythonBytes": sum(len(files[path]) for path in python.values()),
        "home": file_of(course.home) if course.home.path else None,
        "sets": {name: file_of(PAGES["quiz"], name) for name in course.bank.sets},
    }
    for page, set_name, paths, shell in built:
        description = files.add_packed("description.json", DESCRIPTION.findall(shell.before)[0].encode())
        for path in paths:
            own = {"top": top_from(path), "index": indexes[page], "set": set_name, "addresses": addresses_from(path)}
            own["description"] = description
            head = (_HEAD if for_package else _HEAD + _OFFLINE_HEAD).format(**own, bokeh=bokeh)
            html = relocated(DESCRIPTION.sub("null", shell.html({}, site=shared | own)), page, path)
            files[path] = html.replace("</head>", f"{head}</head>", 1).encode()
    if for_package:
        return files
    files["manifest.json"] = to_json(_manifest(course))
    files["icon.png"] = (ASSETS / "export" / "icon.png").read_bytes()
    files["service-worker.js"] = _service_worker(files)
    files[".nojekyll"] = b""  # or GitHub Pages would take the folder for a Jekyll site
    return files
