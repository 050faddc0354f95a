"""The prepared scenes that a clicker steps through. docs/presenting.md gives the format of a scenes.toml."""

import re
import tomllib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from markupsafe import Markup

from ..framework.errors import UserError
from ..framework.page import Page
from ..framework.prose import phrase
from ..framework.settings import Settings
from ..quiz import PAGES

ID = re.compile(r"[a-z0-9_-]{1,33}")  # with its suffix, it must pass as the link field `scene`
REVEALED, END = "-answer", "end"
TEXT_KEYS = ("id", "title", "ask", "link", "question", "reveal", "answer", "proof")


@dataclass(frozen=True)
class Scene:
    """A question about one view, and the view that answers it. Plain values only, so that it can be pickled."""

    id: str
    title: str
    page: str
    stage: str  # or one figure of it, as figure-NAME
    asking: str  # the query of a link
    revealing: str
    question: str = ""  # Markdown
    answer: str = ""
    hide: tuple[str, ...] = ()
    proof: str = ""
    ask: str = ""  # the id of the quiz question that the scene is

    def settings(self, query: str) -> Settings:
        return PAGES[self.page].settings.from_link(query)[0]


def _unknown(what: str, name: str, known: Iterable[str]) -> str:
    known = sorted(set(known))
    meant = get_close_matches(name, known, n=1)
    cure = f"Did you mean “{meant[0]}”?" if meant else f"Choose from: {', '.join(known) or 'none'}."
    return f"“{name}” is not {what}. {cure}"


def _faults_of_form(entry: Mapping[str, Any]) -> Iterator[str]:
    for key, value in entry.items():
        if key == "hide":
            if not isinstance(value, list) or not all(isinstance(it, str) for it in value):
                yield 'hide must be a list of names, as in hide = ["readout"].'
        elif key not in TEXT_KEYS:
            yield _unknown("a key of a scene", key, [*TEXT_KEYS, "hide"])
        elif not isinstance(value, str):
            yield f"{key} must be text in quotes."
    if "ask" in entry:
        if spare := [key for key in entry if key in ("link", "question", "reveal", "answer", "hide", "proof")]:
            yield f"with ask, the quiz gives the question and its answer, so leave out {', '.join(spare)}."
    for key in ("id", "ask") if "ask" in entry else ("id", "link", "question", "answer"):
        if entry.get(key, "") == "":
            yield f"{key} is missing."
    name = entry.get("id")
    if name and isinstance(name, str) and (not ID.fullmatch(name) or name == END or name.endswith(REVEALED)):
        yield f"an id is up to 33 small letters, digits and hyphens. It cannot be “{END}” or end in “{REVEALED}”."


def _scene(entry: Mapping[str, Any], questions: Collection[str]) -> Scene:
    if ask := entry.get("ask"):
        if ask not in questions:
            raise UserError(_unknown("the id of a question", ask, questions))
        query = urlencode({"question": ask})
        return Scene(entry["id"], entry.get("title", "A question"), "quiz", "quiz", query, query, ask=ask)

    try:
        link = urlsplit(entry["link"])
    except ValueError as error:
        raise UserError(f"the link cannot be read ({error}).") from None
    pages = {page.path: page for page in PAGES.values()}
    if (page := pages.get(path := link.path.strip("./").lower())) is None:
        raise UserError(_unknown("a chapter", f"/{path}", (f"/{it}" for it in pages)))
    if not link.fragment:
        raise UserError("the link must end with the stage to show, as in ?lam=0#geometry.")

    keys = page.settings.link_keys()
    asked, changes = (
        {keys.get(key, key): value for key, value in parse_qsl(query, keep_blank_values=True)}
        for query in (link.query, entry.get("reveal", "").lstrip("?"))
    )
    queries = [urlencode({key: value for key, value in it.items() if value}) for it in (asked, asked | changes)]
    for key, query in zip(("link", "reveal"), queries, strict=True):
        if notes := page.settings.from_link(query)[1]:
            raise UserError(f"{key} is wrong. {' '.join(notes)}")
    try:
        question, _ = phrase(entry["question"]), phrase(entry["answer"])
    except Exception as error:  # latex2mathml's errors share no base class
        raise UserError(f"a formula between $ signs cannot be typeset ({type(error).__name__}).") from None
    return Scene(
        entry["id"],
        entry.get("title") or Markup(question).striptags(),
        page.name,
        link.fragment,
        queries[0],
        queries[1],
        entry["question"],
        entry["answer"],
        tuple(entry.get("hide", ())),
        entry.get("proof", ""),
    )


def _faults_on_page(scene: Scene, html: str) -> Iterator[str]:
    """The names in a scene that its page does not have."""
    from bs4 import BeautifulSoup

    soup = BeautifulSoup(html, "html.parser")
    places = {str(it["id"]): it for it in soup.select(".stage[id], .stage figure[id]")}
    if scene.stage not in places:
        yield _unknown("a stage or figure of that chapter", scene.stage, places)
        return
    stage = places[scene.stage].find_parent(class_="stage") or places[scene.stage]

    def values(attribute: str) -> list[str]:
        return [word for it in stage.select(f"[{attribute}]") for word in str(it[attribute]).split()]

    layers = ["readout", *values("data-layer")]
    for figure in values("data-figure"):
        plot = PAGES[scene.page].figures[figure]()
        sources = {it.data_source.name for it in plot.renderers} - {None}
        layers += [f"{figure}/{name}" for name in sources | ({"beyond"} if "cursor" in sources else set())]
    for layer in scene.hide:
        if layer not in layers:
            yield _unknown("something that this stage can hide", layer, layers)
    if scene.proof and scene.proof not in (proofs := [*values("data-slot"), *values("id")]):
        yield _unknown("a number or table of this stage", scene.proof, proofs)


def read(
    text: str, file: str, questions: Collection[str], html_of: Callable[[Page], str] | None = None
) -> tuple[list[Scene], list[UserError]]:
    """A scenes.toml's sound scenes, and all its mistakes. `questions` are the ids that a scene may ask.

    With `html_of`, which gives a page's HTML, the names of stages, layers and proofs are checked too.
    """
    try:
        content = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        return [], [UserError(f"{file}: {error}.")]
    entries = content.pop("scene", [])
    errors = [UserError(f"{file}: “{key}” is out of place. Begin each scene with [[scene]].") for key in content]
    if not isinstance(entries, list) or not all(isinstance(it, dict) for it in entries):
        return [], [*errors, UserError(f"{file}: begin each scene with [[scene]], in double brackets.")]

    scenes = []
    for index, entry in enumerate(entries):
        faults = list(_faults_of_form(entry))
        if "id" in entry and entry["id"] in [it.get("id") for it in entries[:index]]:
            faults.append("an earlier scene has the same id.")
        if not faults:
            try:
                scene = _scene(entry, questions)
                if html_of and not scene.ask:
                    faults += _faults_on_page(scene, html_of(PAGES[scene.page]))
            except UserError as error:
                faults.append(str(error))
        name = f"“{entry['id']}”" if entry.get("id") else index + 1
        errors += [UserError(f"{file}, scene {name}: {fault}") for fault in faults]
        if not faults:
            scenes.append(scene)
    return scenes, errors


@cache
def built_in() -> list[Scene]:
    """The lesson's own scenes, in the order of its pages. The tests check their names against the pages."""
    from ..quiz import questions

    scenes = []
    for page in PAGES.values():
        if (file := page.assets / "scenes.toml").exists():
            found, errors = read(file.read_text("utf-8"), f"{page.name}/scenes.toml", [it.id for it in questions()])
            if errors:
                raise UserError("\n".join(map(str, errors)))
            scenes += found
    return scenes


@dataclass(frozen=True)
class Step:
    """A scene's view while it asks, or once it is revealed. Its id is the value of the link field `scene`."""

    id: str
    page: Page
    query: str
    stage: str
    settings: Settings
    question: str
    answer: str


def steps() -> list[Step]:
    return [
        Step(it.id + suffix, PAGES[it.page], query, it.stage, it.settings(query), it.question, answer)
        for it in built_in()
        for suffix, query, answer in [("", it.asking, ""), (REVEALED, it.revealing, it.answer)]
    ]


def _side_beyond(before: Settings, after: Settings) -> str:
    """Where the reveal takes the cursor. λ grows to the left, and all else to the right."""
    for name, field in before.fields().items():
        old, new = getattr(before, name), getattr(after, name)
        if old != new and {type(old), type(new)} <= {int, float}:
            return "left" if (new > old) == (field.label == "λ") else "right"
    return "right"


def for_browser(page: Page, scenes: Iterable[Scene] | None = None) -> list[dict[str, object]]:
    """Every scene's address, and the whole of those that are on this page. See presenting/types.d.ts."""

    def whole(scene: Scene) -> dict[str, object]:
        before, after = scene.settings(scene.asking), scene.settings(scene.revealing)
        return {
            "settings": {"ask": before.to_browser(), "reveal": after.to_browser()},
            "question": str(phrase(scene.question)),
            "answer": str(phrase(scene.answer)),
            "hide": scene.hide,
            "beyond": _side_beyond(before, after),
            "proof": scene.proof,
        }

    return [
        {"id": it.id, "title": it.title, "chapter": PAGES[it.page].title, "path": f"./{PAGES[it.page].path}"}
        | {"stage": it.stage, "queries": {"ask": it.asking, "reveal": it.revealing}}
        | (whole(it) if it.page == page.name else {})
        for it in (built_in() if scenes is None else scenes)
    ]
