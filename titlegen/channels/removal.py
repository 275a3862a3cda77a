"""Take banned words and characters out of a title, wherever that leaves it true."""

import re
from collections.abc import Iterator

from data_prep.grounding_words import CONNECTORS, is_brand_slot, is_no_brand
from data_prep.records import Record
from titlegen.listings import lexicon
from titlegen.listings.lexicon import Phrase, Role

Span = tuple[int, int]

_NAME_SLOT = re.compile(r"(?i)\b(?:manufacturer|hersteller|fabricant|vendor|model|modell|modèle|mpn)\b")
_GOVERNING = {Role.NEGATION, Role.WIDE_NEGATION, Role.COMPATIBILITY, Role.COMPATIBILITY_ALONE}
_JOINING = {Role.CONJUNCTION, Role.INCLUSION, Role.LINK}
_MARKS = "®™©"
_SAYS_NOTHING = f"!?_|¦^¬{{}}()[],;:{_MARKS}"  # not even beside a number, unlike `<`, `$`, `%` and `"`


def remove_words(title: str, banned: re.Pattern[str], record: Record) -> str:
    for found in reversed(list(banned.finditer(title))):
        start, end = found.span()
        before, after = title[:start], title[end:]
        if title[start:end] != found[0] or _overlaps((start, end), _names(title, record)):
            continue
        in_compound = re.search(r"[^\W_][-/.'’&]$", before) or re.match(r"[-/.'’&][^\W_]|\+", after)
        if not in_compound and not _carries_meaning(before.split(), found[0].split(), after.split()):
            title = _closed_up(before, after)
    return title


def _carries_meaning(before: list[str], phrase: list[str], after: list[str]) -> bool:
    """`ohne`, the `Akku` after it, the `Free` of `Sugar Free`, and either half of `64 GB`."""
    if len(phrase) > 1 and _role(phrase[-1]) not in _GOVERNING and not (before and _role(before[-1]) in _GOVERNING):
        return False
    if any(_role(word) in _GOVERNING for word in (*before[-1:], *phrase)):
        return True
    word = phrase[0].lower()
    if before and before[-1][-1].isalnum() and lexicon.key_of(word) in lexicon.NEGATION_ENDINGS | lexicon.EDITIONS:
        return True
    if after and lexicon.key_of(after[0]) in lexicon.NEGATION_ENDINGS:
        return True
    is_unit = word in lexicon.UNITS and bool(before) and before[-1][-1].isdigit()
    return is_unit or (any(map(str.isdigit, word)) and word.replace("@", "").isalnum())


def _closed_up(before: str, after: str) -> str:
    """Join what stood around a gap, without the connector or brackets that it leaves hanging."""
    if brackets := re.match(r"\s*[)\]]", after) if re.search(r"[(\[]\s*$", before) else None:
        before, after = before.rstrip()[:-1], after[brackets.end() :]
    left, right = before.split(), after.split()
    if right and _role(right[0]) is Role.CONJUNCTION:
        del right[0]  # `with A and B` keeps its `with`
    elif left and (_role(left[-1]) is Role.CONJUNCTION or (_joins(left[-1]) and not (right and _is_word(right[0])))):
        del left[-1]
    text = re.sub(r" ([,;:)\]])", r"\1", " ".join(left + right))
    text = re.sub(r"([,;|]| [-–])(?: ?[,;|]| [-–](?= ))+|(?<=\()[ ,]+|[ ,]+(?=\))", r"\1", text)
    return re.sub(r"^(?:[,;|]|[-–] )\s*|(?:\s*[,;|]| [-–])$", "", text)


def _is_word(text: str) -> bool:
    return text[0].isalnum() and _role(text) is None


def _joins(word: str) -> bool:
    return _role(word) in _JOINING or word.lower() in CONNECTORS - {"s", "d", "l"}


def _role(word: str) -> Role | None:
    return lexicon.ROLES.get(word.lower().strip("(),"))


def remove_characters(title: str, banned: re.Pattern[str], record: Record) -> str:
    names = list(_names(title, record))

    def replacement(found: re.Match[str]) -> str:
        run, (start, end) = found[0], found.span()
        left, right = title[:start].rpartition(" ")[2], title[end:].partition(" ")[0]
        if _overlaps((start, end), names) and (record.slots or run.strip(_MARKS)):
            return run
        if any(character.isalnum() or character in "&+" for character in run):
            return run
        if left[-1:].isalnum() and right[:1].isalnum():  # `Battery/Charger` may part; `P!nk` and `AB_123` may not
            return " " if not run.strip(f"/|_,;-{_MARKS}") and not re.search(r"\d", left + right) else run
        beside_number = left[-1:].isdigit() or right[:1].isdigit()
        between_numbers = re.search(r"\d ?$", title[:start]) and re.match(r" ?\d", title[end:])
        counts = between_numbers or (beside_number and run.strip("*"))
        return run if counts and run.strip(_SAYS_NOTHING) else ""

    shorter = banned.sub(replacement, title)
    return title if shorter == title else _closed_up(shorter, "")


def _names(title: str, record: Record) -> Iterator[Span]:
    """Where the title has a brand or a model's name."""
    names = [
        value
        for slot, values in record.slots.items()
        for value in values
        if (is_brand_slot(slot) or _NAME_SLOT.search(slot)) and not is_no_brand(value)
    ]
    if record.listings and (first := title.partition(" ")[0]):
        # Listings don't say which word is the brand. It is most often the first, if most sellers write it so.
        key = lexicon.key_of(first)
        is_noise = any(len(keys) == 1 and kind is not Phrase.NAME for keys, kind in lexicon.PHRASES.get(key, ()))
        agreeing = sum(first.casefold() in listing.casefold().split() for listing in record.listings)
        names += [first] * (2 * agreeing > len(record.listings) and not is_noise and first[0].isalnum())
    for name in names:
        yield from (found.span() for found in re.finditer(re.escape(name), title, re.IGNORECASE))
    words = list(re.finditer(r"\S+", title))
    keys = [lexicon.key_of(word[0]) for word in words]
    for place, key in enumerate(keys):
        for known, kind in lexicon.PHRASES.get(key, ()):
            if kind is Phrase.NAME and tuple(keys[place : place + len(known)]) == known:
                yield words[place].start(), words[place + len(known) - 1].end()


def _overlaps(span: Span, others: Iterator[Span] | list[Span]) -> bool:
    return any(start < span[1] and span[0] < end for start, end in others)
