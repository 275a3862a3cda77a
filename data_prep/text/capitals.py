"""Capitals for a word that is shouted or has none."""

import re
from functools import lru_cache

from data_prep.languages import lexicon
from data_prep.languages.lexicon import Role
from data_prep.memo import memoized
from data_prep.text.words import CACHED_WORDS, Word, read_word

LONGEST_ACRONYM = 4
EVERYDAY = 4.0  # a Zipf value: once in 100,000 words

_LETTERS = re.compile(r"[^\W\d_]+(?:(?<=\w\w)['’](?:s|t|n|ll|re|ve)\b)?")
_LONG_RUN = re.compile(rf"[a-z'’]{{{LONGEST_ACRONYM + 1}}}")
_VOWEL = re.compile(r"[aeiouyäöüéèêàâîôû]")
# How a word that can be said begins.
_ONSET = re.compile(
    rf"(?:[a-z]|[bcfgkps]l|[bcdfgkptvw]r|[cgprstw]h|s[ckmnpqtw]|[dtz]w|kn|p[fs]|sch[lmnrw]?|[cst]hr|s[cpt][lr]|pf?l|[bf]j)?"
    rf"{_VOWEL.pattern}"
)
_SMALL_IN_CODES = re.compile(r"\bI(?=[3579]\b)|(?<=\d)X(?=\d|$)|(?<=\d)(?:ST|ND|RD|TH)$|(?<=[0-9]0)[PI]$|^F(?=/\d)")
_UNIT = re.compile(r"[^\W\d_x×X][^\W\d_]*?(?=[xX]?(?:\b|\d))|[xX]")
_SMALL: dict[Role | None, int] = {Role.LINK: 2, Role.CONJUNCTION: 4, Role.INCLUSION: 4, Role.COMPATIBILITY: 4}
_CLOSING = {"(": ")", "[": "]", "»": "«", "«": "»", "“": "”", "„": "“"}
_PAIRED = re.compile(r'[()\[\]«»“”„]|(?<!\d)(?<!\d )"')


@lru_cache(maxsize=CACHED_WORDS)
def write(word: Word, is_cased: bool, title_case: bool) -> str:
    """The word for a title. With `title_case`, it gets a capital even if its seller gave it none."""
    text = word.text
    if word.parts and not word.is_code and not text[0].isdecimal():
        parts = (write(part, is_cased, title_case) for part in word.parts)
        return " ".join(parts).replace("' ", "'").replace("’ ", "’")
    if word.quantity:
        return _measure(text if is_cased else text.lower(), is_cased)
    if word.is_code and text.isupper() and read_word(text.lower()).quantity:
        return text  # `6G` is no `6g`
    if not is_cased or is_shouted(word):
        return by_rule(text)
    if word.is_link:  # a capital on `The` or `Les` may begin a name
        is_small = text == "À" or (text.istitle() and len(text) <= _SMALL.get(word.role, 0))
        return text.lower() if is_small else text
    known = lexicon.SPELLINGS.get(text.lower(), "")
    is_brand = known.isupper() and len(known) >= LONGEST_ACRONYM and _ONSET.match(word.key)  # `Asus` will do, not `Usb`
    if known and not known.istitle() and (text.islower() or (text.istitle() and not is_brand)):
        return known
    needs_capital = title_case and text.islower() and len(text) > 2 and not (word.is_code or word.is_measure)
    return by_rule(text) if needs_capital else text


def is_everyday(word: Word) -> bool:
    """Whether a known language uses it so often that, in capitals, it is more likely shouted than an acronym."""
    return max((word.frequencies or [0.0, 0.0])[:-1]) >= EVERYDAY or lexicon.SPELLINGS.get(word.key, "").istitle()


def is_shouted(word: Word) -> bool:
    """Whether a word is in capitals, and is no acronym or model number."""
    if not word.text.isupper() or word.is_code or word.is_measure:
        return False
    if (word.role and len(word.key) > 2) or word.colour or word.audience:
        return True
    longest = max(map(len, _LETTERS.findall(word.text)), default=0)
    return longest > LONGEST_ACRONYM or (len(word.key) == LONGEST_ACRONYM and is_everyday(word))


@memoized
def by_rule(text: str) -> str:
    """Capitals for text that has no meaningful ones: `KGN33NL30`, `3.2GHz`, `iPhone`, `Headphones`, `with`."""
    small = text.lower()
    if small in lexicon.SPELLINGS:
        return lexicon.SPELLINGS[small]
    word = read_word(small)
    if word.quantity:
        return _measure(small, is_cased=False)
    if word.is_code or word.is_measure:
        has_no_word = small.isascii() and not _LONG_RUN.search(small)
        written = small.upper() if has_no_word else _LETTERS.sub(lambda run: _in_code(run[0]), small)
        is_figure = word.is_measure or small.startswith("i")
        return _SMALL_IN_CODES.sub(lambda run: run[0].lower(), written) if is_figure else written
    return small if word.role else _LETTERS.sub(lambda run: _in_word(run[0], is_part=run[0] != small), small)


def _measure(text: str, is_cased: bool) -> str:
    """`100G` as `100g`. A careful seller's `1,5 l` and `16 Oz` stay."""

    def unit(found: re.Match[str]) -> str:
        letters = found[0]
        if is_cased and (letters.islower() or letters.istitle()) and letters not in ("G", "X"):
            return letters
        return lexicon.UNIT_SPELLINGS.get(letters.lower(), letters.lower())

    return _UNIT.sub(unit, text) if text[0].isdecimal() or not is_cased or text.isupper() else text


@memoized
def _in_code(letters: str) -> str:
    is_word = len(letters) > LONGEST_ACRONYM and len(_VOWEL.findall(letters)) > 1 and _ONSET.match(letters)
    return _in_word(letters, is_part=True) if is_word else _upper(letters)


def _in_word(letters: str, is_part: bool) -> str:
    if letters in lexicon.SPELLINGS:
        return lexicon.SPELLINGS[letters]
    if is_part and letters in lexicon.ROLES:
        return letters
    word = read_word(letters)
    is_known = word.colour or "size_labels" in word.groups  # `Gr.`
    is_short = len(letters) <= 2 or (len(letters) == 3 and not is_everyday(word) and not _VOWEL.match(letters[1]))
    cannot_be_said = letters.isascii() and len(letters) <= 6 and not _ONSET.match(letters)
    return _upper(letters) if (is_short or cannot_be_said) and not is_known else _upper(letters[0]) + letters[1:]


def _upper(letters: str) -> str:
    """Capitals, where they are still the same letters: not for `µ` or `ß`."""
    return "".join(c.upper() if c.upper().lower() == c else c for c in letters)


def with_capital(title: str) -> str:
    """The title with a capital at its start, unless its first word has its own way: `iPhone`."""
    if not title[:1].islower():
        return title
    first = title.partition(" ")[0]
    is_plain = first.islower() or first[1:2] in "'’"
    return _upper(title[0]) + title[1:] if is_plain and not read_word(first).is_code else title


def close_brackets(text: str) -> str:
    """The text without the brackets and quotes that lack their partner."""
    opened: list[int] = []
    lone: set[int] = set()
    for found in _PAIRED.finditer(text):
        if opened and _CLOSING.get(text[opened[-1]], '"') == found[0]:
            opened.pop()
        elif found[0] in ")]”":
            lone.update([found.start()] if found[0] != "”" or not text[: found.start()][-1:].isdigit() else ())
        else:
            opened.append(found.start())
    lone.update(start for start in opened if not (text[start] == '"' and '"' in text[start + 1 :]))
    return " ".join(("".join(mark for place, mark in enumerate(text) if place not in lone) if lone else text).split())
