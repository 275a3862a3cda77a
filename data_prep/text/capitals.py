"""Capitals for a word that is shouted or has none."""

import re

from data_prep.languages import lexicon
from data_prep.memo import memoized
from data_prep.text.words import Word, read_word

LONGEST_ACRONYM = 4

_LETTERS = re.compile(r"[^\W\d_]+(?:['’]s\b)?")
_LONG_RUN = re.compile(rf"[a-z'’]{{{LONGEST_ACRONYM + 1}}}")
_VOWEL = re.compile(r"[aeiouyäöüéèêàâîôû]")
# How a word that can be said begins.
_ONSET = re.compile(
    rf"(?:[a-z]|[bcfgkps]l|[bcdfgkptvw]r|[cgprstw]h|s[ckmnpqtw]|[dtz]w|kn|p[fs]|sch[lmnrw]?|[cst]hr|s[cpt][lr]|pf?l)?{_VOWEL.pattern}"
)
_SMALL_IN_CODES = re.compile(r"\bI(?=[3579]\b)|(?<=\d)X(?=\d|$)|(?<=\d)(?:ST|ND|RD|TH)$|(?<=[0-9]0)[PI]$|^F(?=/\d)")
_CLOSING = {"(": ")", "[": "]"}


def write(word: Word, is_cased: bool, title_case: bool) -> str:
    """The word for a title. With `title_case`, it gets a capital even if its seller gave it none."""
    if word.parts and not word.is_code and not (word.quantity and word.parts[0].key[0].isdecimal()):
        parts = (write(part, is_cased, title_case) for part in word.parts)
        return " ".join(parts).replace("' ", "'").replace("’ ", "’")
    text = word.text
    if not is_cased and word.is_code and not word.parts:
        return _code_by_rule(text.lower(), word)  # it seldom comes again, so keeping it would cost more
    if not is_cased or (text.isupper() and is_shouted(text)):
        return by_rule(text)
    if text.islower() and (title_case or word.is_code or text in lexicon.SPELLINGS):
        return by_rule(text) if title_case or word.is_code or not lexicon.SPELLINGS[text].istitle() else text
    return text


@memoized
def by_rule(text: str) -> str:
    """Capitals for text that has no meaningful ones: `KGN33NL30`, `3.2GHz`, `iPhone`, `Headphones`, `with`."""
    small = text.lower()
    word = read_word(small)
    if word.is_code or word.is_measure:
        return _code_by_rule(small, word)
    if small in lexicon.SPELLINGS:
        return lexicon.SPELLINGS[small]
    return small if word.role else _LETTERS.sub(lambda run: _in_word(run[0], is_part=run[0] != small), small)


def _code_by_rule(small: str, word: Word) -> str:
    """For a measure too."""
    if small in lexicon.SPELLINGS:
        return lexicon.SPELLINGS[small]
    if word.quantity:
        return _LETTERS.sub(lambda unit: lexicon.UNIT_SPELLINGS.get(unit[0], unit[0]), small)
    has_no_word = small.isascii() and not _LONG_RUN.search(small)
    written = small.upper() if has_no_word else _LETTERS.sub(lambda run: _in_code(run[0]), small)
    is_figure = word.is_measure or small.startswith("i")
    return _SMALL_IN_CODES.sub(lambda run: run[0].lower(), written) if is_figure else written


@memoized
def _in_code(letters: str) -> str:
    is_word = len(letters) > LONGEST_ACRONYM and len(_VOWEL.findall(letters)) > 1 and _ONSET.match(letters)
    return _in_word(letters, is_part=True) if is_word else _upper(letters)


def _in_word(letters: str, is_part: bool) -> str:
    if letters in lexicon.SPELLINGS:
        return lexicon.SPELLINGS[letters]
    if is_part and letters in lexicon.ROLES:
        return letters
    is_short = len(letters) <= 2 or (len(letters) == 3 and not _VOWEL.match(letters[1]))
    is_short = is_short and "size_labels" not in lexicon.GROUPS.get(letters, ())  # `Gr.`
    if (is_short and letters not in lexicon.COLOURS) or (
        letters.isascii() and len(letters) <= 6 and not _ONSET.match(letters)
    ):
        return _upper(letters)
    return _upper(letters[0]) + letters[1:]


def _upper(letters: str) -> str:
    """Capitals, where they are still the same letters: not for `µ` or `ß`."""
    return "".join(c.upper() if c.upper().lower() == c else c for c in letters)


def is_shouted(text: str) -> bool:
    """Whether a word in capitals is no acronym or model number."""
    word = read_word(text)
    if word.is_code or word.is_measure:
        return False
    is_known = word.role or word.colour or word.language or word.key in lexicon.SPELLINGS
    return bool(is_known) or len(max(_LETTERS.findall(text), key=len, default="")) > LONGEST_ACRONYM


def with_capital(title: str) -> str:
    """The title with a capital at its start, unless its first word has its own way: `iPhone`."""
    first = title.partition(" ")[0]
    return _upper(title[0]) + title[1:] if first.islower() and not read_word(first).is_code else title


def close_brackets(text: str) -> str:
    """The text without the brackets and quotes that lack their partner."""
    opened: list[int] = []
    lone = set()
    for position, mark in enumerate(text):
        if mark in _CLOSING:
            opened.append(position)
        elif mark in ")]":
            if opened and _CLOSING[text[opened[-1]]] == mark:
                opened.pop()
            else:
                lone.add(position)
    lone.update(opened)
    quotes = [match.start() for match in re.finditer(r'(?<!\d)"', text)]
    lone.update(quotes[-1:] if len(quotes) % 2 else ())
    return " ".join("".join(mark for position, mark in enumerate(text) if position not in lone).split())
