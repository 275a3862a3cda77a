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
ENGLISH, GERMAN = "en", "de"
BORROWED = 0.4  # of a sign: listings in any language borrow English words
COMPOUND = 0.5  # of a sign: a long, unknown word may be German
LONG_WORD = 9  # letters
CLEAR = 0.8  # signs; a language that the record doesn't name needs this lead
OVERRULING = 1.5  # and this one, if no listing shows the language that the record does name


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
    lines = [_words(listing) for listing in record.listings]
    found = [_language(words, record.lang) for words in lines]
    if record.lang in KNOWN and record.lang not in found:
        found = [_language(words, record.lang, OVERRULING) for words in lines]
    counts = Counter(found)
    main = max(KNOWN, key=lambda language: (counts[language], language == record.lang))
    # What sellers in the main language write too is a name, and shows nothing: `88 Rue du Rhone`.
    names = {word.key for words, language in zip(lines, found, strict=True) if language == main for word in words}
    is_known = counts[main] > 0 or (main == record.lang and not any(found))
    for place, words in enumerate(lines):
        if found[place] is None:
            found[place] = main if is_known and all(word.language in (main, None) for word in words) else None
        elif found[place] not in (main, _language([word for word in words if word.key not in names], record.lang)):
            found[place] = None
    return found


def _words(listing: str) -> list[Word]:
    """Those that may give a language away. An edition's `Plus` is not French."""
    words = {word.key: word for word in split_line(without_extras(listing)).words}
    return [word for word in words.values() if (word.language or word.frequencies) and "editions" not in word.groups]


def _language(words: Sequence[Word], expected: str | None, clear: float = CLEAR) -> str | None:
    scores = dict.fromkeys(lexicon.CODES, 0.0)
    for language in filter(None, (word.language for word in words)):
        scores[language] += BORROWED if language == ENGLISH else 1
    second, first = sorted(scores, key=scores.__getitem__)[-2:]
    lead = scores[first] - scores[second]
    if first == expected:
        return first if lead > 0 else None
    if first != GERMAN:  # `Lippenpflege` is in no list, and speaks against `Bebe` being French
        lead -= COMPOUND * sum(map(_may_be_compound, words[1:]))
    return first if lead >= clear else None


def _may_be_compound(word: Word) -> bool:
    return not word.language and len(word.key) >= LONG_WORD and word.key.isalpha() and not any(word.frequencies or ())
