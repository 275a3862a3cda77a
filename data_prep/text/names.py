"""Clean a product's one name. It knows the noise that listings lose, but no other seller confirms a guess here, so
only what stands apart from the name goes: `Mug (Sale)`, but not `For Sale Sign`. A condition such as `used` stays."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from data_prep.languages import lexicon
from data_prep.languages.lexicon import Role
from data_prep.text.capitals import LONGEST_ACRONYM, by_rule, is_everyday, is_shouted, with_capital, write
from data_prep.text.lines import TIGHT_GAPS, Line, split_line
from data_prep.text.meaning import read_line
from data_prep.text.noise import DISCOUNT, DOMAIN, is_noise
from data_prep.text.quantities import MONEY, read_quantity
from data_prep.text.spans import Span, overlaps, without, word_spans
from data_prep.text.words import Word

STUFFED = 3  # times that a word stands in a name
SHORTEST_STUFFED = 4  # letters
SHORTEST_COMPOUND = 10  # letters of a word that is a phrase in itself: `versandkostenfrei`

_FOR = lexicon.any_of("compatibility")
_COPY = rf"(?:{lexicon.any_of('copy_marks')})"
_COPY_OF = "|".join(entry for entry in lexicon.entries("copy_marks") if " " in entry)
# What a shop's `duplicate` button leaves, and the shop's own address.
_LEFTOVERS = re.compile(
    rf"(?i)[(\[]{_COPY}(?: \d)?[)\]]|(?<= [-–] ){_COPY}(?: \d)?$|^(?:(?:{_COPY_OF}) )+|(?<=[-–|] ){DOMAIN}$"
)
# Stars, ticks and emoji. Asterisks right after a word are its grade: `Metaxa 5*****`.
_SYMBOLS = r"*~\u2600-\u265f\u2668-\u2669\u2670-\u27bf\u2b50\ufe0f\u200d\U0001f300-\U0001faff"
_ORNAMENTS = re.compile(rf"^(?![*~]\d)[{_SYMBOLS} ]+|(?:[ !]+|(?<![*~])(?!\*))[{_SYMBOLS}]+$|!{{2,}}")
_STRESS = re.compile(rf"(?: ?[!%{_SYMBOLS}])*")
_MULTI_BUY = re.compile(rf"(?i)(?<!\S)(?:2 (?:{_FOR}) 1|3 (?:{_FOR}) 2)(?=$|[!,)]| [-–|])")
_QUOTES = tuple("\"'„“”«»")
_OPENING = (' "', "„", "“", "«", "« ", " »")
_INSIDE_PHRASE = TIGHT_GAPS - {" / ", "! "}
_SEGMENTS = re.compile(r"(?:^|(?<=, )|(?<= [-–|] ))(?:(?!, | [-–|] ).)+")
_SUSPECT = lexicon.NOISE | {"doubtful"}


def clean_name(name: str, brand: str = "") -> str:
    """The name without promotion, shouting and stuffing. The brand's words are none of those."""
    text = without(name, [found.span() for found in _LEFTOVERS.finditer(name)])
    # A bare amount may be what the product is worth, as for a deposit.
    text = without(text, [span for span in promotions(text, brand) if not _is_price(text[slice(*span)])])
    text = without(text, [found.span() for found in _ORNAMENTS.finditer(text)])
    text = without(text, _stuffing(text, brand))
    if not any(map(str.isalpha, text)):
        return name
    calm = without_shouting(text, brand)
    return with_capital(calm) if calm != name and not name[0].islower() else calm


def promotions(text: str, brand: str = "") -> list[Span]:
    """Where the text surely has promotion, shipping, a price or a mere `NEW`, with the marks that stress them."""
    line = split_line(text)
    offers = [found.span() for found in _MULTI_BUY.finditer(text)]
    if not offers and not any(word.groups & _SUSPECT or _is_amount(word) for word in line.words):
        return []
    spans, kept = word_spans(line, text), _places(brand, text)
    discounts = [found.span() for found in DISCOUNT.finditer(text)] + offers
    for place, (start, end) in enumerate(spans):
        if any(first == start - 1 for first, _ in discounts):  # its minus sign parts no phrases
            spans[place], line.gaps[place] = (start - 1, end), line.gaps[place][:-1]
    is_suspect = [
        (overlaps(span, discounts) or _may_be_noise(line, place)) and not overlaps(span, kept)
        for place, span in enumerate(spans)
    ]
    found = []
    for first, last in _runs(line, is_suspect):
        start, end = spans[first][0], spans[last][1]
        before, after = _STRESS.match(text[:start][::-1]), _STRESS.match(text, end)
        assert before and after
        marks = len(before[0].rstrip("! ")), len(after[0])
        is_quoted = start > 0 and text[start - 1] in _QUOTES and text[end : end + 1] in _QUOTES  # `Sign "SALE"`
        if not is_quoted and _stands_apart(
            line, first, last, overlaps((start, end), discounts), is_stressed=any(marks)
        ):
            found.append((start - marks[0], end + marks[1]))
    return _joined(found)


def _places(brand: str, text: str) -> list[Span]:
    start = text.lower().find(brand.lower()) if brand else -1
    return [(start, start + len(brand))] if start >= 0 else []


def _is_price(text: str) -> bool:
    return (quantity := read_quantity(text)) is not None and quantity.measures == MONEY


def _is_amount(word: Word) -> bool:
    return bool(word.quantity and word.quantity.measures in (MONEY, "share"))


def _may_be_noise(line: Line, place: int) -> bool:
    word = line.words[place]
    if "names" in word.groups or ("condition" in word.groups and "unused" not in word.groups):
        return False
    return "doubtful" in word.groups or _labels_price(line, place) or is_noise(line, place)


def _labels_price(line: Line, place: int) -> bool:
    return "price_labels" in line.words[place].groups and any(map(_is_amount, line.words[place + 1 : place + 2]))


def _runs(line: Line, is_suspect: list[bool]) -> Iterator[tuple[int, int]]:
    """The first and last of each row of suspect words that no punctuation parts.

    A word that is only doubtful may belong to the name, unless it is shouted or alone: `Crop Top Free Shipping`.
    """
    words, phrases = line.words, [0]
    for gap in line.gaps[1:-1]:
        phrases.append(phrases[-1] + (gap not in TIGHT_GAPS))
    for (suspect, _), run in groupby(range(len(words)), lambda place: (is_suspect[place], phrases[place])):
        places = list(run)
        firm = [
            at
            for at in places
            if not _is_only_doubtful(words[at])
            or _labels_price(line, at)
            or (line.is_cased and words[at].text.isupper())
        ]
        if suspect:
            yield (firm or places)[0], (firm or places)[-1]


def _is_only_doubtful(word: Word) -> bool:
    return "doubtful" in word.groups and word.groups.isdisjoint(lexicon.NOISE)


def _stands_apart(line: Line, first: int, last: int, has_discount: bool, is_stressed: bool) -> bool:
    words, run = line.words, line.words[first : last + 1]
    opens = not first or line.gaps[first] not in _INSIDE_PHRASE
    closes = last + 1 == len(words) or line.gaps[last + 1] not in _INSIDE_PHRASE
    neighbours = words[first - 1 : first] * (not opens) + words[last + 1 : last + 2] * (not closes)
    if all(map(_is_only_doubtful, run)):  # `*TOP*`, but `Crisps - Original`
        return opens and closes and is_stressed
    if opens and closes:
        return len(run) < len(words)
    if any(word.is_link for word in neighbours):  # `Mug with 2 Year Warranty`, `Great Gift for Dad Mug`
        return False
    if all(word.quantity for word in run):  # `Robe -50%`, but `Chips -30% Salz`
        return has_discount and (closes or not first)
    is_loud = line.is_cased and all(word.text.isupper() for word in run if not word.quantity)
    if (is_loud and not any(map(is_shouted, neighbours))) or has_discount or (is_stressed and closes):
        return True
    is_phrase = len(run) > 1 or bool(run[0].parts)
    if any("shipping" in word.groups for word in run):
        return is_phrase or len(run[0].key) >= SHORTEST_COMPOUND
    return is_phrase and (closes or (opens and len(words) > len(run) + 1))  # one word needs the rest: `For Sale Sign`


def _joined(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in spans:
        if merged and start <= merged[-1][1]:
            start = merged.pop()[0]
        merged.append((start, end))
    return merged


def _stuffing(text: str, brand: str) -> list[Span]:
    """A brand that opens the name twice, a part that only repeats earlier words, or a kind that comes thrice."""
    plain = text.lower().replace(",", "").split()
    if len(set(plain)) == len(plain):
        return []
    if brand and text.lower().startswith(f"{brand} {brand} ".lower()):
        return [(0, len(brand))]
    said: set[str] = set()
    repeats, stuffed = [], []
    for segment in _SEGMENTS.finditer(text):
        line = read_line(segment[0])
        keys = [word.key for word in line.words]
        # A colour, a size or a number may well come again, for a variant or another part.
        is_echo = len(said) == 1  # `Cluck, Cluck, Moose`
        if keys and said.issuperset(keys) and all(map(_may_be_stuffed, line.words)) and not is_echo:
            repeats.append(segment.span())
        said.update(keys)
        counts = Counter(keys)
        for place, (start, end) in enumerate(word_spans(line, segment[0])):
            word, near = line.words[place], line.words[max(place - 1, 0) : place + 2]
            is_alone = sum(other.key == word.key for other in near) == 1 and not any(map(_binds, near))
            is_free = line.gaps[place] == " " and line.gaps[place + 1] in (" ", "") and not line.governors
            is_again = counts[word.key] >= STUFFED and keys.index(word.key) < place
            if is_again and is_alone and is_free and word.key in lexicon.keys("kinds", "accessories"):
                stuffed.append((segment.start() + start, segment.start() + end))
    return repeats or stuffed


def _may_be_stuffed(word: Word) -> bool:
    is_variant = word.colour or word.groups & {"sizes", "materials"}
    return word.key.isalpha() and len(word.key) >= SHORTEST_STUFFED and not (word.role or word.is_bound or is_variant)


def _binds(word: Word) -> bool:
    return word.role not in (None, Role.CONJUNCTION) or word.is_number or word.is_measure


def without_shouting(text: str, brand: str = "") -> str:
    """Among small letters, only an everyday word is surely shouted: `STRANDMON` may be how its maker writes it."""
    if not re.search(r"[A-ZÀ-Þ]{4}", text):
        return text
    line = split_line(text)
    kept = _places(brand, text) if brand in text else []
    words = [pair for pair in zip(line.words, word_spans(line, text), strict=True) if not overlaps(pair[1], kept)]
    plain = [word for word, _ in words if not (word.is_code or word.is_measure)]
    is_all_shouted = all(word.text == word.text.upper() or "ß" in word.text for word in plain)
    if not any(map(is_shouted, plain)) and (not is_all_shouted or len(plain) < 2):
        return text
    for word, (start, end) in reversed(words if is_all_shouted else list(_stressed(words))):
        if word.quantity:
            text = text[:start] + write(word, is_cased=True, title_case=False) + text[end:]
        elif not word.is_code and (len(word.key) > 1 or word.is_link):
            calm = " ".join(map(by_rule, text[start:end].split(" ")))
            text = text[:start] + (with_capital(calm) if text[:start].endswith(_OPENING) else calm) + text[end:]
    return text


def _stressed(words: list[tuple[Word, Span]]) -> Iterator[tuple[Word, Span]]:
    """Whole rows of shouted everyday words. Half a row would spoil a name: `COLOR WOW`."""
    for is_loud, pairs in groupby(words, lambda pair: pair[0].text.isupper() and pair[0].key.isalpha()):
        row = [
            pair for pair in pairs if pair[0].key.upper() != lexicon.SPELLINGS.get(pair[0].key) and len(pair[0].key) > 1
        ]
        may_be_acronym = sum(len(word.key) for word, _ in row) <= LONGEST_ACRONYM  # `FIFA`
        if (
            is_loud
            and not may_be_acronym
            and any(is_shouted(word) for word, _ in row)
            and all(map(_is_ordinary, (word for word, _ in row)))
        ):
            yield from row


def _is_ordinary(word: Word) -> bool:
    return word.is_link or (is_everyday(word) and (is_shouted(word) or word.key in lexicon.SPELLINGS))
