"""Caches that are bounded in bytes, and giving freed memory back to the system."""

import ctypes
import gc
import sys
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import wraps
from types import FunctionType, ModuleType
from typing import Any, Generic, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from .effort import MB

Value = TypeVar("Value")
Arguments = ParamSpec("Arguments")

_M_ARENA_MAX = -8  # from glibc's malloc.h
_libc = ctypes.CDLL(None) if sys.platform == "linux" else None


class ByteCache(Generic[Value]):
    """Drops what was used longest ago, to stay within `limit` bytes. Threads may share it."""

    def __init__(self, limit: int) -> None:
        self.limit, self.size = limit, 0
        self._entries: OrderedDict[Hashable, tuple[Value, int]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Value | None:
        with self._lock:
            if key not in self._entries:
                return None
            self._entries.move_to_end(key)
            return self._entries[key][0]

    def put(self, key: Hashable, value: Value, size: int) -> None:
        if size > self.limit:
            return
        with self._lock:
            if key in self._entries:
                self.size -= self._entries.pop(key)[1]
            self._entries[key] = value, size
            self.size += size
            while self.size > self.limit:
                _, (_, freed) = self._entries.popitem(last=False)
                self.size -= freed

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()
            self.size = 0


RESULTS: ByteCache[tuple[Any]] = ByteCache(100 * MB)  # of every `kept` function together


def weigh(value: object) -> int:
    """About how many bytes `value` holds now, with its items and attributes."""
    total, seen, waiting = 0, set(), [value]
    while waiting:
        part = waiting.pop()
        if id(part) in seen or isinstance(part, type | ModuleType | FunctionType):
            continue
        seen.add(id(part))
        total += sys.getsizeof(part)  # of an array, with its data unless it is a view
        if isinstance(part, dict):
            waiting += [*part, *part.values()]
        elif isinstance(part, list | tuple | set | frozenset):
            waiting += part
        elif hasattr(type(part), "__array_interface__"):
            waiting.append(getattr(part, "base", None))
        else:
            waiting += getattr(part, "__dict__", {}).values()
            waiting += (getattr(part, name, None) for name in getattr(part, "__slots__", ()))
    return total


def kept(
    size: Callable[[Any], int] = weigh,
) -> Callable[[Callable[Arguments, Value]], Callable[Arguments, Value]]:
    """`lru_cache` for large results. Threads that want the same one wait for the first.

    A result that will grow, as through `cached_property`, needs a `size` that says how far.
    """

    def decorate(function: Callable[Arguments, Value]) -> Callable[Arguments, Value]:
        making: WeakValueDictionary[Hashable, threading.Lock] = WeakValueDictionary()

        @wraps(function)
        def cached(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Value:
            key = (function, args, tuple(kwargs.items()))
            with making.setdefault(key, threading.Lock()):
                if not (found := RESULTS.get(key)):
                    found = (function(*args, **kwargs),)
                    RESULTS.put(key, found, size(found[0]) + weigh(key))
            result: Value = found[0]
            return result

        return cached

    return decorate


@contextmanager
def for_good() -> Iterator[None]:
    """For loading what lasts as long as the process. The collector never searches it for cycles.

    That saves a fifth of a start, and leaves a fork's shared pages shared.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def give_back() -> None:
    """glibc keeps freed memory until it is asked. Other allocators return it unasked."""
    if _libc and hasattr(_libc, "malloc_trim"):
        _libc.malloc_trim(0)


def share_one_heap() -> None:
    """Call before starting threads: `give_back` cannot shrink a heap of a thread's own."""
    if _libc and hasattr(_libc, "mallopt"):
        _libc.mallopt(_M_ARENA_MAX, 1)
