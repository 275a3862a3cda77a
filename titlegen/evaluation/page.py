"""A self-contained HTML page, made of parts that hold text, tables and plots. All text is escaped."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Protocol

import orjson
from jinja2 import Environment, PackageLoader, StrictUndefined

from data_prep.errors import UserError
from data_prep.files import atomic_path


class Block(Protocol):
    template: ClassVar[str]  # the macro in `templates/blocks.html` that draws it


@dataclass(frozen=True)
class Text:
    template: ClassVar[str] = "text"
    text: str
    style: str = ""  # `lead` or `small`
    link: str = ""


@dataclass(frozen=True)
class Heading:
    template: ClassVar[str] = "heading"
    text: str


@dataclass(frozen=True)
class Cell:
    text: str
    detail: str = ""  # in small print underneath, such as an interval
    style: str = ""  # `best`, `tied`, `better`, `worse`, `aside` or `prose`
    hint: str = ""  # shown under the pointer
    link: str = ""


@dataclass(frozen=True)
class Tiles:
    """A few large figures, each a link with its `detail` as the label."""

    template: ClassVar[str] = "tiles"
    cells: Sequence[Cell]


@dataclass(frozen=True)
class Table:
    """The first column names the rows, and stays in view when a narrow screen scrolls the rest."""

    template: ClassVar[str] = "table"
    header: Sequence[Cell | str]
    rows: Sequence[Sequence[Cell | str]]
    caption: str = ""
    style: str = ""  # with `reasons`, a narrow screen wraps each row


@dataclass(frozen=True)
class Plot:
    """Made by the functions in `plots`."""

    template: ClassVar[str] = "plot"
    title: str
    image: str  # a data URL
    legend: Sequence[tuple[str, str]] = ()  # names and their colours
    caption: str = ""


@dataclass(frozen=True)
class Row:
    """Blocks side by side where the screen is wide enough."""

    template: ClassVar[str] = "row"
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Folded:
    """Blocks that are shown on request."""

    template: ClassVar[str] = "folded"
    summary: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Part:
    heading: str
    blocks: Sequence[Block]
    note: str = ""
    has_search: bool = False  # whether its blocks hold `Examples`


def write_page(parts: Sequence[Part], figures: Any, out: Path, title: str) -> None:
    """Write the page, and its figures as JSON beside it: `report.html` gives `report.json`."""
    refuse_foreign_figures(out, like=figures)
    environment = Environment(
        loader=PackageLoader("titlegen.evaluation"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    page = environment.get_template("page.html").render(title=title, parts=parts)
    options = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE | orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS
    with atomic_path(out) as page_path, atomic_path(figures_path(out)) as json_path:
        page_path.write_text(page, encoding="utf-8")
        json_path.write_bytes(orjson.dumps(figures, option=options))


def figures_path(out: Path) -> Path:
    if out.suffix.lower() not in (".html", ".htm"):
        raise UserError(f"{out}: the report is a web page; give it a name that ends in .html")
    return out.with_suffix(".json")


def refuse_foreign_figures(out: Path, like: Any = None) -> None:
    """Nobody named the JSON beside a page, so it replaces only a report's figures, or figures with the same keys."""
    path = figures_path(out)
    if not path.exists():
        return
    with suppress(orjson.JSONDecodeError):
        match orjson.loads(path.read_bytes()):
            case {"format": int(), "title": str(), "sections": [{"lowercase": bool(), "systems": dict()}, *_]}:
                return
            case dict(found) if isinstance(like, dict) and found.keys() == like.keys():
                return
    raise UserError(f"{path}: is no report's figures, and those of {out.name} would replace it; choose another --out")
