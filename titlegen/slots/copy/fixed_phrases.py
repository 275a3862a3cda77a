"""Words that nearly all of a language's titles have, and no slot explains: `online kaufen | Musterladen`.

They are taken out of the titles that the network learns from, and put back into those that it writes.
"""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from data_prep.languages import lexicon
from data_prep.records import Record
from data_prep.text.tokenizer import IN_WORD, tokenize
from titlegen.slots.copy.alignment import value_spans
from titlegen.slots.copy.connectors import SPACE, Piece
from titlegen.slots.page import Attribute
from titlegen.slots.senses import word_stems

SAMPLE = 500  # titles of a language
FEWEST_TITLES = 8
LEAST_SHARE = 0.75
NEARLY_ALL = 0.9
LONGEST_PHRASE = 24  # tokens

_FIXED = Attribute("fixed", "", "")
_GOVERNED_ROLES = ("for", "with", "without", "material")
_SEPARATOR = re.compile(r"[\s,;:.|·•/–—-]*")
_VALUES_OWN = {*lexicon.CONNECTORS, *lexicon.ADDED_NEGATIONS, *lexicon.entries("size_labels"), "(", "[", "'", "’"}


class FixedPhrase(NamedTuple):
    text: str  # with the space or the marks before it
    opens: bool  # it stands first
    followers: Sequence[str]  # else before the first value with one of these roles, or last

    @property
    def words(self) -> str:
        return self.text[len(self.separator) :]

    @property
    def separator(self) -> str:
        found = _SEPARATOR.match(self.text)
        return found[0] if found else ""


class Gap(NamedTuple):
    """Text between a title's values."""

    text: str
    before: tuple[str, ...]  # the roles of the values on either side
    after: tuple[str, ...]


def sample_by_language(records: Iterable[Record]) -> list[Record]:
    samples: dict[str | None, list[Record]] = defaultdict(list)
    counts: Counter[str | None] = Counter()
    chance = random.Random(0)
    for record in records:
        sample = samples[record.lang]
        counts[record.lang] += 1
        if len(sample) < SAMPLE:
            sample.append(record)
        elif (place := chance.randrange(counts[record.lang])) < SAMPLE:
            sample[place] = record
    return [record for sample in samples.values() for record in sample]


def gaps_of(title: str, bases: Mapping[Attribute, Mapping[str, str]], has_grammar: bool) -> list[Gap]:
    """What no value explains, without the words that belong to the values beside it: `aus`, `Größe`, `cm`."""
    spans = value_spans(title, bases)
    said = [attribute for attribute, _ in spans]
    roles = tuple(attribute.role for attribute in said)
    unsaid = {stem for item in bases if item not in said for stem in word_stems(item.text)} - _VALUES_OWN
    starts, ends = [0, *(end for _, (_, end) in spans)], [*(start for _, (start, _) in spans), len(title)]
    gaps = []
    for place, (start, end) in enumerate(zip(starts, ends, strict=True)):
        tokens = tokenize(SPACE * (not place) + title[start:end].rstrip())
        if place and tokens and title[start - 1].isdecimal() and tokens[0].strip().lower() in lexicon.UNITS:
            del tokens[0]
        while place and tokens and tokens[0] in ")]":
            del tokens[0]
        if place < len(said) and said[place].role in _GOVERNED_ROLES:
            del tokens[len(tokens) - _governing_length(tokens, has_grammar) :]
        while place < len(said) and tokens and _introduces(tokens, said[place]):
            del tokens[-1]
        text = "".join(token if unsaid.isdisjoint(word_stems(token)) else "\n" for token in tokens)
        gaps += [Gap(part, roles[:place], roles[place:]) for part in text.split("\n") if part.strip()]
    return gaps


def _governing_length(tokens: Sequence[str], has_grammar: bool) -> int:
    """How many of the last tokens say `for` or the like: `passend für`. In an unknown language, any word may."""
    lengths = range(min(len(tokens), 3), 0, -1)
    return next((count for count in lengths if lexicon.role_of("".join(tokens[-count:]).strip())), int(not has_grammar))


def _introduces(tokens: Sequence[str], attribute: Attribute) -> bool:
    """Whether the last of them does, or is the mark after one that does: `Gr.`, `Farbe:`."""
    word = tokens[-2 if tokens[-1] in ".:" and len(tokens) > 1 else -1].strip().lower().rstrip("'’")
    return word in _VALUES_OWN or word in attribute.slot.lower().split(" ")


def find_phrases(titles: Sequence[Sequence[Gap]]) -> list[FixedPhrase]:
    """From each title's gaps, in the order in which titles have them."""
    counts = Counter(run for gaps in titles for run in {run for gap in gaps for run in _runs(gap.text)})
    most = max(counts.values(), default=0)
    if most < max(FEWEST_TITLES, LEAST_SHARE * len(titles)):
        return []
    text = max(sorted(run for run, count in counts.items() if count >= NEARLY_ALL * most), key=len)
    holders = [gap for gaps in titles for gap in gaps if text in gap.text]
    leads = Counter(role for gap in holders for role in gap.after)
    leads.subtract(role for gap in holders for role in gap.before)
    opens = sum(not gap.before for gap in holders) >= NEARLY_ALL * len(holders)
    phrase = FixedPhrase(text, opens, sorted(role for role, lead in leads.items() if lead > 0))
    rest = [[gap._replace(text=part) for gap in gaps for part in gap.text.split(text)] for gaps in titles]
    example = "\n".join(gap.text for gap in next(gaps for gaps in titles if holders[0] in gaps))
    return sorted([phrase, *find_phrases(rest)], key=lambda found: example.find(found.text))


def _runs(text: str) -> Iterator[str]:
    """Neighbouring tokens, of which one is a word that a title may not add by itself."""
    tokens = tokenize(text)
    is_content = [any(map(str.isalpha, token)) and token.strip().lower() not in _VALUES_OWN for token in tokens]
    for start in range(len(tokens)):
        for end in range(start + 1, min(start + LONGEST_PHRASE, len(tokens)) + 1):
            if any(is_content[start:end]):
                yield "".join(tokens[start:end])


def without_phrases(title: str, phrases: Sequence[FixedPhrase]) -> str:
    for phrase in phrases:
        title = re.sub(rf"{re.escape(phrase.text)}(?!{IN_WORD})", "", SPACE + title, count=1).strip()
    return title


def with_phrases(pieces: Sequence[Piece], phrases: Sequence[FixedPhrase]) -> list[Piece]:
    pieces = list(pieces)
    for phrase in phrases:
        values = [place for place, piece in enumerate(pieces) if piece.attribute is not _FIXED]
        followers = (place for place in values if phrase.opens or pieces[place].attribute.role in phrase.followers)
        place = next(followers, len(pieces))
        words = phrase.words if place < len(pieces) or not phrase.followers else _without_last_link(phrase.words)
        # The `)` closes a value's bracket, if one is open.
        pieces.insert(place, Piece(_FIXED, f"){phrase.separator or SPACE}", words))
    return pieces


def _without_last_link(words: str) -> str:
    """`kaufen bei` and `kaufen |` need a value after them."""
    start, _, last = words.rpartition(SPACE)
    return (start if start and lexicon.role_of(last) else words).rstrip(" ,;:|·•/–—-")
