"""A listing's word, with all that can be told from the word alone. Each spelling is analysed once."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from data_prep.memo import memoized
from data_prep.text.tokenizer import join_words
from titlegen.listings import lexicon
from titlegen.listings.lexicon import Phrase, Phrases, Role, key_of

CACHED_WORDS = 1 << 14

_DIGIT, _PARTING = re.compile(r"\d"), re.compile("[-&]")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_QUANTITY = r"(?:\d+(?:\.\d+)?[-x])?(?P<amount>\d+(?:\.\d+)?)(?P<unit>\D+)"
# Figures with no unit that still name no model: 3x, 4K, 5G, 1080p, 60/40, 10x15, f/2.8, 2nd.
_FIGURE = (
    r"[\d.]+x|[48]k|[2-5]g|[23]d|(?:480|720|1080|2160)[pi]|\d\d?-\d\d?|[\d.]+(?:x[\d.]+)+|f?\d+\.[\d.-]+"
    r"|\d+(?:st|nd|rd|th)"
)
_MEASURE = re.compile(rf"{_FIGURE}|{_QUANTITY}")
_MODEL_NUMBER = re.compile(r"\d{3}[1-9][a-z]")  # `2126G` weighs nothing
_AFTER_NUMBER = lexicon.PHRASE_TREE[lexicon.ANY_NUMBER]
_CUES = lexicon.SIZE_LABELS.union(lexicon.NEGATION_ENDINGS, lexicon.SHADES_BEFORE, lexicon.SHADES_AFTER, lexicon.UNITS)
_INERT_ROLES = (None, Role.LINK, Role.CONJUNCTION)
_NEGATED = re.compile(rf"(?:non|no)-.+|.+-(?:{'|'.join(lexicon.NEGATION_ENDINGS)})")


@dataclass(slots=True, eq=False)
class Word:
    text: str
    key: str
    role: Role | None = None
    is_number: bool = False
    is_measure: bool = False  # a quantity, or a figure such as `1080p`
    is_code: bool = False  # has a digit and is no measure: `WH-1000XM4`, `574`
    is_model_number: bool = False  # a code that is long enough to name a model
    quantity: tuple[str, float | str] | None = None  # what it measures, and how much
    colour: str | None = None
    language: str | None = None
    phrases: Phrases | None = None  # those of the lexicon that start with it
    parts: tuple["Word", ...] = ()  # where the listing writes it as several words
    is_bound: bool = False  # a part alone would mean something else: `32 GB`, `ohne Akku`, `sugar-free`
    denies: str | None = None  # the key of what it says is absent
    is_cue: bool = False  # it may bind or govern a neighbour

    @property
    def is_link(self) -> bool:
        """Whether it needs a word after it. A negation that has its word does not."""
        return self.role is not None and not self.denies

    @property
    def names_variant(self) -> bool:
        return bool(self.colour or (self.quantity and self.quantity[0] in lexicon.VARIANT_QUANTITIES))


def analyse(text: str) -> Word:
    """`read_word` for a caller with a cache of its own."""
    key = text.lower() if text.isalnum() else key_of(text)
    word = Word(text, key)
    word.phrases = lexicon.PHRASE_TREE.get(key)
    if key.isalpha() or not _DIGIT.search(key):
        small = text.lower()
        word.role = lexicon.role_of(text)
        word.colour = lexicon.COLOURS.get(key)
        word.language = lexicon.language_of(key)
        if not word.phrases and lexicon.NOISE_WORDS.issuperset(_PARTING.split(small)):
            word.phrases = Phrases(Phrase.NOISE)  # `NEU&OVP`
        word.is_bound = bool(_NEGATED.fullmatch(small))
        word.is_cue = key in _CUES or word.role not in _INERT_ROLES
        return word
    is_integer, word.is_cue = key.isdecimal(), key in _CUES
    if is_integer or ("." in key and _NUMBER.fullmatch(key)):
        word.is_number, word.phrases = True, _AFTER_NUMBER
    match = None if is_integer or (key[0].isalpha() and key[0] != "f") else _MEASURE.fullmatch(key)
    if not match:
        word.is_code = True
    elif not (unit := match["unit"]):
        word.is_measure = True
    elif unit in lexicon.UNITS and not _MODEL_NUMBER.fullmatch(key):
        measured, size = lexicon.UNITS[unit]
        word.quantity, word.is_measure, word.is_bound = (measured, float(match["amount"]) * size), True, True
    else:
        word.is_code = True
    word.is_model_number = word.is_code and len(key) >= 3 - key[0].isalpha()
    return word


read_word = memoized(analyse)


def _joined(parts: tuple[Word, ...]) -> Word:
    word = analyse(join_words([part.text for part in parts]))
    word.parts = parts
    if not word.is_code and (coloured := next((part for part in parts if part.colour), None)):
        word.colour, word.language = coloured.colour, coloured.language
    return word


@lru_cache(maxsize=CACHED_WORDS)
def join(*parts: Word) -> Word:
    """Neighbours as one word: `MS 880`."""
    return _joined(parts)


@lru_cache(maxsize=CACHED_WORDS)
def bind(*parts: Word, role: Role | None = None, denies: str | None = None) -> Word:
    """Neighbours that are only ever written together."""
    word = _joined(parts)
    word.is_bound, word.role, word.denies = True, role, denies
    if role or denies:
        word.is_code = word.is_model_number = word.is_measure = False
        word.is_cue = True
        word.language = next((part.language for part in parts if part.language), None)
    return word


@lru_cache(maxsize=CACHED_WORDS)
def bind_name(*parts: Word) -> Word:
    """A name's words, which are there no colour, link or sign of a language: `Black & Decker`."""
    return replace(bind(*parts), colour=None, language=None, phrases=None)


@lru_cache(maxsize=CACHED_WORDS)
def bind_size(*parts: Word) -> Word:
    size = ("size", parts[-1].key)
    return replace(bind(*parts), quantity=size, is_measure=True, is_code=False, is_model_number=False)
