"""As much of orjson as the app calls, on the standard library. orjson has no build for a browser, so there this
module is installed under its name."""

import json
import re
from collections.abc import Callable
from typing import Any

import numpy as np

OPT_SERIALIZE_NUMPY = OPT_PASSTHROUGH_DATACLASS = OPT_NON_STR_KEYS = 0  # always on
JSONDecodeError, loads = json.JSONDecodeError, json.loads

_TEXT_OR_NOT_FINITE = re.compile(r'("[^"\\]*(?:\\.[^"\\]*)*")|NaN|-?Infinity')


def dumps(value: Any, default: Callable[[Any], Any], option: int = 0) -> bytes:
    def plain(value: Any) -> Any:
        return value.tolist() if isinstance(value, np.ndarray | np.generic) else default(value)

    text = json.dumps(value, default=plain, separators=(",", ":"), ensure_ascii=False, check_circular=False)
    if "NaN" in text or "Infinity" in text:
        text = _TEXT_OR_NOT_FINITE.sub(lambda found: found[1] or "null", text)
    return text.encode()
