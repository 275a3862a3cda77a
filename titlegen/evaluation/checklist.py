"""What keeps a title from being published, judged by its record's reference and checklist (`needs` and `never`).

Build `Checklist(record)` once, then ask it for the `faults` of any number of titles.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

from data_prep.languages.lexicon import ADDED_NEGATIONS, CONNECTORS
from data_prep.records import Record
from data_prep.text.grounding import atoms, ground
from titlegen.evaluation.sentence_bleu import scoring_words

FAULTS = ("incomplete", "noisy", "rambling", "broken", "misspelled", "invented")

PLURAL_ENDINGS = ("s", "es", "n", "e")
SHORTEST_WORD = 4  # letters; anything shorter takes no ending, and may be repeated
SHORT_ENOUGH = 80  # characters
LONGEST_RATIO = 1.4  # to the reference's length
# A title may well end in `Size S`, `5 l`, `24 in` or `No`.
LINKS = (CONNECTORS | ADDED_NEGATIONS) - {"s", "d", "l", "in", "no"}
UNITS_OF_ANY_CASE = {"oz", "fl", "ct", "cu", "ft", "lb", "in", "qt"}  # `12 Oz` is usual, where `100 G` is wrong

_LOOSE_MARK = re.compile(r"""^[^\w("'#.]|[-–,;:/&|(]\s*$""")
_LETTERS = re.compile(r"(\d ?)?([^\W\d_]+)")  # with the digit before them, if they may be its unit


class Checklist:
    """For a record with a reference. Where it has several, the first is the measure of length and spelling."""

    def __init__(self, record: Record) -> None:
        self._reference = reference = record.references[0]
        self._grounding = ground(record)
        self._words = scoring_words(reference)
        self._counts = Counter(self._words)
        self._longest = max(SHORT_ENOUGH, LONGEST_RATIO * len(reference))
        self._needs = [{form for text in need.split("|") for form in _forms(text)} for need in record.needs]
        said = _Phrases(_plain_atoms(reference))
        self._never = [phrase for phrase in map(_joined, record.never) if phrase not in said]
        self._neighbours = {pair for text in (reference, *record.texts) for pair in pairwise(_plain_atoms(text))}
        self._capitals = Capitals(reference, record.texts)

    def faults(self, title: str) -> list[str]:
        """Those of `FAULTS` that the title has. With none, it can be published."""
        parts, words = _plain_atoms(title), scoring_words(title)
        said = _Phrases(parts)
        found = (
            not all(any(form in said for form in forms) for forms in self._needs),
            any(phrase in said for phrase in self._never),
            len(title) > self._longest or self._repeats(words),
            self._dangles(title, words) or self._strands_number(parts),
            title == title.lower() != self._reference or self._capitals.are_wrong(title),
            not self._grounding.supports(title),
        )
        return [fault for fault, is_found in zip(FAULTS, found, strict=True) if is_found]

    def _repeats(self, words: Sequence[str]) -> bool:
        counts = Counter(word for word in words if len(word) >= SHORTEST_WORD)
        return any(count > max(1, self._counts[word]) for word, count in counts.items())

    def _dangles(self, title: str, words: Sequence[str]) -> bool:
        ends_in_link = not LINKS.isdisjoint(words[-1:]) and words[-1:] != self._words[-1:]
        return ends_in_link or bool(_LOOSE_MARK.search(title)) or title.count("(") != title.count(")")

    def _strands_number(self, parts: Sequence[str]) -> bool:
        """Whether a number has lost both of the neighbours that gave it its meaning."""
        return any(
            self._neighbours.isdisjoint(pairwise(parts[max(0, place - 1) : place + 2]))
            for place, part in enumerate(parts)
            if part[0].isdecimal()
        )


class _Phrases:
    """Holds every run of a text's atoms, joined, so that spaces and hyphens don't count."""

    def __init__(self, parts: Sequence[str]) -> None:
        self._text = "".join(parts)
        self._bounds = set(accumulate(map(len, parts), initial=0))

    def __contains__(self, phrase: str) -> bool:
        start = self._text.find(phrase) if phrase else -1
        while start >= 0 and not (start in self._bounds and start + len(phrase) in self._bounds):
            start = self._text.find(phrase, start + 1)
        return start >= 0


class Capitals:
    """A word of the reference may differ from it in its first letter, or be written as most careful sellers do."""

    def __init__(self, reference: str, listings: Iterable[str]) -> None:
        self._right: dict[str, set[str]] = defaultdict(set)
        for _, run in _LETTERS.findall(reference):
            self._right[run.casefold()].add(run)
        careful = [text for text in listings if text not in (text.upper(), text.lower())]
        self._sellers = Counter(run for text in careful for run in {run for _, run in _LETTERS.findall(text)})

    def are_wrong(self, title: str) -> bool:
        return not all(self._is_right(run, bool(digit)) for digit, run in _LETTERS.findall(title))

    def _is_right(self, run: str, follows_number: bool) -> bool:
        forms = self._right.get(run.casefold())
        if not forms or run in forms:
            return True
        is_unit = follows_number and len(run) <= 2 and run.lower() not in UNITS_OF_ANY_CASE
        if not is_unit and any(run[1:] == form[1:] for form in forms):
            return True
        is_shouted = run.isupper() and len(run) > SHORTEST_WORD
        return not is_shouted and self._sellers[run] >= max(1, *(self._sellers[form] for form in forms))


def _forms(fact: str) -> set[str]:
    """A fact in the singular and in the plural."""
    text = _joined(fact)
    endings = PLURAL_ENDINGS if len(text) >= SHORTEST_WORD and text[-1].isalpha() else ()
    return {text, *(text + ending for ending in endings), *(text.removesuffix(ending) for ending in endings)}


def _joined(phrase: str) -> str:
    return "".join(_plain_atoms(phrase))


def _plain_atoms(text: str) -> tuple[str, ...]:
    return atoms(text if text.isascii() else "".join(map(_without_accents, text)))


@lru_cache(maxsize=4096)
def _without_accents(character: str) -> str:
    return "".join(part for part in unicodedata.normalize("NFD", character) if not unicodedata.combining(part))
