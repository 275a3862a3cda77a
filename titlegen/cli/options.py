"""Options that several commands share."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any


def add_settings(parser: ArgumentParser) -> None:
    parser.add_argument("--config", type=Path, metavar="YAML", help="a file of settings")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="one setting; repeatable")


def settings_from(arguments: Namespace) -> dict[str, Any]:
    from data_prep.settings import merge, parse_assignments, read_yaml

    return merge(read_yaml(arguments.config) if arguments.config else {}, parse_assignments(arguments.set))


def add_reading(parser: ArgumentParser) -> None:
    parser.add_argument("--lang", help="the language of records that name none, such as de")


def records_from(paths: Iterable[Path], arguments: Namespace) -> Iterator[Any]:
    from data_prep.files import read_records

    for path in paths:
        yield from read_records(path, arguments.lang)
