"""Options that several commands share."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from data_prep.errors import UserError

if TYPE_CHECKING:
    from data_prep.files import Reading
    from data_prep.records import Record


def add_settings(parser: ArgumentParser) -> None:
    parser.add_argument("--config", type=Path, metavar="YAML", help="a file of settings")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="one setting; repeatable")


def settings_from(arguments: Namespace) -> dict[str, Any]:
    from data_prep.settings import merge, parse_assignments, read_yaml

    return merge(read_yaml(arguments.config) if arguments.config else {}, parse_assignments(arguments.set))


def add_reading(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("reading")
    group.add_argument("--lang", help="the language of records that name none, such as de")
    group.add_argument(
        "--column", action="append", default=[], metavar="ROLE=NAME", help="which is id, listing, title or lang"
    )
    group.add_argument("--slots", metavar="A,B", help="the columns that are slots; name=Column renames one")
    group.add_argument("--platform", metavar="NAME", help="whose export it is, if not found by itself; or a YAML file")
    group.add_argument("--part", metavar="NAME", help="a workbook's sheet, or a zip's file")
    group.add_argument("--encoding", metavar="NAME", help="if not UTF-8, UTF-16 or Windows-1252")
    group.add_argument("--delimiter", metavar="CHAR", help="if not found by itself; `tab` for a tab")


def reading_from(arguments: Namespace) -> "Reading":
    from data_prep.files import Reading

    columns = {}
    for assignment in arguments.column:
        role, equals, name = assignment.partition("=")
        if not equals:
            raise UserError(f'--column {assignment}: write ROLE=NAME, such as listing="Product Title"')
        columns[role.strip().lower().removesuffix("s")] = name
    delimiter = "\t" if arguments.delimiter in ("tab", "\\t") else arguments.delimiter
    if delimiter is not None and (len(delimiter) != 1 or delimiter in '" \r\n'):
        raise UserError(f"--delimiter {delimiter}: give one character, such as ; or the word tab")
    slots = [slot for slot in (arguments.slots or "").split(",") if slot.strip()]
    return Reading(columns, slots, arguments.part, arguments.encoding, delimiter, platform=arguments.platform)


def records_from(paths: Iterable[Path], arguments: Namespace) -> Iterator["Record"]:
    from data_prep.files import read_records

    for path in paths:
        yield from read_records(path, arguments.lang, reading_from(arguments))
