"""What `Settings.from_link` makes of plainly written links, as a table, for the seconds before Python has started."""

from typing import Any
from urllib.parse import urlencode

import param

from ..framework.settings import Settings


def _changes(settings: type[Settings], name: str, text: object) -> dict[str, Any]:
    """What a link with this one field sets: the field, and any that follow from it."""
    defaults, read = settings().to_browser(), settings.from_link(urlencode({name: text}))[0].to_browser()
    return {key: value for key, value in read.items() if key == name or value != defaults[key]}


def _form(settings: type[Settings], name: str, field: param.Parameter) -> dict[str, Any]:
    if isinstance(field, param.Number):
        low, high = map(float, settings.describe()[name]["bounds"])
        return {"number": _changes(settings, name, max(low, min(1, high)))}
    if isinstance(field, param.Boolean | param.Selector):
        options = field.get_range().values() if isinstance(field, param.Selector) else (0, 1)
        return {"words": {str(option): _changes(settings, name, option) for option in options}}
    return {"pattern": str(field.regex).removeprefix("(?s)")} if isinstance(field, param.String) and field.regex else {}


def link_forms(settings: type[Settings]) -> dict[str, dict[str, Any]]:
    """By each key that a link can have. A key that is not the field's own name has no plain form."""
    fields, keys = settings.fields(), settings.link_keys()
    return {key: {} for key in keys} | {name: _form(settings, name, fields[name]) for name in keys.values()}
