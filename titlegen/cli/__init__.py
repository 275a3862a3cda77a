"""The command line: thin commands over the Python API. Each imports its libraries only when it runs."""

import argparse
import logging
import os
import sys
from collections.abc import Sequence

from data_prep.errors import UserError
from titlegen.cli import generate, prepare, report, train

COMMANDS = {"generate": generate, "train": train, "report": report, "prepare": prepare}


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="titlegen", description="Write e-commerce titles from listings or slots.")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, command in COMMANDS.items():
        command.add_arguments(commands.add_parser(name, help=command.__doc__, description=command.__doc__))
    parsed = parser.parse_args(arguments)

    log = logging.getLogger("titlegen")
    log.handlers = [logging.StreamHandler(sys.stderr)]
    log.setLevel(logging.INFO if os.environ.get("RANK", "0") == "0" else logging.ERROR)
    try:
        COMMANDS[parsed.command].run(parsed)
    except BrokenPipeError:  # as in `titlegen generate FILE | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    except (UserError, OSError) as error:
        names_file = isinstance(error, OSError) and error.filename
        message = f"{error.filename}: {error.strerror}" if isinstance(error, OSError) and names_file else error
        print(f"titlegen: {message}", file=sys.stderr)
        return 2
    return 0
