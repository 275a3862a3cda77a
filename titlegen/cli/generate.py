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
    parser.add_argument("--group", action="store_true", help="first find each offer's product, as `titlegen group`")
    parser.add_argument("--each-language", action="store_true", help="a set's title in each language of its listings")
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
    from titlegen.generation import languages, run, workers
    from titlegen.model import load

    if arguments.n_best < 1:
        raise UserError("--n-best must be at least 1")
    if arguments.file == STANDARD_INPUT and workers.was_launched():
        raise UserError("several processes cannot share standard input; give a file")
    if arguments.group and arguments.write_back:
        raise UserError("--write-back needs a shop's export, and --group a pile of offers; choose one")
    if arguments.each_language and (arguments.keep or arguments.review or arguments.feed or arguments.write_back):
        raise UserError("--each-language gives an id several titles; --keep, --review, --feed, --write-back take one")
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
        if arguments.group:
            from titlegen.grouping.files import grouped_records

            records = grouped_records(arguments.file, arguments.lang, reading)
        else:
            records = read_records(arguments.file, arguments.lang, reading)
        if arguments.each_language:
            records = languages.in_each_language(records)
        batches = model.batches(records, arguments.lang)
        n_best, keep = arguments.n_best, arguments.keep
        run.run(model, batches, channel, n_best, keep, outputs, bar, rewriter, arguments.each_language)
