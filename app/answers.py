"""Running a page's tasks, and remembering the results that any visitor could ask for."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Lock
from typing import Any

import numpy as np
import orjson
from cachetools import LRUCache

from .page import Task

CACHE_BYTES = 32 << 20
SLOW_TASKS_AT_ONCE = 2

_cache: LRUCache[tuple[Task, bytes], bytes] = LRUCache(CACHE_BYTES, getsizeof=len)
_cache_lock = Lock()
_pools: dict[tuple[int, bool, bool], ThreadPoolExecutor] = {}


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray):  # orjson takes contiguous arrays only
        return value.tolist()
    raise TypeError(f"{type(value).__name__} cannot be sent to the browser")


def to_json(value: Any) -> bytes:
    return orjson.dumps(value, default=_plain, option=orjson.OPT_SERIALIZE_NUMPY)


def pool_for(task: Task) -> ThreadPoolExecutor:
    """Quick tasks never wait behind slow ones, nor the lesson's behind visitors' own data."""
    key = (os.getpid(), task.slow, task.private)  # threads do not survive the fork into workers
    if key not in _pools:
        _pools[key] = ThreadPoolExecutor(SLOW_TASKS_AT_ONCE if task.slow else 4)
    return _pools[key]


def _key(task: Task, values: dict[str, Any]) -> tuple[Task, bytes]:
    numbers_alike = [repr(float(value)) if type(value) in (int, float) else value for value in values.values()]
    return task, to_json(numbers_alike)


def remembered(task: Task, values: dict[str, Any]) -> bytes | None:
    with _cache_lock:
        return _cache.get(_key(task, values))


def answer(
    task: Task,
    values: dict[str, Any],
    *,
    remember: bool,
    desk: dict[str, Any] | None = None,
    progress: Callable[[float], None] = lambda fraction: None,
) -> bytes:
    """The task's result as JSON. What depends on a visitor's desk is never kept."""
    provided = {name: value for name, value in [("desk", desk), ("progress", progress)] if name in task.arguments}
    result = to_json(task.function(**values, **provided))
    if remember and not task.private and len(result) < CACHE_BYTES // 8:
        with _cache_lock:
            _cache[_key(task, values)] = result
    return result
