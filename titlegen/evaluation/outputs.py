"""Read a system's titles, ours or another tool's, and put them in the order of the records."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from data_prep.errors import UserError
from data_prep.files import read_lines, read_results
from data_prep.records import Record
from data_prep.text.cleaning import clean_text
from titlegen.system import Title

ROW_ENDINGS = {".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".xlsx", ".parquet", ".xml", ".zip"}
# Under any other ending, rows show in the first line: a JSON object, or a tab-separated header with `id`.
_STARTS_ROWS = re.compile(r'\s*(?:\[\s*)?\{\s*"|id\t|.*\tid(?:\t|$)', re.IGNORECASE)


def read_titles(path: Path, records: Sequence[Record]) -> list[Title]:
    """One title for each record: matched by id where the file has ids, and otherwise by position."""
    rows = _read_rows(path)
    titles = [_parse_title(row, f"{path}, title {number}") for number, row in enumerate(rows, 1)]
    ids = [row.get("id") for row in rows]
    if any(given is not None for given in ids):
        if None in ids:
            raise UserError(f"{path}, title {ids.index(None) + 1}: has no id; give every title an id, or none")
        return _match_by_id(path, [str(given) for given in ids], titles, records)
    if len(titles) != len(records):
        raise UserError(
            f"{path}: has {len(titles):,} titles for {len(records):,} records; titles without ids need one line "
            "for each record, in the same order, and an empty line where there is no title"
        )
    return titles


def _read_rows(path: Path) -> list[dict[str, Any]]:
    is_text = path.is_file() and Path(path.name.lower().removesuffix(".gz")).suffix not in ROW_ENDINGS
    if is_text and not _STARTS_ROWS.match(next(read_lines(path), "")):
        return [{"title": line} for line in read_lines(path)]
    return list(read_results(path))


def _match_by_id(path: Path, ids: list[str], titles: list[Title], records: Sequence[Record]) -> list[Title]:
    wanted = [str(record.id) for record in records]
    for owner, listed in (("the test records", wanted), (path, ids)):
        if repeated := [given for given, count in Counter(listed).items() if count > 1]:
            raise UserError(f"{owner}: {_some_ids(repeated)} there more than once; give each record its own id")
    by_id, known = dict(zip(ids, titles, strict=True)), set(wanted)
    problems = []
    if missing := [given for given in wanted if given not in by_id]:
        problems.append(f"{_some_ids(missing)} missing")
    if extra := [given for given in ids if given not in known]:
        problems.append(f"{_some_ids(extra)} not among the test records")
    if problems:
        raise UserError(f"{path}: {', and '.join(problems)}; generate the titles from the same file as you test on")
    return [by_id[given] for given in wanted]


def _some_ids(ids: Sequence[str], shown: int = 3) -> str:
    names = ", ".join(map(repr, ids[:shown])) + (", …" if len(ids) > shown else "")
    return f"the id {names} is" if len(ids) == 1 else f"{len(ids):,} ids ({names}) are"


def _parse_title(row: Mapping[str, Any], place: str) -> Title:
    if "title" not in row:
        raise UserError(f"{place}: has no `title`; give each row one, or give a .txt file with one title a line")
    if not isinstance(row["title"], str | None):
        raise UserError(f"{place}: `title` must be text")
    confidence = row.get("confidence")
    if confidence is not None and not (isinstance(confidence, int | float) and 0 <= confidence <= 1):
        raise UserError(f"{place}: `confidence` is {confidence!r}; it must be a number from 0 to 1, or be left out")
    suggestions = [clean_text(text) for text in _texts(row, "suggestions", place)]
    flags, disputed, fixed = (_texts(row, key, place) for key in ("flags", "disputed", "fixed"))
    added, removed = (_texts(row, key, place) for key in ("added", "removed"))
    present = clean_text(str(row["old_title"])) if row.get("old_title") else None
    text = clean_text(row["title"] or "")
    return Title(text, confidence, flags, [], suggestions, disputed, fixed, present, added=added, removed=removed)


def _texts(row: Mapping[str, Any], key: str, place: str) -> list[str]:
    texts = row.get(key) or []
    if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
        raise UserError(f"{place}: `{key}` must be a list of texts")
    return texts
