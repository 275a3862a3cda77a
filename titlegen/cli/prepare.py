"""Download the public sets, or run one of the recipes' data stages."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from pkgutil import resolve_name

from titlegen.cli import options

# Each stage's purpose, and what its --out names. It runs the function of its name in `data_prep.corpora.stages`.
STAGES = {
    "sample": ("write the synthetic sample catalogue", "DIR"),
    "convert": ("write records of any format as one file", "FILE"),
    "split": ("split records into train, dev and test, with no title on two sides", "DIR"),
    "shared": ("build the tokenizer and embeddings for `train --shared`", "DIR"),
    "normalize": ("write source and target text, with placeholders or BPE", "DIR"),
    "oversample": ("draw one epoch in which the languages are balanced", "FILE"),
    "monolingual": ("copy the lines of the first FILE that are most like the other files' titles", "FILE"),
    "statistics": ("count each language's titles, tokens and vocabulary", "FILE"),
}


def add_arguments(parser: ArgumentParser) -> None:
    stages = parser.add_subparsers(dest="stage", required=True, metavar="STAGE")
    purpose = "fetch the public files, and derive the sets that the recipes use"
    download = stages.add_parser("download", help=purpose, description=purpose)
    download.add_argument("sets", nargs="*", metavar="SET", help="of pricerunner, cameras, slots and e2e; default: all")
    download.add_argument("--out", type=Path, required=True, metavar="DATA")
    add_sources(download)
    for name, (purpose, target) in STAGES.items():
        stage = stages.add_parser(name, help=purpose, description=purpose)
        if name != "sample":
            stage.add_argument("files", type=Path, nargs="+", metavar="FILE")
            options.add_reading(stage)
        stage.add_argument("--out", type=Path, required=True, metavar=target)
        options.add_settings(stage)


def add_sources(parser: ArgumentParser) -> None:
    parser.add_argument("--sources", metavar="FOLDER|URL", help="a copy of the public files; default: their addresses")


def run(arguments: Namespace) -> None:
    from data_prep.errors import UserError

    if arguments.stage == "download":
        from data_prep.corpora.public.download import download

        download(arguments.sets, arguments.out, arguments.sources)
        return
    stage = resolve_name(f"data_prep.corpora.stages:{arguments.stage}")
    files = getattr(arguments, "files", [])
    if arguments.out.resolve() in map(Path.resolve, files):
        raise UserError(f"{arguments.out}: is one of the inputs; choose another --out")
    text = [files.pop(0)] if arguments.stage == "monolingual" else []
    records = [] if arguments.stage == "sample" else [options.records_from(files, arguments)]
    stage(*text, *records, options.settings_from(arguments), arguments.out)
