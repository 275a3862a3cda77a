"""The command line: thin commands over the Python API. Each imports its libraries only when it runs."""

import argparse
import errno
import logging
import os
import sys
from collections.abc import Callable, Sequence

from data_prep.errors import UserError
from titlegen.cli import generate, group, prepare, report, train, tuning

COMMANDS = {"generate": generate, "group": group, "train": train, "report": report, "prepare": prepare}


def main(arguments: Sequence[str] | None = None) -> int:
    parsed = build_parser().parse_args(arguments)
    tuning.tune_process()
    return exit_status(lambda: COMMANDS[parsed.command].run(parsed))


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="titlegen", description="Write e-commerce titles from listings or slots.")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, command in COMMANDS.items():
        command.add_arguments(commands.add_parser(name, help=command.__doc__, description=command.__doc__))
    return parser


def exit_status(command: Callable[[], None]) -> int:
    """Run a command with progress on standard error. A user's mistake becomes one message and status 2."""
    log = logging.getLogger("titlegen")
    log.handlers = [logging.StreamHandler(sys.stderr)]
    log.setLevel(logging.INFO if os.environ.get("RANK", "0") == "0" else logging.ERROR)
    try:
        command()
    except BrokenPipeError:  # as in `titlegen generate FILE | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    except (UserError, OSError) as error:
        print(f"titlegen: {_message(error)}", file=sys.stderr)
        return 2
    return 0


def _message(error: Exception) -> str:
    if isinstance(error, OSError) and error.errno == errno.ENOSPC:
        return "the disk is full; make room for --out and in TMPDIR, then run the same command to go on"
    return f"{error.filename}: {error.strerror}" if isinstance(error, OSError) and error.filename else str(error)
