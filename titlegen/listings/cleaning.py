"""One listing as words, without what a seller adds to the product's name: promotion, condition, shipping, the shop."""

import re
from collections.abc import Container
from dataclasses import dataclass

from data_prep.memo import memoized
from data_prep.text.tokenizer import WORD
from titlegen.listings import lexicon
from titlegen.listings.lexicon import Phrase, Phrases, Role
from titlegen.listings.words import Word, analyse, bind, bind_name, read_word

LONGEST_LISTING = 400  # characters; sites allow 200 at most, so the rest is a pasted description
REMOVED = " - "  # the gap that a removed phrase leaves
TIGHT_GAPS = frozenset(("", " ", "/", " / ", "-", ". ", ".", "&", "+", "'"))  # any other gap ends a phrase

_DOMAIN = r"(?:www\.)?[\w-]+\.(?:com|co\.uk|de|fr|at|ch|ca|be|eu|net|shop)\b"
_SHOP = rf"(?:{'|'.join(map(re.escape, lexicon.SHOPS))}|{_DOMAIN})"
_SHOP_LINKS = ("bei", "chez", "sur", "at", "on")
_BEFORE_SHOP = rf"\s(?:{'|'.join(_SHOP_LINKS)})\s"
_MAY_NAME_SHOP = re.compile(rf"[|:]|\s[-–—]\s|\.[a-z]{{2}}|{_BEFORE_SHOP}")
_SHOP_SUFFIX = re.compile(
    rf"(?:\s[-–—]\s|\s?[|:]\s?|{_BEFORE_SHOP}){_SHOP}(?:\s\w\w)?\s?(?:[|:].*)?$"
    rf"|\s?\|[^|]{{0,40}}(?:shop|store|boutique|outlet|gmbh|ltd|llc|sarl)\.?$|^{_SHOP}\s?[|:]\s?|\swww\.\S+$",
    re.IGNORECASE,
)
_CUT_OFF = re.compile(r"\S*(?:…|\.\.\.)$|\S*…")
_AMOUNT = r"\d[\d.,]*-?"
_PRICE = re.compile(
    rf"(?:\b(?:only|just|was|now|save|nur|statt|ab|seulement|rrp|uvp)\s)?(?:[$€£]\s?{_AMOUNT}|(?<![\w.,]){_AMOUNT}\s?[$€£])"
    r"(?:\soff\b)?|(?<!\S)-\d+\s?%|\b\d+\s?%\s(?:off|rabatt|reduziert|de réduction|de remise)\b|\bl[@o0]*@[@o0]*k\b",
    re.IGNORECASE,
)
_MAY_BE_PRICE = re.compile(r"[$€£%@]")
_ABBREVIATION = r"(?i:(?<!\w)(?:w/o\b|w/|(?:inkl|incl|exkl|excl)\.|^[fu]\.$))"
_PIECE = re.compile(rf"({_ABBREVIATION}|^[+&]$|{WORD.pattern})")
_NOT_PUNCTUATION = re.compile(r"[^-–—\w\s,;:./()\[\]&+'’\"#°%×]+")


@dataclass(slots=True)
class Listing:
    words: list[Word]
    keys: list[str]  # the words'
    gaps: list[str]  # what stands before each word, and last what follows them all
    is_cased: bool  # whether its capitals say anything
    governors: list[Word | None] | None = None  # for each word, the `for` or `with` that it depends on
    weight: float = 1.0
    language: str | None = None

    def merge(self, start: int, end: int, word: Word) -> None:
        self.words[start:end], self.keys[start:end] = [word], [word.key]
        del self.gaps[start + 1 : end]
        if self.governors:
            del self.governors[start + 1 : end]

    def remove(self, start: int, end: int) -> None:
        """Brackets stay, for the words that are left inside them."""
        brackets = "".join(mark for gap in self.gaps[start : end + 1] for mark in gap if mark in "()[]")
        brackets = brackets.replace("()", "").replace("[]", "")
        opening = brackets.lstrip(")]")
        del self.words[start:end], self.keys[start:end]
        self.gaps[start : end + 1] = [f"{brackets.removesuffix(opening)} {opening}" if brackets else REMOVED]


def read_listing(text: str) -> Listing:
    """The listing's words, noise among them, but no shop, price or cut-off word."""
    if len(text) > LONGEST_LISTING:
        text = text[:LONGEST_LISTING] + "…"
    chunks = text.split()
    words = list(filter(None, map(_bare_word, chunks)))
    if words and len(words) == len(chunks):
        gaps = [" "] * (len(words) + 1)
        gaps[0] = gaps[-1] = ""
    else:
        text = _without_extras(text)
        words, gaps = _words_and_gaps(text)
    return Listing(words, [word.key for word in words], gaps, is_cased(text))


def is_cased(text: str) -> bool:
    return not (text.islower() or text.isupper())


@memoized
def _bare_word(chunk: str) -> Word | None:
    """The word that is all there is between two spaces, unless it could be part of a shop's name or a price."""
    if chunk.isalnum():
        return None if chunk in _SHOP_LINKS else analyse(chunk)
    words = _read_chunk(chunk)[0]
    is_bare = len(words) == 1 and words[0].text == chunk
    return words[0] if is_bare and not (_MAY_NAME_SHOP.search(chunk) or _MAY_BE_PRICE.search(chunk)) else None


def _without_extras(text: str) -> str:
    if _MAY_NAME_SHOP.search(text):
        text = _SHOP_SUFFIX.sub("", text) or text
    if "…" in text or text.endswith("..."):
        text = _CUT_OFF.sub(",", text)
    return _PRICE.sub(",", text) if _MAY_BE_PRICE.search(text) else text


def _words_and_gaps(text: str) -> tuple[list[Word], list[str]]:
    words: list[Word] = []
    gaps: list[str] = []
    pending = ""
    for chunk_words, lead, inner_gaps, trail in map(_read_chunk, text.split()):
        if chunk_words:
            words += chunk_words
            gaps.append(pending + lead)
            gaps += inner_gaps
            pending = trail
        else:
            pending += trail
    gaps.append(pending.rstrip())
    return words, gaps


@memoized
def _read_chunk(chunk: str) -> tuple[tuple[Word, ...], str, tuple[str, ...], str]:
    """What stands between two spaces: its words, and the marks before, between and after them."""
    if chunk.isalnum():
        return (_bare_word(chunk) or read_word(chunk),), "", (), " "
    first, slash, second = chunk.partition("/")
    if slash and first.lower() == second.lower() and not first.isdecimal():
        chunk = first
    pieces = _PIECE.split(chunk)
    gaps = list(map(_punctuation, pieces[::2]))
    return tuple(map(read_word, pieces[1::2])), gaps[0], tuple(gaps[1:-1]), gaps[-1] + " "


@memoized
def _punctuation(gap: str) -> str:
    return _NOT_PUNCTUATION.sub(lambda marks: marks[0].strip("®™©") and REMOVED, gap)


def remove_noise(listing: Listing, names: Container[tuple[str, str]] = ()) -> None:
    """`names` are pairs of keys that this set's sellers use as a name."""
    words = listing.words
    position = 0 if names else _first_phrase(listing)
    while position < len(words):
        if (phrases := words[position].phrases) is None:
            position += 1
            continue
        end, kind = _phrase_at(listing, position, phrases)
        if names and end == position + 1 < len(words) and (words[position].key, words[end].key) in names:
            end, kind = end + 1, Phrase.NAME
        if kind is Phrase.NAME:
            listing.merge(position, end, bind_name(*words[position:end]))
            end = position + 1
        elif kind is Phrase.GOVERNOR:
            role = Role.NEGATION if words[position].key == "pas" else Role.COMPATIBILITY
            listing.merge(position, end, bind(*words[position:end], role=role))
            end = position + 1
        elif kind is Phrase.NOISE or (kind is Phrase.DOUBTFUL and _stands_out(listing, position)):
            # `ohne` and `mit` go with `OVP`, or they would seem to govern the next word.
            while position and words[position - 1].is_link and listing.gaps[position] in TIGHT_GAPS:
                position -= 1
            while end < len(words) and words[end].role is Role.CONJUNCTION:
                end += 1
            listing.remove(position, end)
            end = position
        position = end
    while words and words[-1].role and words[-1].is_link and not _may_end(words):
        listing.remove(len(words) - 1, len(words))


def _first_phrase(listing: Listing) -> int:
    """Where it starts; most listings have none, and this loop is the quickest way to tell."""
    words = listing.words
    for position, word in enumerate(words, 1):
        if phrases := word.phrases:
            may_go_on = position < len(words) and (words[position].key in phrases.longer or words[position].is_number)
            if phrases.kind or (may_go_on and _phrase_at(listing, position - 1, phrases)[1]):
                return position - 1
    return len(words)


def _phrase_at(listing: Listing, start: int, node: Phrases) -> tuple[int, Phrase | None]:
    """The end and kind of the longest phrase that starts here. Punctuation may stand inside noise, but not a name."""
    words, found = listing.words, (start + 1, node.kind)
    for end in range(start + 1, len(words)):
        longer = node.longer.get(lexicon.ANY_NUMBER if words[end].is_number else words[end].key)
        if longer is None:
            break
        node = longer
        if node.kind and (node.kind is not Phrase.NAME or TIGHT_GAPS.issuperset(listing.gaps[start + 1 : end + 1])):
            found = end + 1, node.kind
    return found


def _stands_out(listing: Listing, position: int) -> bool:
    words, gaps = listing.words, listing.gaps
    word, is_last = words[position], position == len(words) - 1
    if position and word.key in lexicon.NEGATION_ENDINGS and gaps[position] == " ":
        return False
    if listing.is_cased and word.text.isupper() and sum(other.text.isupper() for other in words) < len(words) - 1:
        return True
    return (not position or gaps[position] not in TIGHT_GAPS) and (is_last or gaps[position + 1] not in TIGHT_GAPS)


def _may_end(words: list[Word]) -> bool:
    """Whether the last word only looks like a link: `7 in`, `Canon compatible`."""
    if words[-1].role is Role.COMPATIBILITY_ALONE:
        return True
    return len(words) > 1 and words[-2].is_number and words[-1].key in lexicon.UNITS
