"""Train a system on records that have a curated title."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from titlegen.cli import options, tuning


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE", help="records with titles, or train.en train.de")
    parser.add_argument("--dev", type=Path, action="append", metavar="FILE", help="records to judge by; repeatable")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="the model folder to write")
    parser.add_argument(
        "--system", metavar="NAME", help="default: fusion for listings, copy for slots, nmt for plain text"
    )
    start = parser.add_mutually_exclusive_group()
    start.add_argument("--shared", type=Path, metavar="DIR", help="a folder from `titlegen prepare shared`")
    start.add_argument("--from", type=Path, dest="start_from", metavar="MODEL", help="a model to adapt")
    parser.add_argument("--overwrite", action="store_true", help="replace the model in DIR once the new one is whole")
    options.add_reading(parser)
    options.add_settings(parser)


def run(arguments: Namespace) -> None:
    from data_prep.formats.parallel_text import language_of, read_translations, translation_pairs
    from titlegen.training import train

    # Only a model that writes several languages is told which, so that any other needs no --lang to generate.
    targets = {language_of(target) for _, target in translation_pairs(arguments.files)}

    def records(paths: list[Path]) -> Iterator[Any]:
        pairs = translation_pairs(paths)
        for source, target in pairs:
            lang = language_of(target) if len(targets) > 1 else None
            yield from read_translations(source, target, options.reading_from(arguments), lang)
        if not pairs:
            yield from options.records_from(paths, arguments)

    tuning.tune_for_networks()
    train(
        records(arguments.files),
        arguments.out,
        dev=records(arguments.dev) if arguments.dev else None,
        system=arguments.system or ("nmt" if targets else None),
        settings=options.settings_from(arguments),
        shared=arguments.shared,
        start_from=arguments.start_from,
        overwrite=arguments.overwrite,
    )
