"""Bounded caches that two threads can share."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Cache(dict[Key, Value]):
    """Works a value out at its first lookup. A hit runs no Python, unlike a wrapped function."""

    def __init__(self, compute: Callable[[Key], Value], size: int = 1 << 17) -> None:
        self._compute = compute
        self._size = size

    def __missing__(self, key: Key) -> Value:
        if len(self) >= self._size:
            self.clear()
        value = self[key] = self._compute(key)
        return value


class BatchCache(Generic[Key, Value]):
    """Works out all the values that a lookup misses in one call, as the networks want them."""

    def __init__(
        self, compute: Callable[[list[Key]], Iterable[Value]], size: int = 1 << 15
    ) -> None:
        self._size = size
        self._compute = compute
        self._values: dict[Key, Value] = {}

    def __call__(self, keys: Sequence[Key]) -> list[Value]:
        values = self._values
        if missing := [key for key in dict.fromkeys(keys) if key not in values]:
            values.update(list(zip(missing, self._compute(missing), strict=True)))
            if len(values) > self._size:
                # The latest keys are likeliest to come again. Another thread may hold the old dict.
                self._values = {key: values[key] for key in keys[: self._size]}
        return list(map(values.__getitem__, keys))
