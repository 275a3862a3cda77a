"""Take out what a seller adds to a product's name: promotion, condition, shipping, the price and the shop."""

import re
from collections.abc import Container

from data_prep.languages import lexicon
from data_prep.languages.lexicon import Role
from data_prep.text.lines import TIGHT_GAPS, Line
from data_prep.text.quantities import MONEY
from data_prep.text.words import Word, bind

LONGEST_LISTING = 400  # characters; sites allow 200 at most, so the rest is a pasted description

_NAME = frozenset(("names",))
_SUSPECT = lexicon.NOISE | {"doubtful"}
DOMAIN = r"(?:www\.)?[\w-]+\.(?:com|co\.uk|de|fr|at|ch|ca|be|eu|net|shop)\b"
_SHOP = rf"(?:{lexicon.any_of('shops')}|{DOMAIN})"
_BEFORE_SHOP = rf" (?:{lexicon.any_of('shop_links')}) "
_MAY_NAME_SHOP = re.compile(rf"[|:]|\.[a-z]{{2}}| [-–—] |{_BEFORE_SHOP}")
_SHOP_SUFFIX = re.compile(
    rf"(?: [-–—] | ?[|:] ?|{_BEFORE_SHOP}){_SHOP}(?: \w\w)? ?(?:[|:].*)?$"
    rf"| ?\|[^|]{{0,40}}(?:{lexicon.any_of('shop_endings')})\.?$|^{_SHOP} ?[|:] ?| www\.\S+$",
    re.IGNORECASE,
)
_DOUBLED_CODE = re.compile(r"(?i)(?<!\S)([a-z]\w{3,30})/\1(?!\S)")
_CUT_OFF = re.compile(r"\S*(?:…|\.\.\.)$|\S*…")
DISCOUNT = re.compile(
    rf"(?<![^\s(])-\d+ ?%|\b\d+ ?% (?:{lexicon.any_of('discounts')})\b|\bl[@o0]*@[@o0]*k\b", re.IGNORECASE
)


def without_extras(text: str) -> str:
    """The text without a shop's name, a discount or a word that is cut off."""
    text = text.replace('\\"', '"').replace("´", "'")
    if len(text) > LONGEST_LISTING:
        text = text[:LONGEST_LISTING] + "…"
    if "/" in text:
        text = _DOUBLED_CODE.sub(r"\1", text)
    if _MAY_NAME_SHOP.search(text):
        text = _SHOP_SUFFIX.sub("", text) or text
    if "…" in text or text.endswith("..."):
        text = _CUT_OFF.sub(",", text)
    return DISCOUNT.sub(",", text) if "%" in text or "@" in text else text


def remove_noise(line: Line, names: Container[tuple[str, str]] = ()) -> None:
    """`names` are pairs of keys that are known to be a name, such as `new`, `harbor`."""
    words = line.words
    suspects = [place for place, word in enumerate(words) if word.quantity or not _SUSPECT.isdisjoint(word.groups)]
    for place in reversed(suspects):
        if place >= len(words):
            continue
        if "name_starts" in words[place].groups and _starts_name(line, place, names):
            line.merge(place, place + 2, bind(*words[place : place + 2], groups=_NAME))
        elif is_noise(line, place):
            _remove(line, place)
    while words and words[-1].is_link and words[-1].role is not Role.COMPATIBILITY_ALONE and not _ends_name(line):
        line.remove(len(words) - 1, len(words))


def _remove(line: Line, place: int) -> None:
    """`ohne` and `mit` go with `OVP`, or they would seem to govern the next word. `with new lamp` keeps its `with`."""
    words, start, end = line.words, place, place + 1
    describes_next = "name_starts" in words[place].groups and end < len(words) and line.gaps[end] == " "
    if describes_next and start and words[start - 1].is_link:
        line.merge(place, end + 1, words[end])
        return
    while start and line.gaps[start] in TIGHT_GAPS and _introduces(words[start - 1], words[place]):
        start -= 1
    while end < len(words) and words[end].role is Role.CONJUNCTION:
        end += 1
    line.remove(start, end)


def is_noise(line: Line, place: int) -> bool:
    word = line.words[place]
    if word.quantity:
        return word.quantity.measures == MONEY and not any("vouchers" in other.groups for other in line.words)
    if "names" in word.groups:
        return False
    return bool(word.groups & lexicon.NOISE) or ("doubtful" in word.groups and _stands_out(line, place))


def _introduces(word: Word, noise: Word) -> bool:
    return word.is_link or (bool(noise.quantity) and "price_labels" in word.groups)


def _starts_name(line: Line, place: int, names: Container[tuple[str, str]]) -> bool:
    """Sellers put a mere `New` first or last, or shout it."""
    if place + 1 == len(line.words) or line.gaps[place + 1] != " ":
        return False
    word, following = line.words[place : place + 2]
    is_inside = place > 0 and line.gaps[place] == " " and word.text.istitle() and following.text.istitle()
    is_known = following.groups or following.colour or following.key in lexicon.SPELLINGS
    return (is_inside and following.key.isalpha() and not is_known) or (word.key, following.key) in names


def _stands_out(line: Line, place: int) -> bool:
    words, gaps = line.words, line.gaps
    word, is_last = words[place], place == len(words) - 1
    is_edition = "editions" in word.groups and words[place - 1].is_code
    if place and gaps[place] == " " and (is_edition or "negation_endings" in word.groups):  # `4070 SUPER`, `BPA FREE`
        return is_last and bool(words[place - 1].colour)  # what is left of `Red Free 2 Year Warranty`
    if line.is_cased and word.text.isupper() and sum(other.text.isupper() for other in words) < len(words) - 1:
        return True
    return (not place or gaps[place] not in TIGHT_GAPS) and (is_last or gaps[place + 1] not in TIGHT_GAPS)


def _ends_name(line: Line) -> bool:
    """Whether the last word only looks like a link: `Coke Zero`."""
    last = line.words[-1]
    return last.role is Role.NEGATION and len(last.key) > 3 and not last.parts
