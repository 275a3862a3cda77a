"""What a slot's name or value means for its neighbours in a title, by the lexicon and the analysis of words."""

import re
from functools import lru_cache

from data_prep.languages import lexicon
from data_prep.languages.lexicon import Role, key_of
from data_prep.text import tokenizer
from data_prep.text.meaning import read_line
from data_prep.text.words import COMPATIBILITIES, NEGATIONS, Word

LABEL_MARK = ": "  # between a slot's name and its value

_STEM = re.compile(rf"({tokenizer.PIECE.pattern}\+*)(?:['’]s\b)?")
_cached = lru_cache(maxsize=1 << 14)


_ENDINGS, _EXCLUSIONS = tuple(lexicon.keys("negation_endings")), lexicon.keys("exclusions")
_QUESTION_STARTS, _QUESTION_ENDS = lexicon.keys("question_starts"), lexicon.keys("question_ends")
_STATEMENTS, _LETTERED = lexicon.keys("statements"), lexicon.keys("lettered")


@lru_cache(maxsize=1 << 16)
def word_stems(text: str) -> tuple[str, ...]:
    """Its words' pieces, blind to case, plurals and possessives."""
    pieces = _STEM.findall(text.lower())
    return tuple([one[:-1] if one[-1] == "s" and len(one) > 3 and one not in lexicon.ROLES else one for one in pieces])


_CUES = {
    stem
    for entry in lexicon.entries(
        *("negations", "wide_negations", "negation_endings", "exclusions"),
        *("compatibility", "compatibility_alone", "qualifiers", "qualifier_endings"),
    )
    for stem in word_stems(entry)
}


@_cached
def _words(text: str) -> list[Word]:
    """None of a text that has no sign of a negation, a qualifier or a `for`: most are spared the analysis."""
    has_cue = any(stem in _CUES or stem.endswith(_ENDINGS) for stem in word_stems(text))
    return read_line(text).words if has_cue else []


def _is_denial(word: Word) -> bool:
    return bool(word.denies) or word.role in NEGATIONS or word.key in _EXCLUSIONS or word.key.endswith(_ENDINGS)


def denies(text: str) -> bool:
    """Whether a `without` before it would be a second negation: `No Sugar`, `zuckerfrei`."""
    return any(map(_is_denial, _words(text)))


@_cached
def denies_onward(text: str) -> bool:
    """Whether its negation could be taken to govern what comes next: `without Gluten`, but not `Gluten Free`."""
    words = _words(text)
    closes = bool(words) and words[-1].key.endswith(_ENDINGS) and LABEL_MARK not in text
    return any(map(_is_denial, words[: len(words) - closes]))


@_cached
def governs(text: str) -> bool:
    """Whether it doesn't say what its other words say: `Sugar Free`, `Case for Apple`."""
    return any(_is_denial(word) or word.role in COMPATIBILITIES for word in _words(text))


def is_bare_denial(text: str) -> bool:
    """Whether it denies whatever stands before it: `Free`, `Not included`."""
    return key_of(text) in _ENDINGS


def qualifies(text: str) -> bool:
    return any(word.qualifies for word in _words(text))


def opening_role(text: str) -> Role | None:
    """The role of its first word or phrase, such as `Compatible with`."""
    return next((word.role for word in _words(text)), None)


def falls_under(before: str, text: str) -> bool:
    """Whether, after a comma, the text would seem to be one more thing that is denied: `without Gluten, Nuts`."""
    return denies_onward(before) and not (text[:1].isdecimal() or denies(text))


def has_quantities_of(holder: str, text: str) -> bool:
    """`1/2 inch` has the words of `2 inch`, and `-10°C` those of `10°C`, but neither has its quantity."""
    said = {sense for word in read_line(holder).words for sense in word.says}
    return all(word.says <= said for word in read_line(text).words if word.quantity)


@_cached
def name_denies(name: str) -> bool:
    """Of a slot's name. A last `No` is a number: `Part No`."""
    words = _words(name)
    return any(map(_is_denial, words[:-1] if words and words[-1].key == "no" else words))


def with_label(name: str, value: str) -> str:
    """`Lining Material: Silk`, but `Not compatible with iPad`."""
    runs_on = lexicon.role_of(name.rpartition(" ")[2]) is not None
    return f"{name}{' ' if runs_on else LABEL_MARK}{value}"


def short_answer(name: str, value: str) -> bool | None:
    """`Y`, `false` or `0` as an answer, unless the slot may hold a letter or a number."""
    if value in ("0", "1"):
        asks = asked(name) != name or (denies(name) and not denies_onward(name))  # `Gluten Free`, but `No. of Doors`
        return value == "1" if asks else None
    if value.isalpha() and lexicon.role_of(value) in (Role.INCLUSION, Role.WIDE_NEGATION):  # `Kapuze: Ohne`
        return lexicon.role_of(value) is Role.INCLUSION
    kind = lexicon.kind_of_value(value)
    if kind not in ("short_yes", "short_no") or (len(value) == 1 and _has(name, _LETTERED)):
        return None
    return kind == "short_yes"


def is_statement(name: str) -> bool:
    """Whether a slot's name is no thing that a product is or has: `Batteries required`."""
    return _has(name, _STATEMENTS)


def _has(name: str, keys: frozenset[str]) -> bool:
    return not keys.isdisjoint(map(key_of, tokenizer.words(name)))


def asked(name: str) -> str:
    """What a yes/no slot's name asks about: `Nuts` for `Contains Nuts?`, `Batteries` for `Batteries included`."""
    words = name.rstrip("? ").split(" ")
    if len(words) > 1 and key_of(words[0]) in _QUESTION_STARTS:
        del words[0]
        while len(words) > 1 and lexicon.role_of(words[0]) is Role.LINK:  # `Contient des noix`
            del words[0]
    if len(words) > 1 and key_of(words[-1]) in _QUESTION_ENDS and not denies(name):
        del words[-1]
    return " ".join(words)
