"""A set's title in each language that its listings are written in."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from data_prep.languages import KNOWN, lexicon
from data_prep.records import Record
from data_prep.text.lines import split_line
from data_prep.text.noise import without_extras
from data_prep.text.words import Word
from titlegen.generation.batch import Result

NO_LISTING = "no-listing-in-language"
ENGLISH = "en"
BORROWED = 0.4  # of a sign: listings in any language borrow English words
CLEAR = 0.8  # signs; a language that the record doesn't name needs this lead


def in_each_language(records: Iterable[Record]) -> Iterator[Record]:
    """Each set once for each language, with only the listings in that language. Other records pass as they are."""
    for record in records:
        if not record.listings:
            yield record
            continue
        spoken = _languages(record)
        if KNOWN.keys().isdisjoint(spoken):  # its title is then in the record's own language, or in none
            yield from (replace(record, lang=code, listings=()) for code in KNOWN if code != record.lang)
            yield record
            continue
        for language in KNOWN:
            own = tuple(listing for listing, its in zip(record.listings, spoken, strict=True) if its == language)
            yield replace(record, lang=language, listings=own)


def with_languages(write_titles: Callable[[list[Record]], list[Result]], records: list[Record]) -> list[Result]:
    """The results for what `in_each_language` yields. Each names its language, and says so if no listing has that."""
    results = write_titles(records)
    for record, result in zip(records, results, strict=True):
        result["lang"] = record.lang
        if record.kind == "listings" and record.lang and not record.listings:
            result["flags"] = [NO_LISTING]
    return results


def _languages(record: Record) -> list[str | None]:
    """Each listing's. Those that show none, such as `Sony WH-1000XM4`, go with the set's main language."""
    lines = [_signs(listing) for listing in record.listings]
    found = [_language(signs, record.lang) for signs in lines]
    counts = Counter(found)
    main = max(KNOWN, key=lambda language: (counts[language], language == record.lang))
    # What sellers in the main language write too is a name, and shows nothing: `88 Rue du Rhone`.
    names = {word.key for signs, language in zip(lines, found, strict=True) if language == main for word in signs}
    for place, signs in enumerate(lines):
        if found[place] is None:
            found[place] = main if counts[main] and all(word.language == main for word in signs) else None
        elif found[place] not in (main, _language([word for word in signs if word.key not in names], record.lang)):
            found[place] = None
    return found


def _signs(listing: str) -> list[Word]:
    """The words that give a language away. An edition's `Plus` is not French."""
    words = {word.key: word for word in split_line(without_extras(listing)).words}
    return [word for word in words.values() if word.language and "editions" not in word.groups]


def _language(signs: Sequence[Word], expected: str | None) -> str | None:
    scores = dict.fromkeys(lexicon.CODES, 0.0)
    for word in signs:
        scores[str(word.language)] += BORROWED if word.language == ENGLISH else 1
    second, first = sorted(scores, key=scores.__getitem__)[-2:]
    lead = scores[first] - scores[second]
    return first if lead >= CLEAR or (lead > 0 and first == expected) else None
