"""A choice of words as text: with its listings' punctuation, and each word as the careful sellers write it."""

from collections.abc import Callable, Sequence

from data_prep.text.capitals import close_brackets, with_capital, write
from data_prep.text.words import Word
from titlegen.listings.consensus.table import Table
from titlegen.listings.spelling import best_spellings

_CLOSING, _SEPARATORS = ')]"”“»«', (", ", " - ", " – ")

Spell = Callable[[Word], str | None]  # a house style's way to write a word, if it has one


def title_text(table: Table, number: int, rows: Sequence[int], spell: Spell | None = None) -> str:
    """For the set of this number."""
    if not rows:
        return ""
    words, gaps, offers, is_first = table.words, table.gaps, table.sets[number], table.is_first
    spellings, title_case = best_spellings(offers.listings, {words[row].key for row in rows}), offers.language == "en"
    small = [word for word, _ in spellings.values() if word.text.islower() and not word.is_link]
    title_case = title_case and not (len(small) == 1 and "editions" in small[0].groups)  # `iPad mini`
    text, previous = "", -1
    for row in rows:
        if previous < 0:
            text = gaps[row].lstrip("-–—,;:./+&!?)] ") if is_first[row] else ""
        elif row != previous + 1 or is_first[row]:
            text += _closing(table, previous) + _junction(table, previous, row)
        else:
            text += " " if previous == rows[0] and gaps[row] in _SEPARATORS else gaps[row]  # not `Sony - A7`
        key, previous = words[row].key, row
        word, is_cased = spellings[key]
        if (
            word.text.islower()
            and words[row].text == word.text.title()
            and table.listings[table.listing_of[row]].is_cased
        ):
            word = words[row]  # not `noir Mat` from `Noir Mat`
        text += (spell and spell(word)) or write(word, is_cased, title_case)
    return with_capital(close_brackets(text + _closing(table, previous)))


def _closing(table: Table, row: int) -> str:
    """The brackets and quotes after a word, which go again if their partner does, or the dot of `2tlg.`."""
    listing = table.listing_of[row]
    gap = table.listings[listing].gaps[row + 1 - table.listing_starts[listing]]
    if gap.startswith(".") and table.words[row].text[-2:].isalpha() and table.words[row].quantity:
        return "."
    return "".join(mark for mark in gap.split(" ")[0] if mark in _CLOSING) or ")" * (")" in gap)


def _junction(table: Table, before: int, after: int) -> str:
    """What stands between words that were no neighbours. A comma ends `for iPhone 12`, and parts two numbers."""
    one, two, gap = table.words[before], table.words[after], table.gaps[after]
    if one.is_link:
        return "" if one.text[-1] in "'’" else " "
    if gap[-1:] in ("(", "["):
        return " " + gap[-1]
    if gap in _SEPARATORS and table.listing_of[before] == table.listing_of[after]:
        return gap
    is_caught = table.governed[before] and not table.governed[after] and not two.role
    are_numbers = one.text[-1].isdigit() and two.is_number and not two.is_model_number
    # After a closing colour, another seller's phrase is an afterthought: `Watch - Black, Activity Tracker`.
    is_closed = one.colour and table.begins_part[before] and not table.is_first[before]
    is_afterthought = is_closed and table.listing_of[before] != table.listing_of[after] and not two.role
    return ", " if is_caught or are_numbers or is_afterthought else " "
