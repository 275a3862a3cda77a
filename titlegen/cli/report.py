"""Compare output files, or show a grouping, in one HTML page, with the same figures as JSON."""

import logging
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path

from data_prep.errors import UserError
from titlegen.cli import options


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("outputs", nargs="*", metavar="NAME=OUTPUT", help="a system's name and its file of titles")
    parser.add_argument("--test", type=Path, metavar="FILE", help="the records; references are optional")
    parser.add_argument("--out", type=Path, metavar="HTML", help="the page, with its JSON; default: report.html")
    parser.add_argument("--lowercase", action="store_true", help="make BLEU, chrF1 and TER blind to case")
    parser.add_argument("--title", metavar="TEXT", help="the page's heading")
    parser.add_argument("--note", default="", metavar="TEXT", help="shown above the figures, such as a credit")
    parser.add_argument(
        "--provenance", type=Path, metavar="JSONL", help="also write where each word of every title came from"
    )
    groups = parser.add_argument_group("a report of groups instead")
    groups.add_argument("--groups", type=Path, metavar="FILE", help="what `titlegen group` wrote")
    groups.add_argument("--truth", metavar="COLUMN", help="its column of true ids, for precision and recall")
    options.add_reading(parser)


def run(arguments: Namespace) -> None:
    from titlegen.evaluation.page import figures_path

    out = arguments.out or Path("report.html")
    if not arguments.out and out.exists() and not figures_path(out).exists():
        raise UserError(f"{out}: has no figures beside it, so may be no report; name the page to write with --out")
    (_report_groups if arguments.groups else _report_titles)(arguments, out)
    logging.getLogger("titlegen").info("Wrote %s and %s", out, figures_path(out))


def _report_titles(arguments: Namespace, out: Path) -> None:
    from titlegen.evaluation.report import Section, refuse_overwriting, write_report

    if not (arguments.outputs and arguments.test) or arguments.truth:
        raise UserError("for titles, give NAME=OUTPUT and --test FILE; for groups, --groups FILE and perhaps --truth")
    outputs = _name_outputs(arguments.outputs)
    refuse_overwriting([arguments.test, *outputs.values()], out, arguments.provenance)
    records = list(options.records_from([arguments.test], arguments))
    section = Section(arguments.test.name, records, outputs, arguments.note, arguments.lowercase)
    write_report([section], out, arguments.title or "Title report", arguments.provenance)


def _report_groups(arguments: Namespace, out: Path) -> None:
    from titlegen.evaluation.groups import write_groups_report

    if arguments.outputs or arguments.test or arguments.provenance:
        raise UserError("--groups makes a page of its own; report on titles in another run")
    reading, title = options.reading_from(arguments), arguments.title or "Grouping report"
    write_groups_report(arguments.groups, reading, arguments.truth, out, title, arguments.note)


def _name_outputs(assignments: Iterable[str]) -> dict[str, Path]:
    """A file given alone is named after itself."""
    outputs: dict[str, Path] = {}
    for assignment in assignments:
        name, sign, path = assignment.partition("=")
        if not sign or Path(assignment).is_file():
            name, path = Path(assignment).stem, assignment
        if not name or not path:
            raise UserError(f"{assignment!r} is not NAME=OUTPUT; write it as in `mine=titles.jsonl`")
        if name in outputs:
            raise UserError(f"two outputs are named {name!r}; give each its own name, as in `NAME={path}`")
        outputs[name] = Path(path).expanduser()  # a shell leaves `~` as it is after most names and `=`
    return outputs
