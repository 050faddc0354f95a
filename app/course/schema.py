"""What course.toml holds."""

import re
from typing import Any

from marshmallow import fields

from shrinkage_core import NOTATIONS

from ..authoring.faults import unknown
from ..authoring.schemas import Field, Format, Schema, Several, Text, Word
from ..framework.errors import UserError
from ..framework.notation import TEXTBOOKS, Textbook
from ..quiz import PAGES
from ..tables import SEPARATOR_NAMES


def link_name(name: str) -> str:
    """A table's or a set's name as links have it: “House prices” is house-prices."""
    return re.sub(r"[^\w-]+", "-", name.lower()).strip("-")


def page_name(word: str) -> str:
    """A page goes by its name, its path or its title."""
    names = {page.title.lower(): name for name, page in PAGES.items()} | {"": "main"} | {it: it for it in PAGES}
    if (key := word.lower().strip("/")) not in names:
        raise unknown("a chapter", word, PAGES)
    return names[key]


class PageName(Text):
    def read(self, value: Any) -> str:
        return page_name(super().read(value))


class NotationName(Text):
    """One of TEXTBOOKS, or one of the core's notations that a textbook uses."""

    def read(self, value: Any) -> Textbook | None:
        if (word := super().read(value).lower()) == "ours":
            return None
        word = {"isl": "islr", "islp": "islr", "scikit-learn": "sklearn", "half_rss": "esl"}.get(word, word)
        if (word := word.partition("_")[0] if word in NOTATIONS else word) not in TEXTBOOKS:
            raise unknown("a notation", word, ["ours", *TEXTBOOKS])
        return TEXTBOOKS[word]


class Named(Field):
    def read(self, value: Any) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise UserError(f"give each its own header with its name, in single brackets: [{self.name}.NAME].")
        return value


class Words(Several):
    """A list of texts. A single one needs no brackets."""

    def __init__(self, inner: fields.Field[Any] | None = None, **options: Any) -> None:
        super().__init__(inner or Text(), **options)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        return super()._deserialize(value if isinstance(value, list | dict) else [value], *args, **kwargs)


class RowNumber(Field):
    def read(self, value: Any) -> int:
        if type(value) is not int or value < 0:
            raise UserError("it must be a row’s number, from 1, or 0 for no header.")
        return value


class Separator(Field):
    def read(self, value: Any) -> str:
        if value in SEPARATOR_NAMES.values():
            return value
        return SEPARATOR_NAMES[Word("a separator", SEPARATOR_NAMES).read(value)]


class DecimalMark(Text):
    def read(self, value: Any) -> str:
        marks = {".": ".", ",": ",", "point": ".", "comma": ","}
        return marks[Word("a decimal mark", marks).read(value)]


class CourseSchema(Schema):
    what = "course.toml"

    format = Format()
    title = Text()
    chapters = Words(PageName())
    notation = NotationName()
    textbook = Text()
    data = Named()
    sets = Named()


class TableSchema(Schema):
    what = "a table"

    title = Text()
    credit = Text()

    response = Text()
    inputs = Words()
    left_out = Words(data_key="exclude", attribute="exclude")  # a schema has an `exclude` of its own
    categorical = Words()
    weights = Text()
    groups = Text()
    gaps = Word("a way to treat gaps", ["drop", "fill"])
    baseline = Word("a baseline", ["first"])

    sheet = Text()
    header_row = RowNumber()
    decimal = DecimalMark()
    separator = Separator()
    missing = Words()
    encoding = Text()


class SetSchema(Schema):
    what = "a set"

    title = Text()
    questions = Words(required=True)
