"""Whether a file's one brand is only the shop's name. Shopify fills `Vendor` with that, and feeds pass it on."""

import logging
from collections import Counter

from data_prep.languages import KNOWN, lexicon, unaccented
from data_prep.languages.nouns import compound_head
from data_prep.records import Record
from data_prep.roles import known_roles
from data_prep.text.tokenizer import LETTERS

log = logging.getLogger("titlegen")

NAMES_SAMPLED = 500
FEWEST_NAMES = 3
NEARLY_ALL = 0.8
SHORTEST_BRANDED = 5  # words; a shop's own `Orla Wrap Dress` opens with a rare word too
RARE = 3.0  # a Zipf value, which most first names are above


class Sellers:
    def __init__(self, name_slot: str) -> None:
        self._name_slot = name_slot
        self._brands: dict[str, tuple[str, str]] = {}  # by name, the slot and its value

    def note(self, record: Record) -> None:
        if len(self._brands) < NAMES_SAMPLED and self._name_slot in record.slots:
            for slot, values in record.slots.items():
                if known_roles().look_up(slot)[0] in ("brand", "maker") and slot not in record.named:
                    self._brands[record.slots[self._name_slot][0]] = slot, values[0]

    def find(self) -> tuple[str, str] | None:
        """The slot and value that nearly all products have, if most of their names open with other makers."""
        for (slot, seller), count in Counter(self._brands.values()).most_common(1):
            others = [name for name in self._brands if seller.casefold() not in name.casefold()]
            is_alone = count >= max(FEWEST_NAMES, NEARLY_ALL * len(self._brands))
            makers = [name.split()[0] for name in others if _opens_with_maker(name)]
            if is_alone and 2 * len(makers) > len(self._brands) and len(set(makers)) > 1:
                log.info(
                    f'"{seller}" seems to be the shop and not the maker, so no title gains it unless --slots names it'
                )
                return slot, seller
        return None


def _opens_with_maker(name: str) -> bool:
    words = name.lower().split()
    if lexicon.key_of(words[0]) in lexicon.keys("brands"):
        return True
    first = max(LETTERS.findall(words[0]), key=len, default="")
    if len(words) < SHORTEST_BRANDED or len(first) < 3 or max(lexicon.frequencies(unaccented(first))) >= RARE:
        return False
    nouns = [language.things for language in KNOWN.values()]
    return not any(first in known or (len(first) > 8 and compound_head(first, known)) for known in nouns)
