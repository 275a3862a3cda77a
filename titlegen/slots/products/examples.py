"""A shop's products as other systems read them, and as examples to learn from."""

from dataclasses import replace
from functools import cache

from data_prep.formats.categories import last_level
from data_prep.records import Record
from titlegen.slots.products.drafter import Drafter, everything
from titlegen.slots.rules.system import Rules, RulesSettings


@cache
def _drafter() -> Drafter:
    return Drafter(Rules(RulesSettings()))


def as_page(record: Record) -> Record:
    """For a system that words all slots itself. The name loses from its ends what another slot says."""
    if not record.product:
        return record
    slots = {slot: tuple(map(last_level, values)) for slot, values in record.slots.items()}
    if name := _drafter().name_slot(record):
        slots[name] = (_drafter().draft(record, everything).name,)
    return replace(record, slots={**slots, **record.product.facts}, product=None)


def as_example(record: Record, system: str | None) -> Record:
    """A product with no curated title has its present one as the reference, which no system then gets whole.

    With no `system`, it stays a product for `products` to learn from, unless a table gives it a curated title.
    """
    if not record.product:
        return record
    is_curated = bool(record.references) and not record.reviewed
    if not record.references and record.product.is_titled:
        record = replace(record, references=(record.product.title,))
    return record if system == "products" or not (system or is_curated) else as_page(record)
