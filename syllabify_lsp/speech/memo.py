"""Bounded caches that two threads can share."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")

MOST_ENTRIES = 1 << 17
MOST_BATCHED = 1 << 15  # these values are larger


class Memo(dict[Key, Value]):
    """Works a value out at its first lookup. A hit runs no Python, unlike a wrapped function."""

    def __init__(self, work_out: Callable[[Key], Value]) -> None:
        self._work_out = work_out

    def __missing__(self, key: Key) -> Value:
        if len(self) >= MOST_ENTRIES:
            self.clear()
        value = self[key] = self._work_out(key)
        return value


class BatchMemo(Generic[Key, Value]):
    """Works out all the values that a lookup misses in one call, as the networks want them."""

    def __init__(self, work_out: Callable[[list[Key]], Iterable[Value]]) -> None:
        self._work_out = work_out
        self._values: dict[Key, Value] = {}

    def __call__(self, keys: Sequence[Key]) -> list[Value]:
        values = self._values
        if missing := [key for key in dict.fromkeys(keys) if key not in values]:
            values.update(list(zip(missing, self._work_out(missing), strict=True)))
            if len(values) > MOST_BATCHED:
                self._values = {}  # not cleared, as another thread may be reading it
        return list(map(values.__getitem__, keys))
