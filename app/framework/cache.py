"""Results that any visitor could ask for, kept as JSON."""

from collections.abc import Mapping
from typing import Any

from cachetools import LRUCache

from .operations import Operation, Output
from .wire import to_json

CACHE_BYTES = 32 << 20
Key = tuple[Operation[..., Any], bytes]


def key_of(operation: Operation[..., Any], values: Mapping[str, Any]) -> Key | None:
    """The same for equal requests, and None for one whose result is not to be shared."""
    if operation.per_session or not isinstance(operation, Output):
        return None
    numbers_alike = [repr(float(value)) if type(value) in (int, float) else value for value in values.values()]
    return operation, to_json(numbers_alike)


class Cache:
    def __init__(self) -> None:
        self._results: LRUCache[Key, bytes] = LRUCache(CACHE_BYTES, getsizeof=len)

    def get(self, key: Key | None) -> bytes | None:
        return None if key is None else self._results.get(key)

    def put(self, key: Key | None, result: bytes) -> None:
        if key is not None and len(result) < CACHE_BYTES // 8:
            self._results[key] = result
