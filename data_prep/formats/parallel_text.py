"""Parallel text: a `.src` file of lines such as `_brand ACME _cat Phones`, and its titles in a `.tgt` beside it.

A file that is named after its language, such as `train.en`, is plain text to translate, or its translation.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import repeat, zip_longest
from pathlib import Path
from typing import Any

from data_prep.errors import UserError
from data_prep.formats.column_names import is_familiar
from data_prep.formats.source import Reading, Source, open_source
from data_prep.records import Record

_SLOT = re.compile(r"(?:^|\s)_([^\W_]\S*)(?=\s|$)")
_LANGUAGE_TAG = re.compile(r"\s*<2?([A-Za-z]{2}(?:[-_][A-Za-z]{2})?)>")
_PLACEHOLDER = re.compile(r"^\$\w+\|")  # the paper's `$brand|ACME`


def is_parallel_text(source: Source) -> bool:
    first_line = source.head.lstrip().partition("\n")[0]
    if _sibling(source.path, "src", "tgt") or _has_slots(first_line):
        return True
    cells = re.split(r"[,;\t|]", first_line)
    is_table = source.reading.names or source.reading.delimiter or (len(cells) > 1 and any(map(is_familiar, cells)))
    return bool(language_of(source.path)) and not is_table


def language_of(path: Path) -> str | None:
    """`de` for `train.de` and `train.de.gz`."""
    ending = re.search(r"\.([a-z]{2})$", path.name.removesuffix(".gz"))
    return ending and ending[1]


def translation_pairs(paths: Sequence[Path]) -> list[tuple[Path, Path]]:
    """`train.en train.de more.en more.de` as (source, target) pairs. It is empty for files of any other kind."""
    if not all(map(language_of, paths)):
        return []
    with open_source(paths[0], Reading()) as first:
        if first.head.lstrip()[:1] in ("{", "[") or not is_parallel_text(first):
            return []
    pairs = list(zip(paths[::2], paths[1::2], strict=False))
    if len(paths) % 2 or any(language_of(source) == language_of(target) for source, target in pairs):
        raise UserError(
            f"{paths[-1]}: give plain text in pairs, each source before its target, as in train.en train.de"
        )
    return pairs


def read_translations(inputs: Path, targets: Path, reading: Reading, lang: str | None) -> Iterator[Any]:
    """Each line as a set of one listing, whose title is its translation."""
    with open_source(inputs, reading) as source:
        for number, (line, title) in enumerate(_beside(source, targets), 1):
            yield {"id": f"{inputs.name}:{number}", "lang": lang, "listings": [line], "title": title}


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
    else:
        yield from _beside(source, path)


def _beside(source: Source, path: Path) -> Iterator[tuple[str, str]]:
    with open_source(path, replace(source.reading, expect=None)) as titles:
        for number, (line, title) in enumerate(zip_longest(source.lines(), titles.lines()), 1):
            if line is not None and title is not None:
                yield line, title
            elif (line or title).strip():
                raise UserError(f"{source.name} and {path}: only one has a line {number}; they must match line by line")


def _sibling(path: Path, ending: str, other: str) -> Path | None:
    name, found = re.subn(rf"(?i)\.{ending}(?=(?:\.gz)?$)", f".{other}", path.name)
    return path.with_name(name) if found else None
