"""An offer, and the parts of it that grouping compares."""

import re
from typing import NamedTuple

from data_prep.languages import lexicon
from data_prep.text.cleaning import clean_text
from data_prep.text.lines import Line, split_line
from data_prep.text.meaning import mark_meaning
from data_prep.text.noise import remove_noise, without_extras

LONGEST_PART = 40  # characters

_MARKS = re.compile(r"[\W_]+")
_GTIN = re.compile(r"0*([1-9]\d{6,13})(?:\.0)?")
_PLUS = re.compile(r"\b([^\W\d]\w+)\+(?![\w+])")  # `S21+` is the `S21 Plus`
# In a computer's title, `16G` weighs nothing. `4G` is storage only before another figure.
_GIGABYTES = re.compile(r"(?<![\w.,-])(\d\d\d?|[68]|4(?=G \d+ ?[GT]))G\b")
_STORAGE = re.compile(r"(?i)\b(?:ssd|hdd|ram|ddr\d)\b|\d ?[gt][bo]\b")
_GENERATION = re.compile(rf"(?i)(?<![^\W\d])(?:{lexicon.any_of('generations')})\.? ?([234]|iii?|iv)\b")
_NUMERALS = {"2": "II", "3": "III", "4": "IV"}
_COUNTING = "01234567890123"


class Offer(NamedTuple):
    """What a row says of its product. Rows that say the same are one offer."""

    title: str
    gtin: str = ""
    mpn: str = ""
    brand: str = ""
    earlier: str = ""  # its product's id in an earlier result


def parse_offer(title: str, gtin: str = "", mpn: str = "", brand: str = "", earlier: str = "") -> Offer:
    """Without the values that only fill a field."""
    mpn, brand = (clean_text(text).lower() if text else "" for text in (mpn, brand))
    return Offer(
        clean_text(title),
        _gtin(gtin) if gtin else "",
        _part_number(mpn) if mpn else "",
        brand if brand and not (lexicon.is_dummy(brand) or lexicon.is_no_brand(brand)) else "",
        earlier,
    )


def _part_number(text: str) -> str:
    """Without its spaces and marks, which each seller sets differently."""
    plain = _MARKS.sub("", text)[:LONGEST_PART]
    return plain if len(plain) > 2 and len(set(plain)) > 1 and any(map(str.isdecimal, plain)) else ""


def _gtin(text: str) -> str:
    """Without leading zeros, which spreadsheets drop. Some feeds drop the check digit, so it is not tested."""
    found = _GTIN.fullmatch(re.sub(r"[\s'-]", "", text))
    return found[1] if found and len(set(found[1][:-1])) > 1 and found[1][:-1] not in _COUNTING else ""


def read_offer(offer: Offer) -> Line:
    """The title's words, with the brand and the part number if it lacks them."""
    text, small = without_extras(offer.title), offer.title.lower()
    if offer.brand not in small:
        text = f"{offer.brand} {text}"
    if offer.mpn and offer.mpn not in _MARKS.sub("", small):
        text = f"{text} - {offer.mpn}"
    if "+" in text:
        text = _PLUS.sub(r"\1 plus", text)
    if "G" in text and _STORAGE.search(text):
        text = _GIGABYTES.sub(r"\1GB", text)
    text = _GENERATION.sub(lambda found: f" {_NUMERALS.get(found[1], found[1])}", text)  # `Mk2` is `Mark II` is `II`
    line = split_line(" ".join(text.split()))
    remove_noise(line)
    mark_meaning(line)
    return line
