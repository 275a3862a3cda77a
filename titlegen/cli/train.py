"""Train a system on records that have a curated title."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from titlegen.cli import options, tuning


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE", help="records, some or all with a title")
    parser.add_argument("--dev", type=Path, action="append", metavar="FILE", help="records to judge by; repeatable")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="the model folder to write")
    parser.add_argument("--system", metavar="NAME", help="default: fusion for listings, copy for slots")
    start = parser.add_mutually_exclusive_group()
    start.add_argument("--shared", type=Path, metavar="DIR", help="a folder from `titlegen prepare shared`")
    start.add_argument("--from", type=Path, dest="start_from", metavar="MODEL", help="a model to adapt")
    parser.add_argument("--overwrite", action="store_true", help="replace the model in DIR once the new one is whole")
    options.add_reading(parser)
    options.add_settings(parser)


def run(arguments: Namespace) -> None:
    from titlegen.training import train

    tuning.tune_for_networks()
    train(
        options.records_from(arguments.files, arguments),
        arguments.out,
        dev=options.records_from(arguments.dev, arguments) if arguments.dev else None,
        system=arguments.system,
        settings=options.settings_from(arguments),
        shared=arguments.shared,
        start_from=arguments.start_from,
        overwrite=arguments.overwrite,
    )
