"""What a product's new title adds to its old one, from which column, and what it leaves out."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from data_prep.records import Record
from data_prep.text.tokenizer import PIECE
from titlegen.generation.batch import Result
from titlegen.system import Title


def note_changes(result: Result, record: Record, title: Title) -> None:
    if (old := title.present or record.present_title) is not None:
        result["old_title"] = old
        result["added"], result["removed"] = _changes(record, old, title.text, title.sources)
    if title.fixed:
        result["fixed"] = [phrase for phrase in title.fixed if phrase in title.text]


def _changes(record: Record, old: str, new: str, sources: Sequence[tuple[str, str]]) -> tuple[list[str], list[str]]:
    """`Vendor: Kalo` for each addition, and the words that went."""
    if old == new or not new:
        return [], []
    columns, rest, added = record.product.columns if record.product else {}, new, []
    before = set(PIECE.findall(old.casefold()))
    if is_kept := old in new:
        rest = new.replace(old, "|", 1)
    for slot, text in sources or [(slot, value) for slot, values in record.slots.items() for value in values]:
        if text and text in rest and (is_kept or not before.issuperset(PIECE.findall(text.casefold()))):
            added.append(f"{columns.get(slot, slot)}: {text}")
            rest = "|".join(rest.rsplit(text, 1))
    return [*added, *_lacking(rest, before)], [] if is_kept else list(_lacking(old, set(PIECE.findall(new.casefold()))))


def _lacking(text: str, words: set[str]) -> Iterator[str]:
    """The stretches of the text that have none of these words."""
    for is_there, stretch in groupby(PIECE.finditer(text), lambda word: word[0].casefold() in words):
        if not is_there:
            found = list(stretch)
            start, end = found[0].start(), found[-1].end()
            yield from filter(None, map(str.strip, text[start : end + text.startswith("%", end)].split("|")))
