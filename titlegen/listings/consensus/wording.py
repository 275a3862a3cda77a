"""A choice of words as text: with its listings' punctuation, and each word as the careful sellers write it."""

from collections.abc import Sequence

from data_prep.text.capitals import close_brackets, with_capital, write
from titlegen.listings.consensus.table import Table
from titlegen.listings.spelling import best_spellings

_CLOSING, _SEPARATORS = ')]"”“»«', (", ", " - ", " – ")


def title_text(table: Table, number: int, rows: Sequence[int], language: str) -> str:
    """For the set of this number."""
    words, gaps = table.words, table.gaps
    spellings = best_spellings(table.sets[number].listings, {words[row].key for row in rows})
    text, previous = "", -1
    for row in rows:
        if previous < 0:
            gap = gaps[row].lstrip("-–—,;:./+&!)] ") if table.is_first[row] else ""
        elif row == previous + 1 and not table.is_first[row]:
            gap = " " if previous == rows[0] and gaps[row] in _SEPARATORS else gaps[row]  # `Sony - A7`
        else:
            gap = _closing(table, previous) + _junction(table, previous, row)
        text += gap + write(*spellings[words[row].key], title_case=language == "en")
        previous = row
    return with_capital(close_brackets(text + _closing(table, previous))) if text else ""


def _closing(table: Table, row: int) -> str:
    """The brackets and quotes after a word. They go again if their partner does."""
    listing = table.listing_of[row]
    gap = table.listings[listing].gaps[row + 1 - table.listing_starts[listing]]
    return "".join(mark for mark in gap.split(" ")[0] if mark in _CLOSING) or ")" * (")" in gap)


def _junction(table: Table, before: int, after: int) -> str:
    """What stands between words that were no neighbours. A comma ends `for iPhone 12`, and parts two numbers."""
    one, two, gap = table.words[before], table.words[after], table.gaps[after]
    if one.text[-1] in "'’" and one.is_link:
        return ""
    if "(" in gap or "[" in gap:
        return " " + gap.strip()[-1]
    is_set_off = gap in _SEPARATORS and not one.is_link and table.listing_of[before] == table.listing_of[after]
    if is_set_off:
        return gap
    is_caught = table.governed[before] and not table.governed[after] and not two.role
    are_numbers = one.text[-1].isdigit() and two.is_number and not two.is_model_number
    return ", " if is_caught or are_numbers else " "
