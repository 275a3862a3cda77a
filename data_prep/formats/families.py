"""A shop's rows as products and their variants: what each inherits, and what tells it from its siblings."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from operator import attrgetter
from typing import Any

from data_prep.formats.column_names import IDENTIFIER, key
from data_prep.formats.disk_index import regrouped
from data_prep.formats.sellers import Sellers
from data_prep.languages import lexicon
from data_prep.records import IdKind, Product, Record
from data_prep.roles import known_roles, name_key

Slots = dict[str, tuple[str, ...]]

_WHOLE_PRODUCT = ("name", "brand", "maker", "category", "type", "taxonomy")
_CHOSEN = ("color", "size", "material", "capacity")
_CONTENTS = frozenset(map(name_key, lexicon.entries("contents", "pack_counts")))
_SIZES = tuple(map(name_key, lexicon.entries("size_labels")))
_SIZE_LABELS = tuple(map(key, lexicon.entries("size_labels")))
_BEFORE_OPTION = re.compile(r"(?: ?[-–_/] ?|, )$")
_BARE_NUMBER = re.compile(r"[\d.,]+(?:E[-+]\d+)?")


@dataclass(frozen=True)
class Shop:
    """What holds for a whole file."""

    name: str  # the slot that has the present title
    columns: Mapping[str, str]  # by slot
    links: Sequence[str] = ()
    filters: Container[str] = ()  # slots
    shares_name: bool = False
    derives_name: bool = False
    longest_title: int | None = None


@dataclass(slots=True)
class Member:
    """One row, with all that it says as its record's slots."""

    record: Record
    place: float
    rows: tuple[int, ...]  # those that hold its title
    group: str = ""
    parent: str = ""
    answers_to: Sequence[str] = ()  # the `parent` of its variants
    is_variant: bool = False
    options: Slots = field(default_factory=dict)
    option_names: Mapping[str, str] = field(default_factory=dict)  # for later rows, which leave them out
    children: Mapping[str, Slots] = field(default_factory=dict)  # the options of the variants that it lists
    product_id: tuple[str, IdKind] | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return Member, _FIELDS(self)


_FIELDS = attrgetter(*Member.__slots__)


def products(members: Iterable[Member], shop: Shop) -> Iterator[tuple[Record, bool]]:
    """The records in the order of their rows, and whether another has the same id."""
    sellers = Sellers(shop.name, shop.columns, shop.links)

    def family(member: Member) -> str:
        """Rows that nothing else ties together are siblings if they have one name."""
        name = member.record.slots.get(shop.name)
        sellers.note(member.record)
        return member.group or (f"name {name[0].casefold()}" if name else f"row {member.place}")

    def placed(family: list[Member]) -> Iterator[tuple[float, object, Record]]:
        yield from ((member.place, member.record.id, member.record) for member in family if member.record.problem)
        if readable := [member for member in family if not member.record.problem]:
            readable = _under_one_name(readable, shop) if shop.shares_name else readable
            _complete(readable, shop)
            for member in readable:  # by now, all rows are read
                sellers.withhold(member.record)
            yield from ((member.place, member.record.id, member.record) for member in readable)

    return regrouped(((family(member), member.parent, member.answers_to, member) for member in members), placed)


def _under_one_name(members: list[Member], shop: Shop) -> list[Member]:
    """The product, which gets all the rows that hold its name, and its variants. Any other row is only an image."""
    first = next((member for member in members if member.rows), members[0])
    variants, record = [member for member in members if member.is_variant], replace(first.record)
    if first.is_variant and first.product_id:
        is_taken = any((one.record.id, one.record.id_kind) == first.product_id for one in variants)
        record.id, record.id_kind = (f"{first.product_id[0]}/*", "other") if is_taken else first.product_id
    rows = tuple(row for member in members for row in member.rows)
    ids = Counter([record.id, *(variant.record.id for variant in variants)])
    for variant in variants:
        variant.options = {first.option_names.get(name, name): values for name, values in variant.options.items()}
        variant.record.slots = {slot: values for slot, values in variant.record.slots.items() if slot != shop.name}
        variant.rows, variant.record.references = (), ()
        if variant.record.id_kind == "place" or ids[variant.record.id] > 1:
            variant.record.id = "/".join(
                [str(record.id), *(values[0] for _, values in sorted(variant.options.items()))]
            )
            variant.record.id_kind = "place" if record.id_kind == "place" else "other"
    return [Member(record, members[0].place - 0.5, rows, answers_to=[first.parent]), *variants]


def _complete(members: list[Member], shop: Shop) -> None:
    """Give each record its whole slots, and its `product` if it has a name."""
    heads = {name: member for member in members if not member.is_variant for name in member.answers_to}
    variants: dict[float, list[Member]] = defaultdict(list)
    for member in members:
        member.record.product = Product(member.record.slots.get(shop.name, ("",))[0], member.rows, columns=shop.columns)
        if (head := heads.get(member.parent)) and head is not member:
            member.options = member.options or head.children.get(member.parent, {})
            variants[head.place].append(member)
    agreed = _agreed(members) if members[0].group and not variants else {}
    for member in members:
        if member.place in variants:
            _pass_down(member, variants[member.place], shop)
        elif member.parent not in heads or heads[member.parent] is member:
            _inherit(member, agreed, shop)
    by_name = defaultdict(list)
    for member in members:
        if member.place not in variants:
            by_name[member.record.slots.get(shop.name)].append(member)
    for name, siblings in by_name.items():
        if name and len(siblings) > 1:
            _tell_apart(siblings, name[0])
    for member in members:
        _finish(member, shop)


def _agreed(members: list[Member]) -> Slots:
    """What is true of the whole product, as far as its rows say the same."""
    stated = _stated(members).items() if len(members) > 1 else ()
    return {slot: values.pop() for slot, values in stated if len(values) == 1 and _role(slot) in _WHOLE_PRODUCT}


def _stated(members: list[Member]) -> dict[str, set[tuple[str, ...]]]:
    stated = defaultdict(set)
    for member in members:
        for slot, values in member.record.slots.items():
            stated[slot].add(values)
    return stated


def _pass_down(head: Member, variants: list[Member], shop: Shop) -> None:
    """The product's own title says nothing that its variants choose or differ in."""
    record, product = head.record, head.record.product
    assert product
    chosen = {_subject(slot) for variant in variants for slot in variant.options}
    stated = _stated([head, *variants])
    chosen.update(_subject(slot) for slot in stated if len(stated[slot]) > 1 and _role(slot) not in _WHOLE_PRODUCT)
    inherited = {slot: values for slot, values in record.slots.items() if _subject(slot) not in chosen}
    for variant in variants:
        own = variant.record.slots.items() if not shop.shares_name else ()
        varying = {slot: values for slot, values in own if _subject(slot) in chosen and _is_essential(slot)}
        variant.options = variant.options or varying
        _inherit(variant, inherited, shop)
        variant.record.lang = variant.record.lang or record.lang
        if variant.record.product and variant.record.slots.get(shop.name) == inherited.get(shop.name):
            variant.record.product.parent = record.id
    shared = variants[0].options.items() if shop.shares_name else ()  # elsewhere, some variants may be missing
    product.facts = {
        slot: values for slot, values in shared if all(one.options.get(slot) == values for one in variants)
    }
    record.slots, product.has_variants = inherited, True


def _inherit(member: Member, inherited: Slots, shop: Shop) -> None:
    slots = {**inherited, **member.record.slots}
    if member.options:
        chosen = set(map(_subject, member.options))
        slots = {slot: values for slot, values in slots.items() if _subject(slot) not in chosen} | member.options
        # A part number shows only if nothing else tells the variants apart.
        member.options = {slot: values for slot, values in member.options.items() if not IDENTIFIER.search(key(slot))}
    if shop.derives_name and shop.name in slots:
        said = [values[0] for slot, values in slots.items() if slot in member.options or _role(slot) in _CHOSEN]
        name, options = _without_tail(slots[shop.name][0], said)
        if shop.name in inherited and _only_adds(slots[shop.name][0], inherited[shop.name][0], [*said, *slots]):
            slots[shop.name] = inherited[shop.name]
        elif options > 1 or (member.is_variant and not inherited):  # one hyphen may be a word's: `Tee Off-White`
            slots[shop.name] = (name,)
    member.record.slots = slots


def _only_adds(name: str, product_name: str, options: list[str]) -> bool:
    """Whether a variant's name is its product's with some options and their labels, however these are spelled."""
    known = {*key(" ".join(options)).split(), *_SIZE_LABELS}
    return name.startswith(product_name) and known.issuperset(key(name.removeprefix(product_name)).split())


def _without_tail(name: str, values: list[str]) -> tuple[str, int]:
    """`Parka-M-Red` and `Hoodie - Red, No` as the product's name, and how many options went."""
    for value in values:
        if name.endswith(value) and (mark := _BEFORE_OPTION.search(name.removesuffix(value))) and mark.start():
            rest = values.copy()
            rest.remove(value)
            shorter, count = _without_tail(name[: mark.start()].rstrip(), rest)
            return shorter, count + 1
    return name, 0


def _tell_apart(siblings: list[Member], name: str) -> None:
    """Make options of as few more slots as tell these rows of one name apart."""
    records = [member.record for member in siblings]
    seen: list[object] = [tuple(member.options.values()) for member in siblings]
    slots = dict.fromkeys(slot for record in records for slot in record.slots) if len(set(seen)) < len(seen) else ()
    for slot in sorted(slots, key=lambda slot: (_role(slot) not in ("brand", "maker"), not _is_essential(slot))):
        values = [record.slots.get(slot, ()) for record in records]
        is_weight = not _is_essential(slot) and all(_BARE_NUMBER.fullmatch(one[0]) for one in values if one)
        finer: list[object] = list(zip(seen, (" ".join(one).casefold().rstrip(".") for one in values), strict=True))
        if _role(slot) not in ("category", "taxonomy") and not is_weight and len(set(finer)) > len(set(seen)):
            seen = finer
            for member, own in zip(siblings, values, strict=True):
                member.options = member.options | ({slot: own} if own and _role(slot) not in ("brand", "maker") else {})
    in_name, words = {}, f" {key(name)} "
    for slot in {slot for member in siblings for slot in member.options}:
        choices = dict.fromkeys(member.options[slot][0] for member in siblings if slot in member.options)
        if len(choices) > 1 and (said := tuple(value for value in choices if f" {key(value)} " in words)):
            in_name[slot] = said
    for record in records:
        assert record.product
        record.product.in_name = in_name


def _finish(member: Member, shop: Shop) -> None:
    """A product's slots are what its title says unasked. With no name to build on, it is a page, which says all."""
    record, product = member.record, member.record.product
    assert product
    if shop.name not in record.slots:
        record.slots, record.product = {**record.slots, **product.facts}, None
        return
    product.is_titled, product.title = bool(product.title), product.title or record.slots[shop.name][0]
    product.options, product.longest = tuple(member.options), shop.longest_title if member.rows else None
    shown, facts = {shop.name: record.slots[shop.name]}, dict(product.facts)
    for slot, values in record.slots.items():
        is_shown = slot in member.options or slot in record.named or (_is_essential(slot) and slot not in shop.filters)
        (shown if is_shown or slot == shop.name else facts)[slot] = values
    record.slots, product.facts = shown, facts


def _role(slot: str) -> str:
    return known_roles().look_up(slot)[0]


@lru_cache(maxsize=1 << 12)
def _subject(slot: str) -> str:
    """The same for `Farbe` and `color`, but not for `Width` and `Height`."""
    return _role(slot) if _role(slot) in _CHOSEN and _is_essential(slot) else name_key(slot)


@lru_cache(maxsize=1 << 12)
def _is_essential(slot: str) -> bool:
    """Whether a buyer needs it to know what they get. A weight or a length may be the parcel's."""
    role, words = _role(slot), name_key(slot)
    if words in _CONTENTS or (role == "size" and words.endswith(_SIZES)):
        return True
    is_whole = role in _WHOLE_PRODUCT and role != "name"
    return is_whole or role in ("capacity", "condition") or (role == "color" and not known_roles().names_part(slot))
