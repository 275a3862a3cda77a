"""A cache for what is worked out once a word."""

from collections.abc import Callable, Hashable
from typing import TypeVar

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")

GENERATION = 1 << 14  # keys; there are a dozen memos, and each worker has its own


def memoized(compute: Callable[[Key], Value]) -> Callable[[Key], Value]:
    """`lru_cache` for one argument, where a hit is one look-up in a dict. A key that a generation skips is dropped."""
    older: dict[Key, Value] = {}

    class Memo(dict[Key, Value]):
        def __missing__(self, key: Key) -> Value:
            nonlocal older
            if len(self) >= GENERATION:
                older = self.copy()
                self.clear()
            value = self[key] = older[key] if key in older else compute(key)
            return value

    return Memo().__getitem__
