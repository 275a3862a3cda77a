"""Write a title for each record."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from data_prep.errors import UserError
from titlegen.cli import options, tuning


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="a table, JSON or a shop's export; - for standard input"
    )
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--model", type=Path, metavar="DIR", help="a folder from `titlegen train`")
    choice.add_argument("--system", metavar="NAME", help="a system that needs no training")
    parser.add_argument("--channel", metavar="NAME", help="meet the rules of google, ebay, amazon or a YAML file")
    parser.add_argument("--max-chars", type=int, metavar="N", help="the longest title allowed")
    parser.add_argument("--template", metavar="TEXT", help='a house style, such as "{brand} {name} – {color}, {size}"')
    parser.add_argument("--n-best", type=int, default=1, metavar="N", help="also give N - 1 alternatives")
    parser.add_argument(
        "--keep", type=Path, action="append", default=[], metavar="SHEET", help="keep its reviewed titles; repeatable"
    )
    writing = parser.add_argument_group("writing")
    writing.add_argument("--out", type=Path, metavar="FILE", help=".xlsx, .csv, .jsonl or .parquet; default: print")
    writing.add_argument("--review", type=Path, metavar="SHEET", help="also a sheet of the least sure titles")
    writing.add_argument("--review-size", type=int, default=100, metavar="N", help="its rows; default: 100")
    writing.add_argument("--feed", type=Path, metavar="FILE", help="also a Merchant supplemental feed, .tsv or .xml")
    writing.add_argument(
        "--write-back", type=Path, metavar="FILE", help="the input again, with only its titles changed"
    )
    options.add_reading(parser)
    options.add_settings(parser)


def run(arguments: Namespace) -> None:
    from data_prep.files import open_rewriter, read_records
    from data_prep.formats.source import STANDARD_INPUT
    from titlegen import model_folder, registry
    from titlegen.channels import Channel
    from titlegen.generation import run, workers
    from titlegen.model import load

    if arguments.n_best < 1:
        raise UserError("--n-best must be at least 1")
    if arguments.file == STANDARD_INPUT and workers.was_launched():
        raise UserError("several processes cannot share standard input; give a file")
    if arguments.system:
        registry.system_type(arguments.system)  # an unknown name must not be taken for a folder
    channel = Channel.load(arguments.channel or ("google" if arguments.feed else None), arguments.max_chars)
    out = None if arguments.out in (Path("-"), Path("/dev/stdout")) else arguments.out
    outputs = run.Outputs(out, arguments.review, arguments.review_size, arguments.feed, arguments.write_back)
    inputs = [Path("/dev/stdin") if arguments.file == STANDARD_INPUT else arguments.file, *arguments.keep]
    outputs.check(inputs + ([arguments.model / model_folder.MANIFEST] if arguments.model else []))

    settings = options.settings_from(arguments)
    if arguments.template:
        settings["templates"] = [arguments.template]
    model = load(arguments.model or arguments.system, settings)
    if "torch" in sys.modules:
        tuning.tune_for_networks()
    with run.progress_bar() as bar, ExitStack() as stack:
        reading = replace(options.reading_from(arguments), expect=lambda total: setattr(bar, "total", total))
        rewriter = None
        if arguments.write_back:
            marks_titles = (arguments.channel or "").lower() == "google"
            rewriter = stack.enter_context(open_rewriter(arguments.file, arguments.lang, reading, marks_titles))
            rewriter.check(arguments.write_back)
        batches = model.batches(read_records(arguments.file, arguments.lang, reading), arguments.lang)
        run.run(model, batches, channel, arguments.n_best, arguments.keep, outputs, bar, rewriter)
