"""Read a product's record as a draft: its name cleaned, and what that lacks."""

from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from data_prep.formats.categories import last_level
from data_prep.formats.column_names import key
from data_prep.languages import lexicon
from data_prep.languages.lexicon import key_of
from data_prep.records import Product, Record
from data_prep.text.names import clean_name
from titlegen.slots.page import Page
from titlegen.slots.products.brand import read_brand, takes_no_brand, with_brand_spelled, without_closing_brand
from titlegen.slots.products.draft import LINKED, TRUTH, Draft
from titlegen.slots.products.facts import CONTENTS, Fact, Facts
from titlegen.slots.products.kinds import kind_of, lacks_kind, needs_category
from titlegen.slots.products.name import Name, measures, peeled, read_name
from titlegen.slots.rules.system import Rules

Placed = Callable[[str, Sequence[Fact], Sequence[Fact]], list[str]]  # of a brand, facts and spare ones

_NO_PRODUCT = Product()
_CATEGORIES = ("category", "type", "taxonomy")
_VARYING = ("color", "capacity", "size", "pack")
_ORDER = ("series", "model", *LINKED, "feature", *_VARYING, "other", "without", "condition")
_cleaned = lru_cache(maxsize=1 << 12)(clean_name)


class _Slots(NamedTuple):
    """A record's slots by what they do. One that it lacks is empty."""

    name: str
    brand: str
    category: str
    others: list[str]


def everything(brand: str, facts: Sequence[Fact], spare: Sequence[Fact]) -> list[str]:
    return [brand, *(text for fact in (*facts, *spare) for text in (fact.text, fact.plain))]


class Drafter:
    def __init__(self, rules: Rules) -> None:
        self._rules, self._facts = rules, Facts(rules)
        self._slots = lru_cache(maxsize=1 << 12)(self._find_slots)

    def _find_slots(self, slots: tuple[str, ...]) -> _Slots:
        roles = {slot: self._rules.grammars.look_up(slot)[0] for slot in slots}

        def first(*wanted: str) -> str:
            return next((slot for role in wanted for slot in slots if roles[slot] == role), "")

        name = first("name")
        others = [slot for slot in slots if slot != name and roles[slot] not in ("brand", "maker", *_CATEGORIES)]
        return _Slots(name, first("brand", "maker"), first(*_CATEGORIES), others)

    def name_slot(self, record: Record) -> str | None:
        """None for a page."""
        slot = self._slots(tuple(record.slots)).name
        return slot if slot and not all(map(lexicon.is_dummy, record.slots[slot])) else None

    def draft(self, record: Record, styled: Placed | None = None) -> Draft:
        """With `styled`, the name loses from its ends what has another place in the title."""
        name_slot, brand_slot, category_slot, others = self._slots(tuple(record.slots))
        product, given = record.product or _NO_PRODUCT, " ".join(record.slots[name_slot])
        lang = record.lang or self._language(record, given)
        draft = Draft(self._rules.wordings.of(Page(lang, [], [])), given)
        options = [slot for slot in product.options if slot not in others and slot != name_slot]
        found = (self._fact(record, slot, lang) for slot in (*others, *options))
        facts = sorted(filter(None, found), key=_rank)
        if product.parent is not None:  # its title goes on from its product's
            facts.sort(key=lambda fact: fact.slot in product.options)
        is_exact = brand_slot in record.named or not (record.product or self._is_vendor(record, brand_slot))
        brand = (
            read_brand(record.slots[brand_slot][0], is_exact, self._is_vendor(record, brand_slot)) if brand_slot else ""
        )
        draft.needs_brand = is_exact
        if (
            category_slot
            and not is_exact
            and key_of(last_level(record.slots[category_slot][0])) in lexicon.keys("publishers")
        ):
            brand = ""  # a book's title stands alone
        if styled:
            spare = (self._facts.of(slot, values, lang, False, True) for slot, values in product.facts.items())
            draft.spare = list(filter(None, spare))
        is_settled = product.is_reviewed and not styled
        if not is_settled:
            placed = styled(brand, facts, draft.spare) if styled else []
            draft.name = _cleaned(peeled(given, placed)[0] if placed else given, brand)
            if placed and brand:  # which may show only now that it is spelled as the column has it
                draft.name = peeled(with_brand_spelled(draft.name, brand, is_exact=False)[0], placed)[0]
            if brand:
                _add_brand(draft, brand, self._is_vendor(record, brand_slot))
        _add_facts(draft, facts, product, record.named if record.product else record.slots)
        if category_slot and category_slot not in options and not is_settled:
            _add_kind(draft, record.slots[category_slot][0], brand)
        if draft.facts and brand and (shorter := without_closing_brand(draft.name, brand)) != draft.name:
            draft.name, draft.brand = shorter, brand * (brand not in shorter)
        draft.slots = {"brand": brand_slot, "kind": category_slot}
        return draft

    def as_fragment(self, record: Record, draft: Draft) -> Record | None:
        """A JSON record's name may be only what its other slots leave over. The grammar then places it, cleaned."""
        name_slot, _, category_slot, others = self._slots(tuple(record.slots))
        if record.product or not name_slot:
            return None
        names, name, brand = record.slots[name_slot], read_name(draft.name), draft.brand or draft.opening
        is_part = len(names) > 1 or (names[0][0].islower() and any(word.role for word in name.words[:1]))
        amounts = name.measures.union(*(measures(fact.words) for fact in draft.facts))
        category = record.slots[category_slot][0] if category_slot else ""
        has_kind = draft.kind and draft.kind.lower() != last_level(category).lower()  # one of `Dresses`
        if not is_part and (
            has_kind or not needs_category(names[0], category, draft.wording, not amounts.isdisjoint(CONTENTS))
        ):
            return None
        said = {slot for slot in others if (fact := self._fact(record, slot, draft.wording.lang)) and name.says(fact)}
        slots = {slot: values for slot, values in record.slots.items() if slot not in said}
        return replace(record, slots=slots | {name_slot: tuple(_cleaned(part, brand) for part in names)})

    def _fact(self, record: Record, slot: str, lang: str) -> Fact | None:
        is_option = record.product is not None and slot in record.product.options
        return self._facts.of(slot, record.slots[slot], lang, is_option, slot in record.named)

    def _is_vendor(self, record: Record, slot: str) -> bool:
        column = (record.product or _NO_PRODUCT).columns.get(slot, slot)
        return self._rules.grammars.look_up(column)[0] != "brand"

    def _language(self, record: Record, name: str) -> str:
        """By what siblings share, so that they agree. Exports have English slots and categories in any language."""
        look_up, known = self._rules.grammars.look_up, self._rules.grammars.languages
        shared = (values[0] for slot, values in record.slots.items() if look_up(slot)[0] in (*_CATEGORIES, "color"))
        signs = [word.language for text in shared for word in read_name(text).words]
        signs = [lang for lang in (*signs, *(look_up(slot)[1] for slot in record.slots)) if lang != "en"] * 2
        signs += [word.language for word in read_name(name).words]
        return max(known, key=signs.count)


def _rank(fact: Fact) -> int:
    return _ORDER.index(fact.role if fact.role in _ORDER else "other")


def _add_brand(draft: Draft, brand: str, is_vendor: bool) -> None:
    draft.name, is_named = with_brand_spelled(draft.name, brand, draft.needs_brand)
    draft.brand = "" if is_named or (not draft.needs_brand and takes_no_brand(draft.name, brand, is_vendor)) else brand
    draft.opening = brand * draft.name.startswith(f"{brand} ")


def _add_facts(draft: Draft, facts: list[Fact], product: Product, named: Container[str]) -> None:
    name = read_name(draft.name)
    for fact in facts:
        if fact.slot in product.options:
            in_name = [value for value in product.in_name.get(fact.slot, ()) if key(value) in key(name.text)]
            is_lacking = _lacks_option(draft, name, fact, in_name)
        else:
            is_twin = fact.role != "size" and any(fact.plain == other.plain for other in draft.facts)
            is_spare = name.is_finished_without(fact) and fact.role not in TRUTH and fact.slot not in named
            is_lacking = not (is_twin or is_spare or name.says(fact) or name.speaks_of(fact))
        draft.facts += [fact] * is_lacking
        is_variants = fact.role in _VARYING and name.says(fact)  # a shorter name must not lose it
        draft.vital += [fact] * (fact.slot in product.options or fact.role in TRUTH or is_variants)
    draft.spare = [fact for fact in draft.spare if not name.says(fact)]


def _lacks_option(draft: Draft, name: Name, fact: Fact, in_name: Sequence[str]) -> bool:
    """`in_name` has the values of this variant and its siblings that their common name holds."""
    is_bare = fact.text != fact.plain and not measures(fact.words)  # the 40 of `Pegasus 40` is no size
    if name.says(fact):
        return (len(in_name) > 1 or (is_bare and bool(in_name))) and not name.sets_off(fact)
    if fact.is_doubtful:
        draft.flags.append("coded-value")
    if (len(in_name) == 1 and not is_bare and in_name[0] not in fact.plain) or name.contradicts(fact):
        draft.flags.append("name-disagrees")
    return True


def _add_kind(draft: Draft, category: str, brand: str) -> None:
    kind = kind_of(category, draft.wording)
    proper = draft.name.replace(brand, "").strip() if brand else draft.name
    if kind and not any(fact.role == "for" for fact in draft.facts) and lacks_kind(proper, kind, draft.wording.lang):
        draft.kind = kind
