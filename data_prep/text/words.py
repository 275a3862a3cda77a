"""A word, with all that can be told from the word alone. Each spelling is analysed once."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from data_prep.languages import lexicon, unaccented
from data_prep.languages.lexicon import Phrases, Role, key_of
from data_prep.memo import memoized
from data_prep.text.quantities import COUNT, SIZE, Quantity, read_quantity
from data_prep.text.tokenizer import MARKS, join_words

CACHED_WORDS = 1 << 14
LONGEST_NEGATED = 60  # characters; `no-no-no-…` is read one level deeper for each `no`
STEM = 5  # letters that `alcohol` and `alcoholic` share
NEGATIONS = (Role.NEGATION, Role.WIDE_NEGATION)
COMPATIBILITIES = (Role.COMPATIBILITY, Role.COMPATIBILITY_ALONE)

_DIGIT, _PIECE = re.compile(r"[\d½¼¾]"), re.compile(rf"(?:[^\W_]|[{MARKS}])+\+*")
_FRACTION = re.compile(r"\d/\d")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
# Figures with no unit that still name no model: 3x, 4K, 5G, 1080p, 60/40, f/2.8, 2nd, IP67.
_FIGURE = re.compile(
    r"[\d.]+x|[48]k|[2-5]g|[23]d|(?:480|720|1080|2160)[pi]|\d\d?-\d\d?|f?\d+\.[\d.-]+|\d+(?:st|nd|rd|th)"
    r"|ip[\dx]\d"
)
_PLURAL = re.compile(r"(?<=\w{3})(?:(?<=ch|sh|ss)es|(?<!s)s|(?<=au|eu)x)$")
_NEGATED = re.compile(rf"(?:{lexicon.any_of('negations')})-(\D+)|(\D{{4,}}?)-?(?:{lexicon.any_of('negation_endings')})")
_BINDING = frozenset(
    (
        "negation_endings",
        "qualifiers",
        "qualifier_endings",
        "size_labels",
        "size_regions",
        "shades_before",
        "shades_after",
    )
)
_NO_GROUPS: frozenset[str] = frozenset()


@dataclass(slots=True, eq=False)
class Word:
    """One word, or neighbours that count as one."""

    text: str
    key: str  # what all its spellings share
    sense: str  # what all words that say the same share: `1 kg` and `1000g`, `Alcohol Free` and `Non Alcoholic`
    says: frozenset[str] = frozenset()  # the senses of its pieces; a title that has them all has no need of it
    groups: frozenset[str] = _NO_GROUPS  # those of the lexicon that list it
    role: Role | None = None
    is_link: bool = False  # it needs a word after it. A negation that has its word does not.
    is_number: bool = False
    is_measure: bool = False  # a quantity, or a figure such as `1080p`
    is_code: bool = False  # has a digit and is no measure: `WH-1000XM4`, `574`
    is_model_number: bool = False  # a code that is long enough to name a model
    quantity: Quantity | None = None
    colour: str | None = None
    audience: str | None = None
    language: str | None = None
    frequencies: list[float] | None = None  # in each of `lexicon.CODES`
    phrases: Phrases | None = None  # those of the lexicon that start with it
    parts: tuple["Word", ...] = ()  # where the text has it as several words
    is_bound: bool = False  # a part alone would mean something else: `32 GB`, `ohne Akku`, `faux leather`
    denies: str | None = None  # the sense of what it says is absent
    qualifies: str | None = None  # the sense of what it says is only imitated
    is_cue: bool = False  # it may bind or govern a neighbour

    @property
    def pattern(self) -> str:
        """What stands for it in a phrase of the lexicon: any number fits `9 day warranty`."""
        if self.quantity and self.quantity.measures != "share":
            return f"{lexicon.ANY_NUMBER} {self.quantity.measures}"
        return lexicon.ANY_NUMBER if self.is_number else self.key


def analyse(text: str) -> Word:
    """`read_word` for a caller with a cache of its own."""
    key = text.lower() if text.isalnum() else key_of(text)
    word = Word(text, key, key, groups=lexicon.GROUPS.get(key, _NO_GROUPS), phrases=lexicon.PHRASES.get(key))
    if key.isalpha() or not _DIGIT.search(key):
        _read_letters(word)
    else:
        _read_digits(word)
    word.says = word.says or frozenset((word.sense,))
    return word


read_word = memoized(analyse)


def _read_letters(word: Word) -> None:
    small = word.text.lower()
    pieces = [unaccented(small)] if small.isalpha() else _PIECE.findall(unaccented(small))
    word.sense = _PLURAL.sub("", "".join(pieces)) or word.key
    word.role = lexicon.role_of(small)
    word.is_link = word.role is not None
    word.colour, word.audience = lexicon.COLOURS.get(word.key), lexicon.AUDIENCES.get(word.key)
    word.frequencies = lexicon.frequencies(max(pieces, key=len, default=""))
    word.language = lexicon.language_of(word.key, word.frequencies)
    word.is_cue = word.role not in (None, Role.LINK, Role.CONJUNCTION) or not _BINDING.isdisjoint(word.groups)
    if len(small) <= LONGEST_NEGATED and (negated := _NEGATED.fullmatch(small)):
        _deny(word, read_word(negated[1] or negated[2]))
    elif len(pieces) > 1:
        word.says = frozenset(_PLURAL.sub("", piece) for piece in pieces if piece != "s")
        if not word.groups and all(lexicon.GROUPS.get(piece, _NO_GROUPS) & lexicon.NOISE for piece in pieces):
            word.groups = lexicon.NOISE  # `NEU&OVP`


def _read_digits(word: Word) -> None:
    key = word.key
    if key.isdecimal() and word.text.isdecimal():
        word.is_number = word.is_code = True
    elif quantity := read_quantity(word.text):
        _measure(word, quantity)
        if word.text[0] == "-" or _FRACTION.search(word.text):  # no spelling of `2.50` or `1-2`, as their keys would be
            word.key = word.text.lower().replace(" ", "-")
    else:
        word.is_number = bool(_NUMBER.fullmatch(key))
        word.is_measure = bool(_FIGURE.fullmatch(key))
        word.is_code = not word.is_measure
        if word.is_code and not (key.isalnum() or word.is_number):
            word.sense = "".join(_PIECE.findall(key))
        if word.is_code and not word.text.isalnum():
            word.says = frozenset(
                (word.sense, *[piece for piece in _PIECE.findall(word.text.lower()) if len(piece) > 3])
            )
    word.phrases = word.phrases or lexicon.PHRASES.get(word.pattern)
    word.is_model_number = word.is_code and len(key) >= 3 - key[0].isalpha()


def _measure(word: Word, quantity: Quantity) -> None:
    word.quantity, word.is_measure, word.is_bound = quantity, True, True
    word.is_code = word.is_model_number = False
    word.sense = f"{quantity.measures} {quantity.amounts}"
    if len(quantity.amounts) > 1:
        word.says = frozenset((word.sense, *[f"{quantity.measures} {(amount,)}" for amount in quantity.amounts]))
    if quantity.times > 1:
        word.says = frozenset((word.sense, f"{COUNT} {(float(quantity.times),)}"))
        word.sense += f" x{quantity.times}"


def _deny(word: Word, denied: Word) -> None:
    word.denies, word.sense = denied.sense, f"no {denied.sense[:STEM]}"
    word.says, word.is_bound, word.is_link = frozenset((word.sense,)), True, False


def _joined(parts: tuple[Word, ...]) -> Word:
    word = analyse(join_words([part.text for part in parts]))
    word.parts = parts
    word.says = word.says if word.quantity else frozenset().union(*(part.says for part in parts))
    word.language = next((part.language for part in parts if part.language), None)
    if not word.is_code:
        word.colour = next((part.colour for part in parts if part.colour), None)
    return word


@lru_cache(maxsize=CACHED_WORDS)
def join(*parts: Word) -> Word:
    """Neighbours as one word: `MS 880`, `dark blue`."""
    return _joined(parts)


@lru_cache(maxsize=CACHED_WORDS)
def bind(*parts: Word, groups: frozenset[str] = _NO_GROUPS) -> Word:
    """Neighbours that are only ever written together, such as a phrase that these groups of the lexicon list."""
    word = _joined(parts)
    word.is_bound, word.phrases = True, None
    word.groups |= groups
    word.is_cue = word.is_cue or not _BINDING.isdisjoint(groups)
    if "names" in groups:  # there they are no colour, link or sign of a language: `Black & Decker`
        word.colour = word.language = None
    return word


@lru_cache(maxsize=CACHED_WORDS)
def bind_denial(*parts: Word, denied: Word, role: Role | None = None) -> Word:
    word = replace(bind(*parts), role=role, is_cue=True, is_code=False, is_model_number=False, is_measure=False)
    word.colour = word.quantity = None
    _deny(word, denied)
    return word


@lru_cache(maxsize=CACHED_WORDS)
def bind_qualified(*parts: Word, qualified: Word) -> Word:
    """`Gold Plated` and `Gold Tone` have one sense."""
    word = replace(bind(*parts), qualifies=qualified.sense, sense=f"like {qualified.sense}")
    word.says = qualified.says | {word.sense}
    return word


@lru_cache(maxsize=CACHED_WORDS)
def bind_size(*parts: Word) -> Word:
    """`Gr. 42` says `42`. A size in letters has no amount."""
    word, size = replace(bind(*parts)), parts[-1]
    _measure(word, Quantity(SIZE, (float(size.key),) if size.is_number else ()))
    word.sense, word.says = f"{SIZE} {size.sense}", size.says
    return word
