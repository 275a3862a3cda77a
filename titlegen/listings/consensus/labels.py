"""What the word network should believe of each row, from its record's reference and checklist."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

import numpy as np

from data_prep.languages import unaccented
from data_prep.records import Record
from data_prep.text.capitals import write
from data_prep.text.grounding import atoms
from data_prep.text.meaning import read_line
from data_prep.text.words import Word
from titlegen.evaluation.checklist import Capitals
from titlegen.listings.consensus.networks import Beliefs
from titlegen.listings.consensus.table import Array, Table
from titlegen.listings.offers import Offers
from titlegen.listings.spelling import best_spellings

UNKNOWN = -1.0


class _Spelled:
    """Words as one run of letters and digits, so that a phrase is found whatever its spaces, accents and plural."""

    def __init__(self, words: Sequence[Word]) -> None:
        parts = [atoms(unaccented(word.text.lower())) for word in words]
        self.texts = list(map("".join, parts))
        self._text = "".join(self.texts)
        self._owners = [place for place, text in enumerate(self.texts) for _ in text]
        self._bounds = set(accumulate((len(atom) for own in parts for atom in own), initial=0))

    def find(self, phrase: str) -> Iterator[range]:
        """The words of each occurrence."""
        text = "".join(atoms(unaccented(phrase.lower())))
        forms = {text, text + "s", text.removesuffix("s"), text + "n", text + "e"} if len(text) > 3 else {text}
        for form in sorted(filter(None, forms)):
            start = self._text.find(form)
            while start >= 0:
                if start in self._bounds and start + len(form) in self._bounds:
                    yield range(self._owners[start], self._owners[start + len(form) - 1] + 1)
                start = self._text.find(form, start + 1)

    def has(self, phrase: str) -> bool:
        return any(self.find(phrase))


def labels(table: Table) -> Beliefs:
    """`UNKNOWN` where the record doesn't tell, as for all that needs a checklist if it has none."""
    found = Beliefs(*np.full((len(Beliefs._fields), len(table.words)), UNKNOWN, np.float32))
    for offers, (first, end) in zip(table.sets, pairwise(table.set_starts), strict=True):
        spelled = [_Spelled(listing.words) for listing in table.listings[first:end]]
        rows = [slice(*table.listing_starts[number : number + 2]) for number in range(first, end)]
        reference = read_line(offers.record.references[0]).words
        for own, text in zip(rows, spelled, strict=True):
            _from_reference(Beliefs(*(column[own] for column in found)), table.words[own], text, reference)
        if offers.record.has_checklist:
            whole = slice(rows[0].start, rows[-1].stop)
            found.miscased[whole] = _miscased(offers, table.words[whole])
            for own, columns in zip(rows, _from_checklist(offers.record, spelled, table, rows), strict=True):
                found.essential[own], found.missed[own], found.noisy[own], found.joined[own] = columns
    return found


def _from_reference(found: Beliefs, words: Sequence[Word], own: _Spelled, reference: Sequence[Word]) -> None:
    theirs, allowed = _Spelled(reference), Counter(word.sense for word in reference)
    neighbours = {(one.sense, two.sense) for one, two in pairwise(reference)}
    follows = [words[0].sense == reference[0].sense if reference else False]
    for place, (one, two) in enumerate(pairwise(words)):
        follows.append((one.sense, two.sense) in neighbours or theirs.has(" ".join(own.texts[place : place + 2])))
    found.follows[:] = follows
    # Of a word's repeats, those stay that have the reference's neighbours.
    company = np.add(follows, [*follows[1:], False], dtype=int)
    used = Counter[str]()
    for place in np.argsort(-company, kind="stable"):
        word = words[place]
        is_listed = used[word.sense] < (allowed[word.sense] or theirs.has(word.text))
        found.wanted[place] = is_listed and bool(company[place] or not word.is_link)
        used[word.sense] += 1
    found.stops[1:] = np.where(found.wanted[:-1], 1 - found.wanted[1:], UNKNOWN)
    found.resumes[1:] = np.where(found.wanted[1:], 1 - found.wanted[:-1], UNKNOWN)


def _miscased(offers: Offers, words: Sequence[Word]) -> list[bool]:
    capitals = Capitals(offers.record.references[0], offers.record.listings)
    spellings = best_spellings(offers.listings, {word.key for word in words})
    return [capitals.are_wrong(write(*spellings[word.key], title_case=offers.language == "en")) for word in words]


def _from_checklist(record: Record, spelled: list[_Spelled], table: Table, rows: list[slice]) -> Iterator[Array]:
    """For each listing, [essential, missed, noisy, joined] by word."""
    needs = [
        [[span for text in need.split("|") for span in one.find(text)] for need in record.needs] for one in spelled
    ]
    reference = _Spelled(read_line(record.references[0]).words)
    never = [phrase for phrase in record.never if not reference.has(phrase)]
    pairs = [set(table.pairs[1][own]) for own in rows]
    for number, (one, own) in enumerate(zip(spelled, rows, strict=True)):
        essential, missed, noisy, joined = columns = np.zeros((4, len(one.texts)))
        silent = [
            [other for other in range(len(rows)) if not bits >> other & 1] for bits in table.tellers[table.facts[own]]
        ]
        apart = [[other for other in range(len(rows)) if pair not in pairs[other]] for pair in table.pairs[1][own]]
        for need, spans in enumerate(needs[number]):
            for span in spans:
                for place in span:
                    # Of several ways to say it, the first counts as the one that the listing needs.
                    essential[place] = max(essential[place], place in spans[0] and _all_overlap(spans, place))
                    for column, others in ((missed, silent[place]), (joined, apart[place] * (place > span[0]))):
                        lacking = sum(not needs[other][need] for other in others) / max(len(others), 1)
                        column[place] = max(column[place], lacking)
        missed[[not others for others in silent]] = UNKNOWN
        joined[[not others for others in apart]] = UNKNOWN
        for span in (span for phrase in never for span in one.find(phrase)):
            noisy[span] = 1
        yield columns


def _all_overlap(spans: list[range], place: int) -> bool:
    return all(place in span or span[0] > spans[0][-1] or span[-1] < spans[0][0] for span in spans)
