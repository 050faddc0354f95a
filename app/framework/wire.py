"""Results as JSON, for the browser."""

from dataclasses import is_dataclass
from typing import Any

import numpy as np
import orjson

from .update import Update

_OPTIONS = orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_PASSTHROUGH_DATACLASS | orjson.OPT_NON_STR_KEYS


def _plain(value: Any) -> Any:
    if isinstance(value, Update):  # most of a frame's fields are empty
        return {name: content for name, content in vars(value).items() if content}
    if is_dataclass(value):
        return vars(value)
    if isinstance(value, np.ndarray):  # orjson takes contiguous arrays only
        return value.tolist()
    raise TypeError(f"{type(value).__name__} cannot be sent to the browser")


def to_json(value: Any) -> bytes:
    return orjson.dumps(value, default=_plain, option=_OPTIONS)
