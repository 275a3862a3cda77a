"""Whether a brand column holds a brand, and whether a name has it."""

import re
from functools import lru_cache
from itertools import takewhile

from data_prep.languages import KNOWN, lexicon, unaccented
from data_prep.languages.lexicon import is_dummy, is_no_brand, key_of
from data_prep.text.capitals import by_rule
from data_prep.text.goods import brand_length, is_brand, is_surely_brand
from data_prep.text.meaning import read_line
from data_prep.text.noise import DOMAIN
from data_prep.text.tokenizer import PIECE
from data_prep.text.words import COMPATIBILITIES, read_word

LONGEST_BRAND = 40
LONG_NAME = 5  # words
RARE_IN_BRANDS = 3.5  # a Zipf value

_SLUG = re.compile(r"[a-z\d]+(?:[-_][a-z\d]{2,})+")
_SHOP = re.compile(rf"(?i){DOMAIN}|\w{{3}}(?:{lexicon.any_of('shop_endings')})$")
_LEGAL_FORM = re.compile(
    rf"(?i)(?:,? (?:{lexicon.any_of('legal_forms')}|& co)\.?)*,? (?:{lexicon.any_of('legal_forms')})\.?$"
)
_LISTED = re.compile(r", ?(?![^,]*[&.])")  # not in `Smith, Jones & Co`
_BETWEEN_WORDS = "[-&+.'’´ ]{0,3}"


@lru_cache(maxsize=1 << 12)
def read_brand(value: str, is_exact: bool, is_vendor: bool) -> str:
    """Empty for a placeholder. Unless the user gave it as the brand, also for a shop's name or a code."""
    brand = _LISTED.split(value)[0]
    if not is_exact:
        brand = brand if is_vendor else _LEGAL_FORM.sub("", brand)
        brand = " ".join(map(by_rule, brand.split("_"))) if "_" in brand and brand.islower() else brand
    if is_dummy(brand) or is_no_brand(brand):
        return ""
    words = PIECE.findall(brand.lower())
    is_business = (
        not lexicon.keys("businesses", "legal_forms", *["publishers"] * is_vendor).isdisjoint(words)
        and key_of(brand) not in lexicon.GROUPS
    )
    is_business = is_business or bool(_SHOP.search(brand))
    is_handle = is_vendor and brand.isalnum() and brand.islower() and not is_brand(brand)
    is_code = is_handle or bool(_SLUG.fullmatch(brand) and len(brand) > 5) or not any(map(str.isalpha, brand))
    return "" if not is_exact and (is_business or is_code or len(brand) > LONGEST_BRAND) else brand


def with_brand_spelled(name: str, brand: str, is_exact: bool) -> tuple[str, bool]:
    """The name with its brand as the column has it, and whether it names the brand at all."""
    if found := _pattern(brand).search(name):
        is_careless = (brand.islower() or brand.isupper()) and not (found[0].islower() or found[0].isupper())
        return name if is_careless else name[: found.start()] + brand + name[found.end() :], True
    words = _pieces(name)
    pieces = [piece for piece in _pieces(brand) if not lexicon.role_of(piece)]
    shared = [piece for piece in pieces if piece in words]
    if is_exact:  # it must stand whole, so it takes the place of any of its words that open the name
        opening = len(list(takewhile(lambda word: "".join(_pieces(word)) in pieces, name.split(" ")[:-1])))
        return name.split(" ", opening)[-1], not opening and bool(pieces) and "".join(pieces) in words
    # `Bosch GSR 12V` names `Bosch Professional`, and `North Face Jacket` names `The North Face`.
    is_named = (
        len(shared) == len(pieces)
        or "".join(pieces) in words
        or any(_is_telling(one, (words[0], pieces[0])) for one in shared)
    )
    whole, own = _pieces(brand), words[: len(brand)]  # `Loreal` for `L'Oréal Paris`, and `YSL` either way
    is_short = "".join(whole[:2]) in words or any(
        _initials(one) == other for one, other in ((whole, words[0]), (own, brand.lower()))
    )
    return name, bool(pieces) and (is_named or is_short)


def _pieces(text: str) -> list[str]:
    """`Müller` and `Mueller` are one."""
    return PIECE.findall(re.sub("(?<=[aou])e", "", unaccented(text.lower()))) or [""]


def _initials(words: list[str]) -> str | None:
    return "".join(word[:1] for word in words) if len(words) > 2 else None


def _is_telling(piece: str, openings: tuple[str, str]) -> bool:
    """A rare word, or one that opens the name or the brand."""
    word = read_word(piece)
    is_rare = max(word.frequencies or [0.0]) < RARE_IN_BRANDS or is_surely_brand(word.text)
    return len(piece) > 2 and (is_rare or (piece in openings and not word.colour))


def without_closing_brand(name: str, brand: str) -> str:
    """`Salted Popcorn` for `Salted Popcorn - Fernhill`."""
    return re.sub(rf" [-–|] {re.escape(brand)}$", "", name) if name.endswith(brand) else name


def takes_no_brand(name: str, brand: str, is_vendor: bool) -> bool:
    """It reads as a work's title, or opens with a maker. `Apple Juice` names none, and `Dyson Filter` what it fits."""
    words = read_line(name).words
    if is_vendor and len(words) > 1 and words[0].key in lexicon.keys("articles"):
        return True
    maker = " ".join(word.text for word in words[: brand_length(words)])
    # A short name's first word may be the shop's own name for a model. A known brand may hold a licence.
    is_clear = len(words) >= LONG_NAME or maker.lower() in lexicon.SPELLINGS
    if not (is_clear and is_surely_brand(maker)) or (is_brand(brand) and not is_vendor):
        return False
    is_noun = all(word.key in KNOWN["en"].things for word in words[:2])
    return not (is_noun or any(word.role in COMPATIBILITIES or "accessories" in word.groups for word in words))


@lru_cache(maxsize=1 << 12)
def _pattern(brand: str) -> re.Pattern[str]:
    """Blind to letter case, and to the marks between its words: `Miller's Yard`, `Miller’s Yard`."""
    pieces = [re.escape(piece) for piece in PIECE.findall(brand)]
    if not pieces or not (brand[0].isalnum() and brand[-1].isalnum()):
        return re.compile(re.escape(brand), re.IGNORECASE)
    return re.compile(rf"(?<![^\W_]){_BETWEEN_WORDS.join(pieces)}(?![^\W_])", re.IGNORECASE)
