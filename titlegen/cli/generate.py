"""Write a title for each record."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from titlegen.cli import options


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="records with listings or slots")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--model", type=Path, metavar="DIR", help="a folder from `titlegen train`")
    choice.add_argument("--system", metavar="NAME", help="a system that needs no training")
    parser.add_argument("--max-chars", type=int, metavar="N", help="the longest title allowed")
    parser.add_argument("--n-best", type=int, default=1, metavar="N", help="also give N - 1 alternatives")
    parser.add_argument("--out", type=Path, metavar="FILE", help="instead of standard output")
    options.add_reading(parser)
    options.add_settings(parser)


def run(arguments: Namespace) -> None:
    import orjson

    from data_prep.files import write_rows
    from titlegen import registry
    from titlegen.model import load

    if arguments.system:
        registry.system_type(arguments.system)  # an unknown name must not be taken for a folder
    model = load(arguments.model or arguments.system, options.settings_from(arguments))
    records = options.records_from([arguments.file], arguments)
    results = model.generate(records, max_chars=arguments.max_chars, n_best=arguments.n_best)
    if arguments.out:
        write_rows(results, arguments.out)
    else:
        sys.stdout.buffer.writelines(orjson.dumps(result, option=orjson.OPT_APPEND_NEWLINE) for result in results)
