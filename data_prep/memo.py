"""A cache for what is worked out once a word."""

from collections.abc import Callable, Hashable
from typing import TypeVar

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")

MOST_KEPT = 1 << 15  # there are a dozen memos, and each worker has its own


def memoized(compute: Callable[[Key], Value]) -> Callable[[Key], Value]:
    """`lru_cache` for one argument, where a hit is one look-up in a dict. When it is full, it starts afresh."""

    class Memo(dict[Key, Value]):
        def __missing__(self, key: Key) -> Value:
            if len(self) >= MOST_KEPT:
                self.clear()
            value = self[key] = compute(key)
            return value

    return Memo().__getitem__
