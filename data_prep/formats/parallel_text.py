"""Parallel text: a `.src` file of lines such as `_brand ACME _cat Phones`, and its titles in a `.tgt` beside it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import repeat, zip_longest
from pathlib import Path
from typing import Any

from data_prep.errors import UserError
from data_prep.formats.source import Source, open_source
from data_prep.records import Record

_SLOT = re.compile(r"(?:^|\s)_([^\W_]\S*)(?=\s|$)")
_LANGUAGE_TAG = re.compile(r"\s*<2?([A-Za-z]{2}(?:[-_][A-Za-z]{2})?)>")
_PLACEHOLDER = re.compile(r"^\$\w+\|")  # the paper's `$brand|ACME`


def is_parallel_text(source: Source) -> bool:
    return _sibling(source.path, "src", "tgt") is not None or _has_slots(source.head.lstrip().partition("\n")[0])


def refuse_titles_alone(source: Source) -> None:
    if inputs := _sibling(source.path, "tgt", "src"):
        raise UserError(f"{source.name}: holds only titles; give {inputs}, and they are read with it")


def read_parallel_text(source: Source) -> Iterator[Any]:
    """A file with no slot names at all has one listing a line."""
    source.expect_lines()
    of_slots = any(map(_has_slots, source.head.split("\n")))
    for number, (line, title) in enumerate(_without_blank_end(_pairs(source)), 1):
        lang = None
        if tag := _LANGUAGE_TAG.match(line):
            lang, line = tag[1], line[tag.end() :]
        if not of_slots:
            yield {"lang": lang, "listings": line.split("<listing>"), "title": title}
            continue
        before, *parts = _SLOT.split(line)
        slots: dict[str, list[str]] = {}
        for name, value in zip(parts[::2], parts[1::2], strict=True):
            name = "category" if name == "cat" else name.replace("_", " ")
            slots.setdefault(name, []).append(_PLACEHOLDER.sub("", value.strip()))
        if before.strip():
            yield Record(number, None, problem=f"line {number} has text before its first `_slot`")
        else:
            yield {"lang": slots.pop("lang", [lang])[0], "slots": slots, "title": title}


def _has_slots(line: str) -> bool:
    return bool(re.match(r"(?:<\S+> +)?_[^\W_]\w* +\S", line))


def _without_blank_end(pairs: Iterator[tuple[str, str | None]]) -> Iterator[tuple[str, str | None]]:
    """Blank lines between others are empty records, so that the output keeps in step."""
    blanks = 0
    for line, title in pairs:
        if line.strip() or (title and title.strip()):
            yield from repeat(("", None), blanks)
            yield line, title
            blanks = 0
        else:
            blanks += 1


def _pairs(source: Source) -> Iterator[tuple[str, str | None]]:
    path = _sibling(source.path, "src", "tgt")
    if path is None or not path.exists():
        yield from ((line, None) for line in source.lines())
        return
    with open_source(path, replace(source.reading, expect=None)) as titles:
        for number, (line, title) in enumerate(zip_longest(source.lines(), titles.lines()), 1):
            if line is not None and title is not None:
                yield line, title
            elif (line or title).strip():
                raise UserError(f"{source.name} and {path}: only one has a line {number}; they must match line by line")


def _sibling(path: Path, ending: str, other: str) -> Path | None:
    name, found = re.subn(rf"(?i)\.{ending}(?=(?:\.gz)?$)", f".{other}", path.name)
    return path.with_name(name) if found else None
