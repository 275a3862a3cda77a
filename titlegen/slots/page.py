"""Read a record's slots as a title needs them: what there is to say, once each, and in which language."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from data_prep.languages.lexicon import any_of, is_dummy, is_no_brand, yes_or_no
from data_prep.records import Record
from data_prep.roles import name_key, plain_name
from data_prep.text.tokenizer import PIECE
from titlegen.slots import senses
from titlegen.slots.grammar import Grammars
from titlegen.slots.paths import PATH_MARK, Paths
from titlegen.slots.senses import governs, word_stems

MOST_VALUES = 100
LONGEST_VALUE = 300  # characters; a longer one is a description

NAMING_ROLES = ("category", "name", "model", "series")  # the first that a page has says what the thing is
_NEVER_ANSWERS = {"brand", "maker", "hidden", *NAMING_ROLES}
_SEPARABLE_ROLES = {"name", "feature", "other", "property"}
_SHORT_ANSWER_ROLES = {"other", "for", "color"}  # elsewhere `N` is a size, and `Faux` a material
_LIST_ROLES = {"color", "material", "gender", "feature"}
_LIST_MARK = re.compile(r"\s*(?:[;|]|,(?!\d)| / |(?<=[^\W\d]{2}|'s)/(?=[^\W\d]{3}))\s*")  # not `w/o`, `1,5`
_PRICE_RANGE = re.compile(rf"^[<>] ?\D?\d|\d\D{{0,5}}(?:[-–]|\b(?:{any_of('ranges')})\b)\D{{0,5}}\d|\d\D{{0,4}}\+$")
_OPTION_NAME = re.compile(r"(option ?\d) name")


class Attribute(NamedTuple):
    role: str
    slot: str
    text: str  # the value, or the name of a yes/no slot
    answer: bool | None = None

    @property
    def is_brand(self) -> bool:
        """Whether it must stay letter for letter."""
        return self.role == "brand" and not is_no_brand(self.text)

    @property
    def governs(self) -> bool:
        """Whether its words say something else alone: `Sugar Free`, `Lining: Silk`."""
        return governs(self.text) or (self.role == "other" and senses.LABEL_MARK in self.text)


@dataclass(slots=True)
class Page:
    lang: str
    attributes: list[Attribute]  # the most important first
    flags: list[str]

    @property
    def head(self) -> Attribute | None:
        return next((attribute for attribute in self.attributes if attribute.role in NAMING_ROLES), None)


class PageReader:
    def __init__(
        self,
        grammars: Grammars,
        shown: Collection[str] = (),
        repeats: bool = False,
        languages: Sequence[str] = (),
        browses: bool = True,
    ) -> None:
        """`shown` names slots that the grammar would hide. With `repeats`, a value stays though another says it.

        A record that names no language gets one of `languages`, by default the grammar's. With `browses`, a record
        with no name is a browse page, whose title says a price range and what its category's parents add.
        """
        self._languages = sorted(languages or grammars.languages, key=lambda lang: lang != "en")
        self._grammars = grammars
        self._shown = shown
        self._repeats = repeats
        self._browses = browses
        self._paths = Paths(grammars)
        self._unsaid = {  # values that go without saying, such as `age_group: adult`
            lang: {(role, value) for role, table in grammar.translations.items() for value in table if not table[value]}
            for lang, grammar in grammars.languages.items()
        }
        self._attributes = lru_cache(maxsize=1 << 16)(self._read_slot)
        self._path = lru_cache(maxsize=1 << 14)(self._read_path)
        self._slots = lru_cache(maxsize=1 << 12)(self._read_name)
        self._votes = lru_cache(maxsize=1 << 14)(self._count_votes)

    def read(self, record: Record) -> Page:
        slots = paired_options(record.slots)
        found = [
            attribute
            for slot, values in slots.items()
            for attribute in self._attributes(slot, values, slot in record.named)
        ]
        attributes = [attribute for attribute in found if len(attribute.text) <= LONGEST_VALUE]
        flags = ["long-value"] if len(attributes) < len(found) else []
        if len(attributes) > MOST_VALUES:
            attributes, flags = [], ["too-many-values"]
        attributes = _fill_roles(attributes)
        lang = record.lang or self._guess_language(attributes)
        attributes = self._as_browsed(attributes, slots, lang)
        unsaid = self._unsaid.get(lang, ())
        attributes = [item for item in attributes if (item.role, item.text.lower()) not in unsaid]
        attributes = _without_repeats(sorted(attributes, key=self._importance), self._repeats)
        return Page(lang, attributes, flags if attributes else flags or ["empty-input"])

    def _as_browsed(
        self, attributes: list[Attribute], slots: Mapping[str, tuple[str, ...]], lang: str
    ) -> list[Attribute]:
        roles = [attribute.role for attribute in attributes]
        if not self._browses or "name" in roles:
            return [item for item in attributes if item.role != "price"] if "price" in roles else attributes
        if roles.count("category") != 1:
            return attributes
        category = attributes[roles.index("category")]
        path, *others = slots[category.slot]
        if others or path == category.text:
            return attributes
        given = {*roles, "gender" if "age" in roles else ""} - {"category", "feature"}
        read = self._path(category.slot, path, lang)
        if len(read) > 1 and any(item.text == category.text for item in read if item.role in given - {"gender"}):
            return attributes  # beside a slot for the material, `Baumaterial > Glas` is about glass itself
        return [item for item in attributes if item is not category] + [item for item in read if item.role not in given]

    def _read_path(self, slot: str, path: str, lang: str) -> list[Attribute]:
        return [Attribute(role, slot, text) for role, text in self._paths.read(path, lang)]

    def _importance(self, attribute: Attribute) -> int:
        has_no_brand = attribute.role == "brand" and not attribute.is_brand
        return self._grammars.importance["condition" if has_no_brand else attribute.role]

    def _read_slot(self, slot: str, values: tuple[str, ...], is_named: bool) -> list[Attribute]:
        role, name, needs_label = self._slots(slot, is_named)
        if self._grammars.roles.labelled(slot) == "price" and slot not in self._shown:
            ranges = [Attribute("price", slot, value) for value in values if self._is_range(value)]
            if ranges and (self._browses or role == "hidden"):
                return ranges
        if role == "hidden":
            return []
        attributes: list[Attribute] = []
        said = [value for value in values if not is_dummy(value)]
        for value in said:
            attributes += self._read_value(role, slot, name, value)
        answer = attributes[0].answer if attributes else None
        if attributes and answer is None and (needs_label or (role == "other" and senses.is_bare_denial(said[0]))):
            return [Attribute("other", slot, senses.with_label(name, ", ".join(said)))]
        if answer is not None and senses.is_statement(name):
            return [Attribute("other", slot, name if answer else senses.with_label(name, said[0]))]
        return attributes

    def _is_range(self, price: str) -> bool:
        bounds = tuple(f"{bound} " for grammar in self._grammars.languages.values() for bound in grammar.bounds)
        has_bound = price.lower().replace("’", "'").startswith(bounds)
        return bool(_PRICE_RANGE.search(price)) or (has_bound and any(map(str.isdecimal, price)))

    def _read_name(self, slot: str, is_named: bool) -> tuple[str, str, bool]:
        """Its role, its words, and whether its value alone would say the opposite, or take a part for the whole."""
        role, name = self._grammars.look_up(slot)[0], plain_name(slot) if slot else ""
        if slot in self._shown or (is_named and role == "hidden"):
            role = "other"
        if role in ("hidden", "without", "brand"):
            return role, name, False
        is_part = self._grammars.roles.names_part(slot) and not self._grammars.is_named(slot)
        return role, name, is_part or senses.name_denies(name) or (role == "other" and senses.is_statement(name))

    def _read_value(self, role: str, slot: str, name: str, value: str) -> tuple[Attribute, ...]:
        answer = None if role in _NEVER_ANSWERS else yes_or_no(value)
        if answer is None and role in _SHORT_ANSWER_ROLES and (role == "other" or not self._grammars.look_up(slot)[1]):
            answer = senses.short_answer(name, value)
        if answer is not None:
            return (Attribute("property", slot, name, answer),) if PIECE.search(slot) else ()
        if role != "brand" and not PIECE.search(value):
            return ()
        if role in ("category", "taxonomy", "type"):
            *path, last = PATH_MARK.split(value)
            if last.isdecimal() and role != "type":  # a marketplace's number for the category
                return ()
            return (Attribute("category" if role == "taxonomy" and not path else role, slot, last),)
        if role not in _LIST_ROLES or "(" in value or governs(value):
            return (Attribute(role, slot, value),)
        return tuple(Attribute(role, slot, part) for part in _LIST_MARK.split(value) if part and not is_dummy(part))

    def _guess_language(self, attributes: Sequence[Attribute]) -> str:
        votes = Counter[str]()
        for attribute in attributes:
            votes.update(self._votes(attribute))
        return max(self._languages, key=votes.__getitem__)

    def _count_votes(self, attribute: Attribute) -> dict[str, int]:
        """Feeds have English slot names in any language, so those count for least."""
        named_in = self._grammars.look_up(attribute.slot)[1]
        text = "" if attribute.is_brand else attribute.text.lower()
        words = PIECE.findall(text)
        votes = {}
        for lang, grammar in self._grammars.languages.items():
            endings = tuple(clue[1:] for clue in grammar.clues if clue.startswith("-"))
            clues = sum(word in grammar.clues or word in grammar.colors or word.endswith(endings) for word in words)
            clues += sum(len(word) > 2 and word in grammar.small_words for word in words)
            clues += any(letter in text for letter in grammar.letters)
            votes[lang] = 6 * clues + (named_in == lang) * (1 if lang == "en" else 12)
        return votes


def paired_options(slots: Mapping[str, tuple[str, ...]]) -> Mapping[str, tuple[str, ...]]:
    """Shopify's `Option1 Name: Color` and `Option1 Value: Red` as `Color: Red`."""
    if not any(slot.startswith(("Option", "option")) for slot in slots):
        return slots
    keys = {name_key(slot): slot for slot in slots}
    paired = dict(slots)
    for key, slot in keys.items():
        if match := _OPTION_NAME.fullmatch(key):
            name = paired.pop(slot)[0]
            paired[name] = paired.get(name, ()) + paired.pop(keys.get(name_key(f"{match[1]} value"), ""), ())
    return paired


def group_facts(attributes: Sequence[Attribute]) -> list[list[Attribute]]:
    """The values that a title says together or not at all, as `Black & White` is not `Black`."""
    facts: dict[object, list[Attribute]] = {}
    for attribute in attributes:
        key = attribute if attribute.role in _SEPARABLE_ROLES else "for" if attribute.role == "for" else attribute.slot
        facts.setdefault(key, []).append(attribute)
    return list(facts.values())


def _fill_roles(attributes: list[Attribute]) -> list[Attribute]:
    """Let a type or a marketplace's category stand in for a missing category, and a maker for a missing brand."""
    roles = {attribute.role for attribute in attributes}
    if not roles & {"type", "taxonomy", "maker"}:
        return attributes
    changes = {"taxonomy": None if roles & {"category", "type"} else "category", "type": "type"}
    changes["maker"] = "other" if "brand" in roles else "brand"
    if "category" not in roles:
        changes["type"] = "category"
    return [item._replace(role=role) for item in attributes if (role := changes.get(item.role, item.role))]


def _without_repeats(attributes: list[Attribute], only_brands: bool) -> list[Attribute]:
    """Drop a value that another one already says. A brand stays whole, and is cut from the values that repeat it."""
    stems = [word_stems(attribute.text) for attribute in attributes]
    if len(set().union(*stems)) == sum(map(len, stems)):
        return attributes
    brands = [attribute.text for attribute in attributes if attribute.is_brand]
    kept = list(dict.fromkeys(_without_brands(attributes, brands)))
    for attribute in reversed(kept):
        holders = [other for other in kept if other is not attribute and (other.is_brand or not only_brands)]
        if holder := next((other for other in holders if _says(other, attribute)), None):
            if (attribute.role, holder.role) == ("category", "type"):  # `Ankle Boots` takes the place of `Boots`
                kept[kept.index(attribute)] = holder._replace(role="category")
                attribute = holder
            kept.remove(attribute)
    return kept


def _without_brands(attributes: Sequence[Attribute], brands: Sequence[str]) -> Iterator[Attribute]:
    for attribute in attributes:
        text = attribute.text
        for brand in brands if attribute.role in (*NAMING_ROLES, "type", "for") else ():
            rest = text[len(brand) + 1 :]
            # `Apple Cases for iPhone 15` is as true as before; `Canon Batteries for 5` is not.
            if text.lower().startswith(f"{brand.lower()} ") and (rest[:1].isalpha() or attribute.role != "for"):
                text = rest.lstrip("-–:| ") or text
            elif attribute.role == "category" and text.lower().endswith(f" {brand.lower()}"):
                start = text[: -len(brand) - 1]
                text = text if governs(start) or len(start.rpartition(" ")[2]) <= 3 else start
        yield attribute._replace(text=text)


def _says(holder: Attribute, attribute: Attribute) -> bool:
    """Whether a title with `holder` has no need of `attribute`."""
    inner, outer = word_stems(attribute.text), word_stems(holder.text)
    if attribute.is_brand:
        return holder.is_brand and holder.text.lower() == attribute.text.lower()
    if holder.role == attribute.role and inner == outer:
        return holder.answer == attribute.answer and (holder.slot == attribute.slot or not inner[0][0].isdecimal())
    if holder.role == attribute.role == "for":
        return holder.slot != attribute.slot and inner == outer[: len(inner)]  # a brand, and its model
    if {holder.role, attribute.role} & {"for", "without"} or False in (holder.answer, attribute.answer):
        return False
    if holder.slot == attribute.slot or (any(stem[0].isdecimal() for stem in inner) and inner[-1][0].isdecimal()):
        return False  # `Blue` beside `Navy Blue`; size `15` beside `iPhone 15`
    if holder.is_brand:
        return attribute.role in ("name", "model", "series", "other") and inner == outer[: len(inner)]
    if attribute.role == "category" and holder.role != "category" and inner == outer:
        return False
    if not any(outer[start : start + len(inner)] == inner for start in range(len(outer))):
        return False
    if holder.governs and not attribute.governs and attribute.role != "gender":
        return False
    return not any(stem[0].isdecimal() for stem in inner) or senses.has_quantities_of(holder.text, attribute.text)
