"""Take a real title apart into slots: first the catalogue's fields that it holds, then the spans left over."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import lru_cache

from data_prep.corpora.public.rows import Row, key

LONGEST_FIELD = 6  # tokens
LONGEST_LEFTOVER, MOST_LEFTOVERS = 5, 3


@lru_cache(maxsize=1 << 16)
def plain(text: str) -> str:
    """Its letters and digits, without case or accents."""
    return "".join(one for one in unicodedata.normalize("NFD", key(text)) if not unicodedata.combining(one))


def same_letters(one: str, other: str) -> bool:
    return plain(one) == plain(other)


def same_but_for_number(one: str, other: str) -> bool:
    return re.sub("e?s$|e$", "", plain(one)) == re.sub("e?s$|e$", "", plain(other))


class Title:
    """Each of its tokens is claimed by at most one slot."""

    def __init__(self, text: str) -> None:
        self.tokens = text.split()
        self._free = [True] * len(self.tokens)
        self._slots: dict[str, list[str]] = defaultdict(list)

    def claim(self, slot: str, start: int, stop: int, value: str | None = None) -> None:
        """With no value, the slot has the title's own words."""
        self._free[start:stop] = [False] * (stop - start)
        self._slots[slot].append(value or " ".join(self.tokens[start:stop]))

    def find(
        self, slot: str, value: str, same: Callable[[str, str], bool] = same_letters, as_written: bool = False
    ) -> bool:
        """Claim the first free span that is the value, if there is one."""
        for start in range(len(self.tokens)):
            for stop in range(start + 1, min(start + LONGEST_FIELD, len(self.tokens)) + 1):
                span = self.tokens[start:stop]
                if all(self._free[start:stop]) and same(" ".join(span), value) and key(span[0]) and key(span[-1]):
                    self.claim(slot, start, stop, None if as_written else value)
                    return True
        return False

    def claim_forms(self, slot: str, base_forms: Mapping[str, str]) -> None:
        for index, token in enumerate(self.tokens):
            if self._free[index] and token.lower() in base_forms:
                self.claim(slot, index, index + 1, base_forms[token.lower()])

    def finish(self, prepositions: Mapping[str, str]) -> Row | None:
        """A leftover's slot is its preposition's, or `name`. None where they are too many or too long to be values.

        Slots and values are sorted, so that their order says nothing.
        """
        slot, span, leftovers = "name", list[str](), []
        for token, is_free in zip([*self.tokens, "-"], [*self._free, True], strict=True):
            if is_free and key(token) and token.lower() not in prepositions:
                span.append(token)
                continue
            if span:
                leftovers.append((slot, " ".join(span).strip(",")))
            span, slot = [], prepositions.get(token.lower(), "name") if is_free else "name"
        if len(leftovers) > MOST_LEFTOVERS or any(len(text.split()) > LONGEST_LEFTOVER for _, text in leftovers):
            return None
        for slot, text in leftovers:
            self._slots[slot].append(text)
        slots = {name: texts[0] if len(texts) == 1 else sorted(texts) for name, texts in sorted(self._slots.items())}
        return {"slots": slots, "title": " ".join(self.tokens)} if len(slots) > 1 else None
