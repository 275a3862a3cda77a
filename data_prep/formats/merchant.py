"""Google Merchant Center feeds: text, RSS and Atom in, and a supplemental feed of titles out."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from html import escape
from pathlib import Path
from typing import Any

from data_prep.errors import UserError
from data_prep.formats.column_names import ROLES, key
from data_prep.formats.layout import Entry, KnownLayout, names_category
from data_prep.formats.source import Source
from data_prep.formats.table import Table, table_of_mappings
from data_prep.languages.lexicon import ANDS
from data_prep.roles import known_roles

GENERATED = "trained_algorithmic_media"
NAMESPACE = "http://base.google.com/ns/1.0"
_CATEGORIES = ("product type", "google product category")
_ATTRIBUTES = ("brand", "color", "colour", "size", "material", "pattern", "gender")
_SIGNS = {"link", "image link", "availability", "condition", "gtin", *_CATEGORIES}
# These codes stand in a feed of any language, and the grammar has the shopper's word for each.
_AS_CHILDREN = {"male": "boys", "female": "girls"}
_CHILDREN = re.compile("newborn|infant|toddler|kid|bab(?:y|ies)", re.IGNORECASE)
_NAMING_ROLES = ("category", "type", "brand", "name", "model", "color")
_BETWEEN_VALUES = re.compile(r"(?<=[^\W\d_]{2}) ?/ ?(?=[^\W\d_]{2}|\d+ ?%)")  # not in `585/1000`, `n/a` or `g/m²`
_COMMA = re.compile(r"(?<!\d),|,(?!\d)")
_REST_OF_A_NAME = re.compile(rf"[^>]*? (?:&|{'|'.join(map(re.escape, ANDS))}) ")


class MerchantFeed(KnownLayout):
    description = "a Merchant feed"
    has_own_titles = True
    row_is_product = True

    @classmethod
    def recognises(cls, table: Table) -> bool:
        names = {key(_attribute(name)) for name in table.header}
        signs = len(names & _SIGNS) + ("google product category" in names) + ("g:id" in table.header)
        has_required = "id" in names and bool(names & {"title", "image link", "google product category"})
        # A shop's own table may have links and GTINs too, but gives itself away by names that no feed uses.
        others = names - {*_CATEGORIES, *_ATTRIBUTES}
        is_plain = any(
            known_roles().described(name) in _NAMING_ROLES or name == "slots" or ROLES["listing"].match(name)
            for name in others
        )
        return table.is_feed or (signs >= 2 and has_required and not is_plain)

    def __init__(self, table: Table) -> None:
        table.header = [_attribute(name) for name in table.header]
        super().__init__(table)
        self._age_group = self.matching("age group")

    def columns_for(self, role: str) -> list[int]:
        # Brand and colour alone would not say what the product is, so the feed's title is then the listing.
        if role in ("title", "listing") and not self.matching("|".join(_CATEGORIES)):
            rewriting = not self.table.source.reading.slots
            return super().columns_for("title") if rewriting == (role == "listing") else []
        return super().columns_for(role)

    def slot_columns(self) -> list[int]:
        return [column for name in (*_CATEGORIES, *_ATTRIBUTES) for column in self.matching(name)]

    def slot_name(self, column: int) -> str:
        return "category" if self.keys[column] in _CATEGORIES else self.keys[column]

    def slot_values(self, column: int, text: str) -> list[str]:
        if self.keys[column] in _CATEGORIES:
            path = _primary_type(text) if self.keys[column] == "product type" else re.sub(r"^\d+ - ", "", text)
            leaf = path.rpartition(">")[2].strip()
            return [leaf] if names_category(leaf) else []
        return _BETWEEN_VALUES.split(text) if self.keys[column] in ("color", "colour", "material") else [text]

    def check(self) -> None:
        if not self.slots and not self.roles["listing"]:
            self.refuse("which columns hold listings or slots")

    def entry(self, cells: list[Any]) -> Entry:
        entry = super().entry(cells)
        slots = entry.get("slots", {})
        if "category" in slots:
            slots["category"] = [name for name in slots["category"] if isinstance(name, str)][:1]
        fit_gender_to_age(slots, (cells[column] for column in self._age_group))
        return entry


def fit_gender_to_age(slots: dict[str, list[Any]], age_groups: Iterable[Any]) -> None:
    """`female` would be worded as `Women's`."""
    if "gender" in slots and any(_CHILDREN.match(str(age_group)) for age_group in age_groups):
        slots["gender"] = [_AS_CHILDREN.get(str(value).lower(), value) for value in slots["gender"]]


@lru_cache(maxsize=1 << 12)
def _primary_type(text: str) -> str:
    """The first of several paths, which commas part. Shops also leave one in a name: `Food, Drink & Tobacco > Tea`."""
    if quoted := re.match(r'"([^"]+)"\s*(?:,|$)', text):
        return quoted[1]
    for comma in _COMMA.finditer(text):
        before, after = text[: comma.start()], text[comma.end() :]
        if (">" in before and ">" in after) or not _REST_OF_A_NAME.match(after):
            return before
    return text


def _attribute(name: str) -> str:
    """`g:color` and `couleur [color]` as `color`."""
    return re.sub(r"^g:|^.*\[(\w+)\]$", r"\1", name)


def is_xml(source: Source) -> bool:
    return bool(re.match(r"\s*<(?:\?xml|!|rss|feed|html)", source.head))


def read_xml_feed(source: Source) -> Table:
    about: dict[str, str] = {}
    table = table_of_mappings(source, lambda: _items(source, about))
    if not table.header:
        raise UserError(f"{source.name}: XML, but no Merchant feed: it has no <item> or <entry> with attributes")
    table.lang, table.is_feed = about.get("language"), True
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
            elif name == "language" and element.text:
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
            yield lambda id, title: file.write(f'{_one_line(id)}\t{GENERATED}:"{_doubled(title)}"\n')
            return
        file.write(f'<?xml version="1.0" encoding="UTF-8"?>\n<rss version="2.0" xmlns:g="{NAMESPACE}">\n<channel>\n')
        file.write("<title>Generated titles</title>\n")
        yield lambda id, title: file.write(
            f"<item><g:id>{escape(_one_line(id))}</g:id><g:structured_title>"
            f"<g:digital_source_type>{GENERATED}</g:digital_source_type> "
            f"<g:content>{escape(_one_line(title))}</g:content></g:structured_title></item>\n"
        )
        file.write("</channel>\n</rss>\n")


def structured_title_text(value: str) -> str:
    """The inverse of what `supplemental_feed` does to a title."""
    if quoted := re.fullmatch(r'\w*:"(.*)"', value):
        return quoted[1].replace('""', '"')
    return re.sub(rf"^(?:{GENERATED}|default)?(?::|\s+)", "", value)


def _doubled(title: str) -> str:
    return title.replace('"', '""')


def _one_line(text: str) -> str:
    return re.sub(r"[\x00-\x1f\ufffe\uffff]", " ", text)
