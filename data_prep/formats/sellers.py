"""Which of a file's brands are none. Shopify fills `Vendor` with the shop's own name, and feeds pass that on."""

import logging
from collections import Counter
from collections.abc import Mapping

from data_prep.languages import KNOWN, lexicon, unaccented
from data_prep.languages.nouns import compound_head
from data_prep.records import Record
from data_prep.roles import known_roles
from data_prep.text.tokenizer import LETTERS

log = logging.getLogger("titlegen")

NAMES_SAMPLED = 500
FEWEST_NAMES = 3
MOST = 0.5  # of the products that share a brand, and of those names that must speak against it
BOOKSHOP = 0.2  # the share of products whose vendor is plainly a publisher
LONG_NAME = 5  # words; a shop's own `Orla Wrap Dress` opens with a rare word too
RARE = 3.0  # a Zipf value, which most first names are above


class Sellers:
    def __init__(self, name_slot: str, columns: Mapping[str, str]) -> None:
        self._name_slot, self._columns = name_slot, columns
        self._slot = ""
        self._brands: dict[str, str] = {}  # by name

    def note(self, record: Record) -> None:
        if len(self._brands) < NAMES_SAMPLED and self._name_slot in record.slots:
            for slot, values in record.slots.items():
                if known_roles().look_up(slot)[0] in ("brand", "maker") and slot not in record.named:
                    self._slot, self._brands[record.slots[self._name_slot][0]] = slot, values[0]

    def find(self) -> tuple[str, str | None] | None:
        """The slot, and its value that no title should gain; None for any value."""
        counts, publishers = Counter(self._brands.values()), lexicon.keys("publishers")
        if len(self._brands) < FEWEST_NAMES:
            return None
        books = sum(count for brand, count in counts.items() if publishers & set(LETTERS.findall(brand.lower())))
        if books >= BOOKSHOP * len(self._brands):
            log.info("the brands seem to be publishers, so no title gains one unless --slots names their column")
            return self._slot, None
        ((seller, count),) = counts.most_common(1)
        if count < max(FEWEST_NAMES, MOST * len(self._brands)):
            return None
        names = [name for name, brand in self._brands.items() if brand == seller and brand.lower() not in name.lower()]
        makers = [name.split()[0] for name in names if _opens_with_maker(name)]
        # A vendor needs a sign that it is the maker. A column that is called the brand needs signs against it.
        is_vendor = known_roles().look_up(self._columns.get(self._slot, self._slot))[0] != "brand"
        is_unproven = is_vendor and lexicon.key_of(seller) not in lexicon.keys("brands") and len(names) > MOST * count
        if is_unproven or (len(set(makers)) > 1 and len(makers) > MOST * count):
            log.info(
                f'"{seller}" may be the shop and not the maker, so no title gains it unless --slots names its column'
            )
            return self._slot, seller
        return None


def _opens_with_maker(name: str) -> bool:
    words = name.split()
    first = max(LETTERS.findall(words[0]), key=len, default="")
    if lexicon.key_of(words[0]) in lexicon.keys("brands"):
        return True
    frequency = max(lexicon.frequencies(unaccented(small := first.lower())))
    if len(first) < 3 or len(words) < LONG_NAME or frequency >= RARE:
        return False
    nouns = [language.things for language in KNOWN.values()]
    return not any(small in known or (len(small) > 8 and compound_head(small, known)) for known in nouns)
