"""Marshmallow's schemas and fields, with messages for the person who wrote the file."""

import math
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from typing import Any, ClassVar

import marshmallow
from marshmallow import ValidationError, fields

from .faults import Report, unknown

MISSING: dict[str, Any] = {"required": "it is missing.", "null": "it has no value."}
NOT_A_TABLE: dict[str, Any] = {"type": "it must be a table of keys and their values."}


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < math.inf


class Field(fields.Field[Any]):
    """A subclass gives `read`. A user error from it is the field's fault."""

    default_error_messages = MISSING

    def read(self, value: Any) -> Any:
        return value

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        try:
            return self.read(value)
        except ValueError as error:
            raise ValidationError(str(error)) from None


class Text(Field):
    """Numbers count as text, since an option may well be just 3."""

    def read(self, value: Any) -> Any:
        if isinstance(value, bool) or not isinstance(value, str | int | float):
            raise ValidationError("it must be text in quotes.")
        if not str(value).strip():
            raise ValidationError("it is empty.")
        return str(value).strip()


class Word(Text):
    """One of some words, in any letter case. `what` is what they are."""

    def __init__(self, what: str, words: Collection[str], **options: Any) -> None:
        super().__init__(**options)
        self.what, self.words = what, words

    def read(self, value: Any) -> Any:
        if (word := super().read(value).lower()) not in self.words:
            raise unknown(self.what, word, self.words)
        return word


class Real(Field):
    def read(self, value: Any) -> float:
        if not is_number(value):
            raise ValidationError("it must be a number, without quotes.")
        return float(value)


class Switch(Field):
    def read(self, value: Any) -> bool:
        if not isinstance(value, bool):
            raise ValidationError("it must be true or false, without quotes.")
        return value


class Several(fields.List[Any]):
    default_error_messages = MISSING | {"invalid": "it must be a list, in square brackets."}

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        return tuple(super()._deserialize(value, *args, **kwargs))


class Format(Real):
    """The version of a file's format, of which this release reads only the first."""

    def read(self, value: Any) -> float:
        if (version := super().read(value)) != 1:
            raise ValidationError(f"the file is in format {version:g}, and this release reads format 1. Upgrade it.")
        return version


class Schema(marshmallow.Schema):
    """Keys may be in any letter case. A misspelt one is a fault, but is read as meant so that no others follow."""

    what: ClassVar[str]  # "a task"
    error_messages = NOT_A_TABLE

    class Meta:
        unknown = marshmallow.EXCLUDE
        register = False

    def _keys(self) -> list[str]:
        return [field.data_key or name for name, field in self.load_fields.items()]

    @marshmallow.pre_load
    def _as_meant(self, table: Any, **_: Any) -> Any:
        if not isinstance(table, Mapping):
            return table
        table = {key.lower(): value for key, value in table.items()}
        strays = table.keys() - self._keys()
        return {meant: table[key] for key in strays for meant in get_close_matches(key, self._keys(), n=1)} | table

    @marshmallow.validates_schema(pass_original=True, skip_on_field_errors=False)
    def _refuse_strays(self, values: Any, table: Any, **_: Any) -> None:
        keys = self._keys()
        if isinstance(table, Mapping) and (strays := [key.lower() for key in table if key.lower() not in keys]):
            raise ValidationError({key: [str(unknown(f"a key of {self.what}", key, keys))] for key in strays})


def _report(messages: Any, report: Report) -> None:
    if isinstance(messages, Mapping):
        for key, inner in messages.items():
            _report(inner, report if key == "_schema" else report.at(key))
    else:
        for message in messages:
            report.error(message)


def load(schema: Schema, table: Any, report: Report) -> tuple[dict[str, Any], bool]:
    """The values that are valid, and whether all were."""
    try:
        return schema.load(table), True
    except ValidationError as error:
        _report(error.messages, report)
        return error.valid_data if isinstance(error.valid_data, dict) else {}, False
