"""Run one of the recipes' data stages."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from titlegen.cli import options


def add_arguments(parser: ArgumentParser) -> None:
    stages = parser.add_subparsers(required=True, metavar="STAGE")

    sample = stages.add_parser("sample", help="write the synthetic sample catalogue")
    sample.add_argument("--out", type=Path, required=True, metavar="DIR")
    options.add_settings(sample)
    sample.set_defaults(stage=_sample)

    shared = stages.add_parser("shared", help="build the tokenizer and embeddings for `train --shared`")
    shared.add_argument("files", type=Path, nargs="+", metavar="FILE", help="training records, in any languages")
    shared.add_argument("--out", type=Path, required=True, metavar="DIR")
    options.add_reading(shared)
    options.add_settings(shared)
    shared.set_defaults(stage=_shared)


def run(arguments: Namespace) -> None:
    arguments.stage(arguments)


def _sample(arguments: Namespace) -> None:
    from data_prep.sample.catalogue import SampleSettings, write_sample

    write_sample(SampleSettings.from_layers(options.settings_from(arguments)), arguments.out)


def _shared(arguments: Namespace) -> None:
    from tempfile import TemporaryDirectory

    from data_prep.corpus import Corpus
    from data_prep.shared import Shared, SharedSettings

    settings = SharedSettings.from_layers(options.settings_from(arguments))
    with TemporaryDirectory(prefix="titlegen-") as scratch:
        corpus = Corpus.write(options.records_from(arguments.files, arguments), Path(scratch) / "records.arrow")
        Shared.build([corpus], settings, arguments.out)
