"""Replace titles in an RSS or Atom feed, by their places in its bytes."""

import shutil
from collections.abc import Iterator
from functools import partial
from html import escape
from tempfile import TemporaryFile
from typing import IO, NamedTuple
from xml.parsers import expat

from data_prep.formats.merchant import NAMESPACE, as_structured_element
from data_prep.formats.rewriting.change import NOT_FOUND, WRITTEN, Change
from data_prep.formats.source import Source

_BLOCK = 1 << 20


class _Title(NamedTuple):
    item: int
    tag: str
    start: int
    end_tag: int


class _Finder:
    """Finds each item's first title that has text. The reader has already refused a feed that defines entities."""

    def __init__(self) -> None:
        self.found: list[_Title] = []
        self.encoding, self.has_prefix = "utf-8", False
        self._open: list[tuple[str, int]] = []
        self._items, self._has_text = 1, False
        self.parser = expat.ParserCreate()
        self.parser.StartElementHandler, self.parser.EndElementHandler = self._start, self._end
        self.parser.CharacterDataHandler, self.parser.XmlDeclHandler = self._text, self._declaration

    def _declaration(self, version: str, encoding: str | None, standalone: int) -> None:
        self.encoding = encoding or self.encoding

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self.has_prefix |= not self._open and "xmlns:g" in attributes
        self._has_text &= not self._is_in_item()
        self._open.append((tag, self.parser.CurrentByteIndex))

    def _text(self, text: str) -> None:
        self._has_text |= not text.isspace()

    def _end(self, tag: str) -> None:
        _, start = self._open.pop()
        if _local(tag) in ("title", "structured_title") and self._has_text and self._is_in_item():
            self.found.append(_Title(self._items, tag, start, self.parser.CurrentByteIndex))
        self._items += _local(tag) in ("item", "entry")

    def _is_in_item(self) -> bool:
        return bool(self._open) and _local(self._open[-1][0]) in ("item", "entry")


def _local(tag: str) -> str:
    return tag.rpartition(":")[2].lower()


def rewrite(source: Source, changes: Iterator[Change], file: IO[bytes], marks: bool) -> Iterator[str]:
    """What became of each change. With `marks`, `structured_title` takes the place of `title`."""
    finder, change, written = _Finder(), next(changes, None), 0
    with TemporaryFile() as copy:
        shutil.copyfileobj(source.rewound(), copy)
        wide = {b"\xff\xfe": "utf-16-le", b"\xfe\xff": "utf-16-be"}.get(source.rewound().read(2))
        for block in iter(partial(source.rewound().read, _BLOCK), b""):
            finder.parser.Parse(block)
            encoding = wide or finder.encoding
            for title in finder.found:
                while change and change.row < title.item:
                    yield NOT_FOUND
                    change = next(changes, None)
                if change and change.row == title.item:
                    copy.seek(written)
                    file.write(copy.read(title.start - written))
                    copy.seek(title.end_tag)
                    closing = ">".encode(encoding)
                    written = title.end_tag + copy.read(1000).index(closing) + len(closing)
                    element = f"<{title.tag}>{escape(change.new, quote=False)}</{title.tag}>"
                    if marks or _local(title.tag) != "title":
                        element = as_structured_element(change.new, f' xmlns:g="{NAMESPACE}"' * (not finder.has_prefix))
                    file.write(element.encode(encoding, "xmlcharrefreplace"))
                    yield WRITTEN
                    change = next(changes, None)
            finder.found.clear()
        copy.seek(written)
        shutil.copyfileobj(copy, file)
