"""Fill a template with a product's facts, or through the grammar with a page's."""

from collections.abc import Sequence
from dataclasses import replace

from data_prep.roles import known_roles, name_key
from titlegen.slots.morphology import upper_first
from titlegen.slots.page import NAMING_ROLES, Attribute, group_facts
from titlegen.slots.products.draft import TRUTH, Draft, listed
from titlegen.slots.products.drafter import everything
from titlegen.slots.products.facts import Fact
from titlegen.slots.products.template import HEADS, VITAL, Item, Template
from titlegen.slots.rules.composition import compose, word_fact
from titlegen.slots.wording import Wording


def field_of(slot: str, role: str, fields: Sequence[str]) -> str | None:
    """A slot's own name comes before its role's."""
    return next((field for field in (name_key(slot), known_roles().labelled(slot), role) if field in fields), None)


def _places(template: Template, facts: Sequence[Fact], spare: Sequence[Fact]) -> dict[str | None, list[Fact]]:
    """By field, and under None the facts that have none. A parcel's weight is no `{size}`."""
    placed: dict[str | None, list[Fact]] = {}
    for fact in facts:
        placed.setdefault(field_of(fact.slot, fact.role, template.fields), []).append(fact)
    for fact in spare:
        if field := field_of(fact.slot, fact.role * (fact.role != "size"), template.fields):
            placed.setdefault(field, []).append(fact)
    return placed


def placed_texts(template: Template, brand: str, facts: Sequence[Fact], spare: Sequence[Fact]) -> list[str]:
    """All that the template puts around a name, so that a name that has it already can lose it first."""
    placed, fields = _places(template, facts, spare), set(template.fields)
    others = [fact for fact in placed.pop(None, []) if fact.role in TRUTH or fields & {"details", "title"}]
    values = {"brand": [brand]} | {field: [fact.plain for fact in found] for field, found in placed.items()}
    worded = [item.around(value) for item in template.items for value in values.get(item.field, ()) if value]
    worded += [item.text for item in template.items if item.text in template.fixed and not item.field]
    moved = [fact for field, found in placed.items() if field for fact in found]
    return [*worded, *everything(brand * bool(fields & {"brand", "title"}), moved, others)]


def fill_product(template: Template, draft: Draft) -> str:
    placed = _places(template, draft.facts, draft.spare)
    others = placed.get(None, [])
    # A template for pages has no place for a name but its category's.
    head = next(field for field in HEADS if field in template.fields)
    has_kind = head != "category" and "category" in template.fields
    rest = replace(draft, brand=draft.brand * ("brand" not in template.fields), kind=draft.kind * (not has_kind))
    values = {
        "brand": draft.brand,
        "category": draft.kind,
        "details": listed(others),
        VITAL: listed([fact for fact in others if fact in draft.vital]),
        head: replace(rest, facts=others * ("details" not in template.fields)).title()
        if head == "title"
        else rest.head(),
    }

    def value(item: Item) -> str:
        if item.field in values:
            return values[item.field]
        return ", ".join(
            one.plain if item.is_plain or one.role == "other" else one.text for one in placed.get(item.field, ())
        )

    return template.fill(value, draft.has_fixed)


def fill_page(template: Template, attributes: Sequence[Attribute], wording: Wording) -> str:
    """Values next to `{category}` make one phrase with it, in which adjectives agree: `Rote Jacken`."""
    head = next(field for field in HEADS if field in template.fields)
    joined = _beside(template, head) if wording.grammar.agreeing else set()
    placed: dict[str | None, list[Attribute]] = {}
    for attribute in attributes:
        field = field_of(attribute.slot, attribute.role, template.fields)
        if field in joined or (field is None and (head != "category" or attribute.role in NAMING_ROLES)):
            field = head
        elif field is None:
            field = "details" if "details" in template.fields else VITAL if attribute.role in TRUTH else None
        placed.setdefault(field, []).append(attribute)

    def value(item: Item) -> str:
        found = placed.get(item.field, [])
        if item.field == head:
            return compose(found, wording)[0] if found else ""
        if found and (item.is_plain or (item.field == "color" and item.separator != " ")):
            return wording.join([wording.capitalize(wording.translate(one)) for one in found])
        return ", ".join(word_fact(fact, wording)[1] for fact in group_facts(found))

    text = template.fill(value)
    return text if any(text.startswith(one.text) for one in attributes if one.is_brand) else upper_first(text)


def _beside(template: Template, head: str) -> set[str]:
    """The fields that only spaces part from the head."""
    run: list[str] = []
    for item in template.items:
        if item.separator.strip() or not item.field or item.is_plain or item.field == "brand":
            if head in run:
                break
            run = []
        if item.field and not item.is_plain and item.field != "brand":
            run.append(item.field)
    return set(run) - {VITAL}
