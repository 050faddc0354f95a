"""The prepared scenes that a clicker steps through. docs/presenting.md gives the format of a scenes.toml."""

import json
import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from ..authoring.faults import Fault, Report, listing, unknown
from ..authoring.files import read_toml
from ..authoring.schemas import Field, Format, Schema, Several, Switch, Text, load
from ..framework.errors import UserError
from ..framework.page import Page
from ..framework.prose import phrase
from ..framework.settings import Settings
from ..quiz import PAGES
from ..quiz.bank import built_in as built_in_bank
from ..quiz.kinds import Option
from ..quiz.links import page_at
from ..quiz.text import check_text

ID = re.compile(r"[a-z0-9_-]{1,33}")  # with its suffix, it must pass as the link field `scene`
REVEALED, END = "-answer", "end"
POLLS = ("choices", "guess", "samples")  # the keys that put a scene to a live room
MOST_CHOICES = 6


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
    choices: tuple[Option, ...] = ()
    guess: str = ""  # the field whose value a room guesses
    samples: bool = False  # a room draws the samples of Figure 12.1

    @property
    def right(self) -> str | None:
        return next((it.key for it in self.choices if it.right), None)

    def settings(self, query: str) -> Settings:
        return PAGES[self.page].settings.from_link(query)[0]


class _Id(Text):
    def read(self, value: Any) -> Any:
        if not ID.fullmatch(name := super().read(value).lower()):
            raise UserError("it must be up to 33 letters, digits and hyphens.")
        if name == END or name.endswith(REVEALED):
            raise UserError(f"“{END}” and the ending “{REVEALED}” are taken. Choose another.")
        return name


class _FileSchema(Schema):
    what = "a file of scenes"
    format = Format()
    scene = Several(Field(), load_default=())


class _QuestionSchema(Schema):
    what = "a scene that asks a quiz question"
    id, title, ask = _Id(required=True), Text(), Text(required=True)


class _ViewSchema(Schema):
    what = "a scene"
    id, title = _Id(required=True), Text()
    link, question, answer = Text(required=True), Text(required=True), Text(required=True)
    reveal, hide, proof = Text(), Several(Text()), Text()
    choices, right, guess, samples = Several(Text()), Text(), Text(), Switch()


def _question_scene(values: dict[str, Any], questions: Collection[str], report: Report) -> Scene:
    if (ask := values["ask"].lower()) not in questions:
        report.at("ask").error(unknown("the id of a question", ask, questions))
    query = urlencode({"question": ask})
    return Scene(values["id"], values.get("title", f"Question: {ask}"), "quiz", "quiz", query, query, ask=ask)


def _poll(values: dict[str, Any], page: Page, stage: str, report: Report) -> dict[str, Any]:
    """The fields of a `Scene` that say what a live room is asked."""
    if len(given := [key for key in POLLS if values.get(key)]) > 1:
        report.at(given[1]).error(f"a scene asks the room one thing, and this one has {given[0]} too.")
    texts, right = values.get("choices", ()), values.get("right")
    if "choices" in values and not 2 <= len(set(texts)) == len(texts) <= MOST_CHOICES:
        report.at("choices").error(f"give from 2 to {MOST_CHOICES} choices, all different.")
    for text in texts:
        check_text(text, [{}], report.at("choices"))
    if right and right not in texts:
        report.at("right").error(unknown("one of the choices", right, texts))
    guess = page.settings.field_for(values.get("guess", "")) or ""
    if "guess" in values and not guess:
        report.at("guess").error(unknown(f"a field of /{page.path}", values["guess"], page.settings.fields()))
    if values.get("samples") and (page.name, stage.removeprefix("figure-")) != ("why", "clouds"):
        report.at("samples").error("the room’s samples are drawn on Figure 12.1, so link to /why#clouds.")
    choices = tuple(Option(text, text == right, "") for text in texts)
    return {"choices": choices, "guess": guess, "samples": values.get("samples", False)}


def _view_scene(values: dict[str, Any], report: Report) -> Scene:
    """Raises a user error if the link names no page and stage."""
    for key in ("question", "answer"):
        check_text(values[key], [{}], report.at(key))
    try:
        link = urlsplit(values["link"])
    except ValueError as error:
        raise UserError(f"it cannot be read ({error}).") from None
    if (page := page_at(link.path.lstrip("."))) is None:
        raise unknown("a chapter", f"/{link.path.lstrip('/')}", [f"/{it.path}" for it in PAGES.values()])
    if not link.fragment:
        raise UserError("it must end with the stage to show, as /?lam=0#geometry does.")

    fields: dict[str, str] = {}
    queries = []
    for key, query in [("link", link.query), ("reveal", values.get("reveal", "").lstrip("?"))]:
        fields |= {page.settings.field_for(name) or name: it for name, it in parse_qsl(query, keep_blank_values=True)}
        fields = {name: it for name, it in fields.items() if it}  # an empty value takes a field away
        if strays := [name for name in fields if name not in page.settings.fields()]:
            report.at(key).error(unknown(f"a field of /{page.path}", strays[0], page.settings.fields()))
            fields = {}
        elif notes := page.settings.from_link(urlencode(fields))[1]:
            report.at(key).error(" ".join(notes))
            fields = {}
        queries.append(urlencode(fields))
    kept: dict[str, Any] = {key: values[key] for key in ("question", "answer", "hide", "proof") if key in values}
    kept |= _poll(values, page, link.fragment, report)
    title = values.get("title", re.sub(r"\{\.\w+\}|[][*$]", "", values["question"]))
    return Scene(values["id"], title, page.name, link.fragment, queries[0], queries[1], **kept)


def _check_names(scene: Scene, html: str, report: Report) -> None:
    """That the scene's page has its stage, and the stage has what it hides and what proves it."""
    from bs4 import BeautifulSoup

    places = {str(it["id"]): it for it in BeautifulSoup(html, "html.parser").select(".stage[id], .stage figure[id]")}
    if scene.stage not in places:
        raise unknown("a stage or figure of that chapter", scene.stage, places)
    stage = places[scene.stage].find_parent(class_="stage") or places[scene.stage]

    def values(attribute: str) -> list[str]:
        return sorted({word for it in stage.select(f"[{attribute}]") for word in str(it[attribute]).split()})

    layers = ["readout", *values("data-layer")]
    for figure in values("data-figure") if scene.hide else ():
        sources = {it.data_source.name for it in PAGES[scene.page].figures[figure]().renderers} - {None}
        layers += [f"{figure}/{name}" for name in sorted(sources | ({"beyond"} if "cursor" in sources else set()))]
    for layer in scene.hide:
        if layer not in layers:
            report.at("hide").error(unknown("something that this stage can hide", layer, layers))
    # A stage's template declares its cursors, but for that of Figure 11.3, which its script adds.
    shown = places[scene.stage]
    cursors = [json.loads(str(it["data-handle"])).get("field") for it in shown.select("[data-handle]")]
    if scene.guess and scene.guess not in cursors + ["lam"] * (scene.page == "main" and stage["id"] == "path"):
        report.at("guess").error(f"guesses are marked on an axis, and no figure here has a cursor for {scene.guess}.")
    if scene.proof and scene.proof not in (proofs := [*values("data-slot"), *values("id")]):
        report.at("proof").error(unknown("a number or table of this stage", scene.proof, proofs))


def read_scenes(
    path: Path, faults: list[Fault], questions: Collection[str], html_of: Callable[[Page], str] | None = None
) -> tuple[Scene, ...]:
    """A file's sound scenes. All its mistakes are added to `faults`. `questions` are the ids that a scene may ask.

    With `html_of`, which gives a page's HTML, the names of stages, layers and proofs are checked too.
    """
    table = read_toml(path, report := Report(str(path), faults), ["scene"])
    scenes, ids = [], set()
    for index, entry in enumerate(load(_FileSchema(), table or {}, report)[0].get("scene", ())):
        here, count = report.at("scene", index), len(faults)
        is_question = isinstance(entry, dict) and "ask" in map(str.lower, entry)
        values, is_valid = load(_QuestionSchema() if is_question else _ViewSchema(), entry, here)
        if values.get("id", index) in ids:
            here.at("id").error("an earlier scene has the same id.")
        ids.add(values.get("id", index))
        if not is_valid:
            continue
        with here.at("link"):
            scene = _question_scene(values, questions, here) if is_question else _view_scene(values, here)
            if html_of and not is_question:
                _check_names(scene, html_of(PAGES[scene.page]), here)
            if all(fault.is_slip for fault in faults[count:]):
                scenes.append(scene)
    return tuple(scenes)


@cache
def built_in() -> tuple[Scene, ...]:
    """The lesson's own scenes, in the order of its pages. The tests check their names against the pages."""
    faults: list[Fault] = []
    files = [file for page in PAGES.values() if (file := page.assets / "scenes.toml").exists()]
    scenes = tuple(scene for file in files for scene in read_scenes(file, faults, built_in_bank().questions))
    if faults:
        raise UserError(listing(faults))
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


def while_asking(scene: Scene) -> dict[str, Any]:
    """All that may be known of a scene before its reveal."""
    return {
        "kind": "choice" if scene.choices else "guess" if scene.guess else "samples" if scene.samples else None,
        "question": str(phrase(scene.question)),
        "choices": [{"key": it.key, "html": str(phrase(it.text))} for it in scene.choices],
        "guess": scene.guess,
        "hide": scene.hide,
        "beyond": _side_beyond(scene.settings(scene.asking), scene.settings(scene.revealing)),
    }


def for_browser(page: Page, scenes: Iterable[Scene] | None = None) -> list[dict[str, object]]:
    """Every scene's address, and the whole of those that are on this page. See presenting/types.d.ts."""

    def whole(scene: Scene) -> dict[str, object]:
        before, after = scene.settings(scene.asking), scene.settings(scene.revealing)
        return while_asking(scene) | {
            "settings": {"ask": before.to_browser(), "reveal": after.to_browser()},
            "answer": str(phrase(scene.answer)),
            "right": scene.right,
            "proof": scene.proof,
        }

    return [
        {"id": it.id, "title": it.title, "chapter": PAGES[it.page].title, "path": f"./{PAGES[it.page].path}"}
        | {"stage": it.stage, "queries": {"ask": it.asking, "reveal": it.revealing}}
        | (whole(it) if it.page == page.name else {})
        for it in (built_in() if scenes is None else scenes)
    ]
