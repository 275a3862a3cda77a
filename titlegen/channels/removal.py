"""Take what a channel bans out of a title, wherever that leaves it true."""

import re
from collections import Counter
from collections.abc import Iterator

from data_prep.languages import lexicon
from data_prep.languages.lexicon import Role
from data_prep.records import Record
from data_prep.roles import known_roles
from data_prep.text.lines import Line, split_line
from data_prep.text.meaning import read_line
from data_prep.text.names import SHORTEST_COMPOUND, promotions
from data_prep.text.spans import Span, closed_up, overlaps, without, word_spans
from data_prep.text.words import COMPATIBILITIES, NEGATIONS, Word
from titlegen.slots.senses import word_stems

_NAMING_ROLES = ("brand", "maker", "model", "code")
_VITAL = frozenset(("caveats", "accessories"))
_PROMOTION = frozenset(("promotion", "shipping"))
_PLAIN_WORD = re.compile(r"(?<!\w)[^\W\d_]{2,}(?:['’]s)?(?!\w)")
_MARKS = "®™©"
_SAYS_NOTHING = f"!?_|¦^¬{{}}()[],;:{_MARKS}"  # not even beside a number, unlike `<`, `$`, `%` and `"`


def remove_words(title: str, banned: re.Pattern[str], record: Record) -> str:
    for found in reversed(list(banned.finditer(title))):
        if title[found.start() : found.end()] == found[0] and (span := _removable(title, found.span(), record)):
            title = closed_up(title[: span[0]], title[span[1] :])
    return title


def remove_promotion(title: str, record: Record) -> str:
    """What surely is promotion goes, and so does a phrase of it that ends a part: `Camera with Free Shipping`."""
    title = without(title, promotions(title, brand_in(title, record)))
    for (start, end), word in reversed(likely_promotion(title, record)):
        is_sure = not re.match(r" ?\w", title[end:]) if word.parts else len(word.key) >= SHORTEST_COMPOUND
        if is_sure and (span := _removable(title, (start, end), record)):
            title = without(title, [span])
    return title


def likely_promotion(title: str, record: Record) -> list[tuple[Span, Word]]:
    """It may still be part of a name: `Black Friday Shirt`. `Shipping Crate` and `Bill of Sale` surely are."""
    line = split_line(title)
    words = line.words
    places = [
        place
        for place, word in enumerate(words)
        if "names" not in word.groups
        and (
            not _PROMOTION.isdisjoint(word.groups)
            if word.parts
            else "promotion" in word.groups and not (place and words[place - 1].role is Role.LINK)
        )
    ]
    if not places:
        return []
    spans, names = word_spans(line, title), list(names_in(title, record))
    return [(spans[place], words[place]) for place in places if not overlaps(spans[place], names)]


def remove_repeats(title: str, most: int, record: Record) -> str:
    """A word that comes too often goes where it only leads up to another: `Dog Bed Dog Mat (Dog) Toy`."""
    for start, end in reversed(repeats(title, most)):
        before, after = read_line(title[:start]).words[-1:], read_line(title[end:]).words[:1]
        leads = title[end : end + 1] == " " and title[end + 1 : end + 2].isalpha() and after and not after[0].is_link
        is_bound = any(word.is_number for word in before) or any(len(word.key) < 3 for word in after)  # `USB A`
        is_noun = re.search(rf"(?i)\b{re.escape(title[start:end])}[,;]", title)  # `Salt Mill, … Spice Mill Set`
        if leads and not (is_bound or is_noun) and _removable(title, (start, end), record):
            title = without(title, [(start, end)])
    return title


def repeats(title: str, most: int) -> list[Span]:
    """Each word that has already come `most` times. Figures, units and the small words don't count."""
    seen: Counter[tuple[str, ...]] = Counter()
    spans = []
    for found in _PLAIN_WORD.finditer(title):
        word = found[0].lower()
        if word not in lexicon.UNITS and not lexicon.role_of(word):
            seen[word_stems(word)] += 1
            spans += [found.span()] * (seen[word_stems(word)] > most)
    return spans


def _removable(title: str, banned: Span, record: Record) -> Span | None:
    """What goes with the banned text: the rest of a phrase of noise, and a link that would be left hanging."""
    line = read_line(title)
    words, spans = line.words, word_spans(line, title)
    places = [place for place, span in enumerate(spans) if overlaps(banned, [span])]
    if overlaps(banned, names_in(title, record)):
        return None
    if not places:
        return banned
    first, last = places[0], places[-1]
    for place in places:
        is_split = spans[place][0] < banned[0] or banned[1] < spans[place][1]  # the `Free` of `Sugar Free`
        if is_split and not _is_noise(words[place]):
            return None
    if _carries_meaning(line, first, last):
        return None
    before = words[first - 1] if first and line.gaps[first] in (" ", "") else None
    after = words[last + 1] if last + 1 < len(words) and line.gaps[last + 1] == " " else None
    if after and after.role is Role.CONJUNCTION:
        last += 1  # `with A and B` keeps its `with`
    elif before and before.is_link and (before.role is Role.CONJUNCTION or not after or after.is_link):
        first -= 1
    return min(banned[0], spans[first][0]), max(banned[1], spans[last][1])


def _is_noise(word: Word) -> bool:
    return not lexicon.NOISE.isdisjoint(word.groups)


def _carries_meaning(line: Line, first: int, last: int) -> bool:
    """Whether the rest of the line would say something else without these words."""
    words, gaps = line.words[first : last + 1], line.gaps
    inner_gaps = [gaps[place] for place in (first, last + 1) if 0 < place < len(line.words)]
    if any(gap and " " not in gap for gap in inner_gaps):
        return True
    if all(map(_is_noise, words)):
        return False
    governors = line.governors[first : last + 2] if line.governors else []
    if any(one and (one.denies or one.role in COMPATIBILITIES) and one not in words for one in governors[:1]):
        return True
    if any(one in words for one in governors[len(words) :] if one and one.role is not Role.INCLUSION):
        return True
    if words[-1].is_link and words[-1].role in (*NEGATIONS, *COMPATIBILITIES):
        return True
    word = words[0]
    is_edition = "editions" in word.groups and first > 0 and gaps[first] == " "
    return len(words) == 1 and (word.is_code or word.is_measure or is_edition or not _VITAL.isdisjoint(word.groups))


def remove_characters(title: str, banned: re.Pattern[str], record: Record) -> str:
    names, line = list(names_in(title, record)), read_line(title)
    spans = word_spans(line, title)
    figures = [span for span, word in zip(spans, line.words, strict=True) if word.is_code or word.is_measure]
    quantities = [span for span, word in zip(spans, line.words, strict=True) if word.quantity and not word.parts]

    def replacement(found: re.Match[str]) -> str:
        run, (start, end) = found[0], found.span()
        if overlaps((start, end), quantities) or any(character.isalnum() or character in "&+" for character in run):
            return run
        if run in "♥❤" and title[:start].strip() and title[end:].strip():  # `I ❤ NY`
            return run
        if overlaps((start, end), names) and (record.slots or run.strip(_MARKS)):
            return run
        if overlaps((start - 1, start), spans) and overlaps((end, end + 1), spans):
            # `Battery/Charger` may part; `P!nk` and `AB_123` may not.
            return run if run.strip(f"/|_,;-{_MARKS}") or overlaps((start - 1, end + 1), figures) else " "
        beside_number = title[:start][-1:].isdigit() or title[end:][:1].isdigit()
        between_numbers = title[:start].rstrip()[-1:].isdigit() and title[end:].lstrip()[:1].isdigit()
        counts = between_numbers or (beside_number and run.strip("*"))
        return run if counts and run.strip(_SAYS_NOTHING) else ""

    shorter = banned.sub(replacement, title)
    return title if shorter == title else closed_up(shorter, "")


def brand_in(title: str, record: Record) -> str:
    brands = (
        value
        for slot, values in record.slots.items()
        if known_roles().look_up(slot)[0] in ("brand", "maker")
        for value in values
    )
    return next((brand for brand in brands if brand.lower() in title.lower()), "")


def names_in(title: str, record: Record) -> Iterator[Span]:
    """Where the title has a brand or a model's name."""
    names = [
        value
        for slot, values in record.slots.items()
        for value in values
        if known_roles().look_up(slot)[0] in _NAMING_ROLES and not lexicon.is_no_brand(value)
    ]
    line = read_line(title)
    if record.listings and line.words and title[0].isalnum() and not _is_noise(line.words[0]):
        # Listings don't say which word is the brand. It is most often the first, if most sellers write it so.
        first = title.partition(" ")[0]
        agreeing = sum(first.casefold() in listing.casefold().split() for listing in record.listings)
        names += [first] * (2 * agreeing > len(record.listings) and "doubtful" not in line.words[0].groups)
    for name in names:
        yield from (found.span() for found in re.finditer(re.escape(name), title, re.IGNORECASE))
    yield from (span for span, word in zip(word_spans(line, title), line.words, strict=True) if "names" in word.groups)
