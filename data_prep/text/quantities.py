"""A quantity as one thing: its sign, decimals, thousands, range, fraction, dimensions, pack count and unit."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from data_prep.languages import lexicon

COUNT, MONEY, SIZE = "count", "money", "size"


class Quantity(NamedTuple):
    measures: str  # `volume`; empty for numbers with no unit
    amounts: tuple[float, ...]  # in the first unit of that kind: one, a range's ends, or dimensions from the smallest
    times: int = 1  # the 24 of `24 x 330ml`


def _any_of(texts: Iterable[str]) -> str:
    """A pattern for these texts in any letter case, that reads each character once."""
    rests: dict[str, list[str]] = {}
    for text in texts:
        rests.setdefault(text[:1].lower(), []).append(text[1:])
    firsts = {
        first: r"[.-]? ?" if first == " " else f"[{re.escape(first + first.upper())}]" for first in rests if first
    }
    choices = "|".join(pattern + _any_of(rests[first]) for first, pattern in firsts.items())
    return f"(?:{choices}){'?' * ('' in rests)}" if choices else ""


def _units(*kinds: str) -> str:
    return _any_of(unit for unit, (measured, _) in lexicon.UNITS.items() if measured in kinds or not kinds)


_GROUPED = (
    rf"\d{{1,3}}(?: 000){{1,3}}+|\d\d? \d00(?= ?{_units('charge', 'power', 'spin', 'light')}\b)"  # not `Ryzen 5 500 GB`
)
_FRACTION = r"(?:[1-9]\d?[ -])?(?:[1357]/(?:2|4|8|16|32)\b|[½¼¾])|\d+[½¼¾]"
_NUMBER = rf"(?:{_GROUPED}|{_FRACTION}|\d++(?:[.,]\d++)*+|(?<![\w.])\.\d++)"
# After a space, `in` and `to` are more often words.
_UNIT = rf"(?:(?: (?!(?:to|[iI][nN](?! [x×] )) )|-)?{_units()}(?:(?<=\W)|(?![^\Wx]|x[^\W\d])))"
_TIMES = r"(?: [x×X*] |[x×X*]| [x×]|(?<!\d{3})[x×] )"  # not `1300X 3.5GHz`
_RANGE_WORD = rf" (?:[-–]|{_any_of(lexicon.entries('ranges'))}) "
# With spaces, a dash may as well part a model from its size: `Versa 2 - 40 mm`.
_RANGE = rf"(?:[-–]{_NUMBER}|{_RANGE_WORD}{_NUMBER}(?= ?{_units('weight', 'age', 'people', 'temperature')}(?!\w)))"
_MEASURE = rf"{_NUMBER}{_RANGE}?{_UNIT}"
_SIDE = rf"{_NUMBER}{_UNIT}?"
# Elsewhere a dash before a number parts it from the words before.
_SIGNED = rf"(?<![^\s(])[-+−](?:{_NUMBER} ?{_units('temperature', 'fahrenheit', 'dioptres')}|\d\d?[.,]\d\d(?!{_UNIT}))"
_COUNTED = (
    rf"(?={_any_of(entry[:3] for entry in lexicon.entries('counted'))}){_any_of(lexicon.entries('counted'))} \d++"
)
_END = r"(?!\w|[-.,/]\w(?<!/\d))"
_SPACED = rf"(?=\S*[ /])(?:{_GROUPED}|{_FRACTION})"  # numbers with no unit that would else be two words
_FIGURES = rf"{_SIDE}(?:{_TIMES}{_SIDE})+|{_MEASURE}|{_NUMBER}–{_NUMBER}|{_SPACED}"
_PRICE = rf"[$€£] ?{_NUMBER}(?: (?i:{lexicon.any_of('currencies')}))?"  # without a sign, `38 EUR` may be a size

PATTERN = rf"(?:(?=[\d.½¼¾])(?:{_FIGURES})|{_SIGNED}|{_PRICE}|{_COUNTED}(?!{_UNIT}|{_TIMES}\d)){_END}"
_WHOLE, _PARTS = re.compile(PATTERN), re.compile(rf"((?:^[-+−])?{_NUMBER})({_UNIT})?")
_MULTIPLIED = re.compile(rf"[\d\W]{_TIMES}\d|\w ?[x×X] ?\d")
_MODEL_NUMBER = re.compile(r"\d{3}[1-9][A-Za-z]|(?:[2-6]|1[02])G|[45]g")  # `2126G` and `5G` weigh nothing
_THOUSANDS = re.compile(r"(?<=[1-9])[.,](?=\d{3}\b)|(?<=[1-9]0)[.,](?=\d{3}\b)| (?=\d{3})")
_UNITS = {re.sub(r"[ .]", "", unit): meaning for unit, meaning in lexicon.UNITS.items()}


def read_quantity(text: str) -> Quantity | None:
    """`330ml x 24` and `24 x 0,33 l` are equal."""
    if not _WHOLE.fullmatch(text) or _MODEL_NUMBER.fullmatch(text):
        return None
    parts = [(_amount(number), _UNITS.get(re.sub(r"[-. ]", "", unit.lower()))) for number, unit in _PARTS.findall(text)]
    measured, size = next((unit for _, unit in reversed(parts) if unit), ("", 1.0))
    if text[0] in "$€£" or text[0].isalpha():
        return Quantity(COUNT if text[0].isalpha() else MONEY, (parts[0][0],))
    amounts = [round(amount * (unit[1] if unit else size), 4) for amount, unit in parts]
    if not _MULTIPLIED.search(text):
        return Quantity(measured, tuple(amounts))
    counts = [amount for amount, unit in parts if not unit]
    if len(parts) == 2 and len(counts) == 1 and measured not in ("length", "inches"):
        return Quantity(measured, (amounts[parts[0][1] is None],), int(counts[0]))
    return Quantity(measured, tuple(sorted(amounts)))


def _amount(number: str) -> float:
    if number.isdecimal():
        return float(number)
    spelled = unicodedata.normalize("NFKD", re.sub("(?=[½¼¾])", " ", number)).replace("⁄", "/").replace("−", "-")
    if "/" in spelled:
        *whole, above, below = map(float, re.findall(r"\d+", spelled))
        return sum(whole) + above / below
    whole_part, *rest = _THOUSANDS.sub("", spelled).replace(",", ".").split(".")
    return float(f"{whole_part}.{''.join(rest)}")
