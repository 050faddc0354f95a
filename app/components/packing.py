"""The main chapter's scripts, styles and templates, packed into a component, since no server hands them out."""

import posixpath
import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from string import punctuation
from typing import Any
from urllib.parse import quote

from ..chapters.main import page
from ..figures.colours import COLOURS
from ..framework.rendering import describe, templates
from ..framework.resources import ASSETS
from ..framework.wire import to_json

ENTRY, CONTENT, THEME = "components/index.js", "components/content.js", "components/theme.js"
SHEETS = ["css/article.css", "css/controls.css", "css/figures.css", "chapters/main/style.css", "components/style.css"]
FONTS = ["inter-400.woff2", "inter-600.woff2", "stix-two-text-400.woff2", "stix-two-text-600.woff2"]
IMPORT = re.compile(r'^((?:import|export|\}) (?:[^"\n]*from )?)"(\.[^"]*)"', re.MULTILINE)
FONT_FACE = re.compile(r"@font-face \{[^}]*url\((\.\./fonts/([^)]*))\)[^}]*\}")
SAFE_IN_URL = " " + punctuation.replace("%", "").replace("#", "")


def _read(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")


@cache
def _page_styles() -> str:
    return "\n".join(map(_read, SHEETS))


def style_sheet() -> str:
    colours = "".join(f"--{name}: {colour}; " for name, colour in COLOURS.items())
    return f":host {{ {colours}}}\n" + FONT_FACE.sub("", _page_styles()).replace(":root", ":host")


@cache
def _theme() -> dict[str, Any]:
    faces = [
        face[0].replace(
            face[1], f"data:font/woff2;base64,{b64encode((ASSETS / 'fonts' / face[2]).read_bytes()).decode()}"
        )
        for face in FONT_FACE.finditer(_page_styles())
        if face[2] in FONTS
    ]
    return {"fontFaces": "\n".join(faces), "colours": COLOURS}


@cache
def _description() -> dict[str, Any]:
    return describe(page)


def _content(stage: str) -> dict[str, Any]:
    """A stage's HTML, with the figures and outputs that it names, and their updates for the default settings."""
    html = templates(page).get_template("components/stage.html").render(stage=stage)
    named = " ".join(re.findall(r'data-(?:figure|outputs)="([^"]*)"', html)).split()
    outputs = {name: it for name, it in page.outputs.items() if name in named or not it.fields}
    description, defaults = _description(), page.settings()
    return {
        "html": html,
        "description": {
            **description,
            "outputs": {name: description["outputs"][name] for name in outputs},
            "figures": {name: it for name, it in description["figures"].items() if name in named},
        },
        "updates": {name: it.run(it.values_in(defaults)) for name, it in outputs.items()},
    }


def modules(stage: str) -> tuple[str, dict[Any, dict[str, str]]]:
    """The entry module, and an import map that holds all that it imports.

    A module is named by a hash of its text. So components share modules, and two versions in one page do not clash.
    """
    made = {CONTENT: _content(stage), THEME: _theme()}
    imports: dict[str, str] = {}

    def source(name: str) -> str:
        if name in made:
            return f"export default {to_json(made[name]).decode()};"

        def renamed(line: re.Match[str]) -> str:
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), line[2]))
            return f'{line[1]}"{mapped(imported)}"'

        return IMPORT.sub(renamed, _read(name))

    @cache
    def mapped(name: str) -> str:
        text = source(name)
        specifier = f"shrinkage-lab/{sha256(text.encode()).hexdigest()[:12]}/{name}"
        imports[specifier] = f"data:text/javascript;charset=utf-8,{quote(text, safe=SAFE_IN_URL)}"
        return specifier

    return source(ENTRY), {"imports": imports}
