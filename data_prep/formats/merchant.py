"""Google Merchant Center feeds: text, RSS and Atom in, and a supplemental feed of titles out."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape
from pathlib import Path
from typing import Any

from data_prep.errors import UserError
from data_prep.formats.source import Source
from data_prep.formats.table import Table, table_of_mappings

GENERATED = "trained_algorithmic_media"
NAMESPACE = "http://base.google.com/ns/1.0"


def is_xml(source: Source) -> bool:
    return bool(re.match(r"\s*<(?:\?xml|!|rss|feed|html)", source.head))


def read_xml_feed(source: Source) -> Table:
    about: dict[str, str] = {}
    table = table_of_mappings(source, lambda: _items(source, about))
    if not table.header:
        raise UserError(f"{source.name}: XML, but no Merchant feed: it has no <item> or <entry> with attributes")
    table.lang, table.site, table.is_feed = about.get("language"), about.get("link", ""), True
    return table


def _items(source: Source, about: dict[str, str]) -> Iterator[dict[str, str]]:
    """libxml2 itself refuses nesting past 256 levels, and a text of over 10 MB."""
    from lxml import etree

    events = etree.iterparse(source.rewound(), resolve_entities=False, no_network=True, remove_comments=True)
    item: dict[str, str] = {}
    root = None
    try:
        for _, element in events:
            if root is None:
                root = element.getroottree()
                if (dtd := root.docinfo.internalDTD) is not None and dtd.entities():
                    raise UserError(f"{source.name}: defines XML entities, which are not expanded; export it without")
            name, parent = _local(element), element.getparent()
            if name in ("item", "entry"):
                yield item
                item = {}
            elif parent is not None and _local(parent) in ("item", "entry"):
                if (text := "".join(element.itertext()).strip()) and (
                    name not in item or (name == "id" and element.prefix)
                ):
                    item[name] = text  # the first of several, but `g:id` rather than Atom's
            elif name in ("language", "link") and element.text:
                about[name] = element.text
            if (
                parent is not None
                and parent.getparent() is not None
                and _local(parent.getparent()) in ("item", "entry")
            ):
                continue  # part of an attribute's text
            element.clear()
            while element.getprevious() is not None and parent is not None:
                del parent[0]
    except etree.XMLSyntaxError as error:
        raise UserError(f"{source.name}: not valid XML: {error.msg}; export it again") from None


def _local(element: Any) -> str:
    return str(element.tag).rpartition("}")[2].lower()


@contextmanager
def supplemental_feed(path: Path, as_xml: bool) -> Iterator[Callable[[str, str], object]]:
    """A function that adds an id and its title, marked as generated."""
    with path.open("w", encoding="utf-8", newline="") as file:
        if not as_xml:
            file.write("id\tstructured_title\n")
            yield lambda id, title: file.write(f"{_one_line(id)}\t{as_structured_title(title)}\n")
            return
        file.write(f'<?xml version="1.0" encoding="UTF-8"?>\n<rss version="2.0" xmlns:g="{NAMESPACE}">\n<channel>\n')
        file.write("<title>Generated titles</title>\n")
        yield lambda id, title: file.write(
            f"<item><g:id>{escape(_one_line(id))}</g:id>{as_structured_element(title)}</item>\n"
        )
        file.write("</channel>\n</rss>\n")


def as_structured_title(title: str) -> str:
    """A text feed's value."""
    quoted = title.replace('"', '""')
    return f'{GENERATED}:"{quoted}"'


def as_structured_element(title: str, attributes: str = "") -> str:
    return (
        f"<g:structured_title{attributes}><g:digital_source_type>{GENERATED}</g:digital_source_type> "
        f"<g:content>{escape(_one_line(title))}</g:content></g:structured_title>"
    )


def structured_title_text(value: str) -> str:
    """The title in either of those."""
    if quoted := re.fullmatch(r'\w*:"(.*)"', value):
        return quoted[1].replace('""', '"')
    return re.sub(rf"^(?:{GENERATED}|default)?(?::|\s+)", "", value)


def _one_line(text: str) -> str:
    return re.sub(r"[\x00-\x1f\ufffe\uffff]", " ", text)
