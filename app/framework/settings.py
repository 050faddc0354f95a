"""A page's settings are all that its link holds. Their param fields drive the link, the controls and the checks."""

import math
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any, ClassVar, Self
from unicodedata import normalize
from urllib.parse import parse_qsl

import param

from .errors import UserError
from .typed_numbers import read_number

NAME = r"^[a-z0-9_-]{1,40}$"
SWITCH_WORDS = {"1": True, "true": True, "on": True, "0": False, "false": False, "off": False}
SPELLED_OUT = {"lambda": "λ", "alpha": "α", "rho": "ρ", "sigma": "σ"}
LONGEST_OWN_KEY = 4  # longer keys that are like none of ours belong to mail and course systems


def _plain(text: str) -> str:
    word = normalize("NFKC", text).strip().lower()
    return SPELLED_OUT.get(word, word)


def _from_text(field: param.Parameter, text: str) -> Any:
    """A link's text as the field's type, also as people type it: Lasso, 0,5, −1 or ∞."""
    word = text.strip().lower()
    if isinstance(field, param.Boolean):
        return SWITCH_WORDS.get(word, text)
    if isinstance(field, param.Number):
        number = read_number(word, whole := isinstance(field, param.Integer))
        return int(number) if whole and number.is_integer() else number
    if isinstance(field, param.Selector):
        options = field.get_range()
        return {str(name).lower(): it for label, it in options.items() for name in (label, it)}.get(word, text)
    return text


def _bounds(field: param.Number) -> tuple[Any, Any]:
    assert field.bounds, f"{field.name} needs bounds"
    return field.bounds


def _expected(field: param.Parameter) -> str:
    if isinstance(field, param.Boolean):
        return "1 or 0"
    if isinstance(field, param.Number):
        low, high = (f"{bound:.12g}" for bound in _bounds(field))
        return f"a {'whole ' * isinstance(field, param.Integer)}number from {low} to {high}"
    if isinstance(field, param.Selector):
        return "one of " + ", ".join(map(str, field.get_range().values()))
    return "something that this page knows"


def _to_wire(value: Any) -> Any:
    return "inf" if value == math.inf else value  # JSON has no infinity


class Settings(param.Parameterized):
    """Each page subclasses this. Numbers need `bounds`; `softbounds` and `step` shape their sliders."""

    embed = param.String(None, regex=NAME, doc="Show only this figure or stage, for an iframe.")
    present = param.String(None, regex=NAME, doc="Present this stage.")
    scene = param.String(None, regex=NAME, doc="The prepared scene whose question shows while presenting.")

    unlinked: ClassVar[frozenset[str]] = frozenset()  # fields that stay out of links, such as a visitor's column names

    @classmethod
    def fields(cls) -> dict[str, param.Parameter]:
        return {name: field for name, field in cls.param.objects(instance=False).items() if name != "name"}

    @classmethod
    def describe(cls) -> dict[str, dict[str, Any]]:
        """What the browser needs to write links and to check typed values."""
        return {
            name: {
                "default": _to_wire(field.default),
                "bounds": [_to_wire(bound) for bound in _bounds(field)] if isinstance(field, param.Number) else None,
                "step": getattr(field, "step", None),
                "whole": isinstance(field, param.Integer),
                "linked": name not in cls.unlinked,
            }
            for name, field in cls.fields().items()
        }

    @classmethod
    def link_keys(cls) -> dict[str, str]:
        """The field for each key of a link: its name, its label on the screen, or the label's first or last word."""
        linked = {name: _plain(field.label or name) for name, field in cls.fields().items() if name not in cls.unlinked}
        meant: dict[str, set[str]] = {}
        for name, label in linked.items():
            for key in (label, label.split()[0], label.split()[-1]):
                meant.setdefault(key, set()).add(name)
        on_screen = {key: min(names) for key, names in meant.items() if len(names) == 1}
        symbols = {symbol: name for symbol, name in [("λ", "lam"), ("α", "l1")] if name in linked}
        return on_screen | symbols | {_plain(name): name for name in linked}

    @classmethod
    def field_for(cls, key: str) -> str | None:
        return cls.link_keys().get(_plain(key))

    @classmethod
    def from_link(cls, query: str) -> tuple[Self, list[str]]:
        """The settings that a query string asks for, and a note for each piece of it that could not be used."""
        settings, notes, given = cls(), [], set()
        keys = cls.link_keys()
        for key, text in parse_qsl(query, keep_blank_values=True):
            if name := keys.get(_plain(key)):
                try:
                    settings.assign(name, text)
                    given.add(name)
                except UserError as problem:
                    notes.append(f"The link’s {name}={text[:24]} was left out: {problem}")
            elif meant := get_close_matches(key.strip().lower()[:24], keys.values(), n=1):
                notes.append(f"The link’s “{key[:24]}” was left out. Did you mean “{meant[0]}”?")
            elif len(key) <= LONGEST_OWN_KEY:
                notes.append(f"The link’s “{key}” was left out: this page has no such setting.")
        return settings, notes + settings.reconcile(given)

    @classmethod
    def from_browser(cls, values: Mapping[str, Any]) -> Self:
        """The settings that a page sent. Anything out of place refuses them all."""
        settings = cls()
        for name, value in values.items():
            if name not in cls.fields():
                raise UserError("The request names a setting that this page does not have.")
            settings.assign(name, value)
        return settings

    def reconcile(self, given: set[str]) -> list[str]:
        """Settle fields of a link that depend on each other, and return any notes."""
        return []

    def to_browser(self) -> dict[str, Any]:
        return {name: _to_wire(getattr(self, name)) for name in self.fields()}

    def assign(self, name: str, value: Any) -> None:
        field = type(self).param[name]
        try:
            if isinstance(value, str):
                value = _from_text(field, value)
            if isinstance(field, param.Number) and (isinstance(value, bool) or value != value):
                raise ValueError("param takes True and NaN for numbers")
            setattr(self, name, value)
        except UserError:
            raise
        except (ValueError, TypeError):
            raise UserError(f"{name} must be {_expected(field)}.") from None
