"""The one tokenizer. It keeps model numbers, decimals and units whole, and loses nothing."""

import re
import unicodedata
from collections.abc import Iterable

# Accents, the vowel signs of Indic scripts and the joiners belong to their word, though `\w` matches none of them.
MARKS = "".join(c for c in map(chr, range(0x300, 0x1E00)) if unicodedata.category(c)[0] == "M") + "\u200c\u200d"

_RUN = rf"[^\W_]++(?:[{MARKS}]++[^\W_]*+)*+"
_ELISION = r"(?i:[cdjlmnst]|qu|jusqu)['’](?=[^\W\d_])"
_CONNECTOR = r"(?:[-‑&]|(?<=\d)[.,:](?=\d)|['’](?=[^\W\d_]))"
_SEGMENT = rf"{_RUN}(?:{_CONNECTOR}{_RUN})*"
# A slash belongs to a code (`HR2052/91`, `MQ8L2B/A`, `f/3.5`), but parts two words (`Battery/Charger`).
_CODE = rf"(?=[\w-]{{0,30}}?\d|[^\Ww]/\d){_SEGMENT}(?:/{_SEGMENT})*"
_SUFFIX = r"""(?:(?<=\d)(?:["”″%]|°[CF]?)(?!\w)|\++(?![\w+]))?"""
_WORD = rf"{_ELISION}|(?:{_CODE}|{_SEGMENT}){_SUFFIX}"

WORD = re.compile(_WORD)
# Finer than a word, for comparing texts whatever their hyphens and apostrophes: `G`, `Shock`, `2,8GHz`.
PIECE = re.compile(rf"{_RUN}(?:(?<=\d)[.,](?=\d){_RUN})*")
LETTERS = re.compile(rf"[^\W\d_]++(?:[{MARKS}]++[^\W\d_]*+)*+")
IN_WORD = rf"(?:[^\W_]|[{MARKS}])"  # a pattern for one character
_TOKEN = re.compile(rf"\s*(?:{_WORD}|\S)|\s+")


def tokenize(text: str) -> list[str]:
    """Words and punctuation marks, each with the space before it: `["Sony", " (", "black", ")"]`."""
    return _TOKEN.findall(text)


def detokenize(tokens: Iterable[str]) -> str:
    return "".join(tokens)


def words(text: str) -> list[str]:
    """The words alone, without spaces and punctuation."""
    return WORD.findall(text)


def join_words(parts: Iterable[str]) -> str:
    """Words as text: a space between each two, except after an elision (`d'`, `embrayage`)."""
    return "".join(part if is_elision(part) else f"{part} " for part in parts).rstrip()


def is_elision(word: str) -> bool:
    return word.endswith(("'", "’")) and len(word) > 1
