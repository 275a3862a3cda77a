"""Find which offers are of one product, and write the same rows with its id."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from titlegen.cli import options


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="one row an offer; - for standard input")
    parser.add_argument("--out", type=Path, metavar="FILE", help=".xlsx, .csv, .jsonl or .parquet; default: print")
    parser.add_argument(
        "--add-to", type=Path, metavar="EARLIER", help="an earlier result, whose rows come first and keep their ids"
    )
    parser.add_argument(
        "--split-colours", action="store_true", help="also tell phones, cameras and the like apart by their colour"
    )
    options.add_reading(parser)
    parser.epilog = "The roles of --column are listing, gtin, mpn, brand and seller. `--column seller=` ignores one."


def run(arguments: Namespace) -> None:
    from data_prep.files import write_rows
    from data_prep.formats.source import STANDARD_INPUT
    from data_prep.formats.writers import json_line
    from titlegen.generation.run import Outputs
    from titlegen.grouping.files import group_file

    out = None if arguments.out in (Path("-"), Path("/dev/stdout")) else arguments.out
    source = Path("/dev/stdin") if arguments.file == STANDARD_INPUT else arguments.file
    Outputs(out).check(filter(None, (source, arguments.add_to)))
    rows = group_file(arguments.file, options.reading_from(arguments), arguments.add_to, arguments.split_colours)
    if out:
        write_rows(rows, out)
    else:
        sys.stdout.buffer.writelines(map(json_line, rows))
        sys.stdout.flush()
