"""Which of a file's brands are none. Shopify fills `Vendor` with the shop's own name, and feeds pass that on."""

import logging
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache

from data_prep.formats.column_names import key
from data_prep.languages import KNOWN, lexicon, unaccented
from data_prep.languages.nouns import compound_head
from data_prep.records import Record
from data_prep.roles import known_roles
from data_prep.text.goods import is_brand, is_surely_brand, plain
from data_prep.text.tokenizer import LETTERS

log = logging.getLogger("titlegen")

NAMES_SAMPLED = 500
FEWEST_NAMES = 3
MAIN = 0.25  # the share of the products that a shop's own name stands on, at the least
MOST = 0.5  # of a brand's names must speak against it
BOOKSHOP = 0.2  # the share of products whose vendor is plainly a publisher
LONG_NAME = 5  # words; a shop's own `Orla Wrap Dress` opens with a rare word too
RARE = 3.0  # a Zipf value, which most first names are above

_SITE = re.compile(r"https?://(?:(?:www|shop|store|cdn)\.)?([^./]{4,})")


class Sellers:
    def __init__(self, name_slot: str, columns: Mapping[str, str], links: Sequence[str]) -> None:
        self._name_slot, self._columns = name_slot, columns
        self._sites = {plain(found[1]) for link in links if (found := _SITE.match(link))}
        self._slot = ""
        self._brands: dict[str, str] = {}  # by name
        self._is_none = lru_cache(maxsize=1 << 12)(self._is_no_brand)

    def note(self, record: Record) -> None:
        if len(self._brands) < NAMES_SAMPLED and self._name_slot in record.slots:
            for slot, values in record.slots.items():
                if known_roles().look_up(slot)[0] in ("brand", "maker") and slot not in record.named:
                    self._slot, self._brands[record.slots[self._name_slot][0]] = slot, values[0]

    def withhold(self, record: Record) -> None:
        """Take from a product the brand that its title should not gain."""
        if record.product and self._slot in record.slots and self._is_none(record.slots[self._slot][0]):
            record.withheld = {**record.withheld, self._slot: record.slots[self._slot]}
            record.slots = {slot: values for slot, values in record.slots.items() if slot != self._slot}

    def _is_no_brand(self, brand: str) -> bool:
        """A shop signs itself in several ways: `Kalo`, `kalo.`, `Kalo UK`, `Kalo Online Store`."""
        own = f"{key(brand)} "
        is_akin = any(own.startswith(shop) or shop.startswith(own) for shop in self._shops)
        return self._sells_books or own in self._shops or (is_akin and not is_brand(brand))

    @cached_property
    def _sells_books(self) -> bool:
        publishers = lexicon.keys("publishers")
        books = sum(not publishers.isdisjoint(LETTERS.findall(brand.lower())) for brand in self._brands.values())
        if found := len(self._brands) >= FEWEST_NAMES and books >= BOOKSHOP * len(self._brands):
            log.info("the brands seem to be publishers, so no title gains one unless --slots names their column")
        return found

    @cached_property
    def _shops(self) -> list[str]:
        """Each with a space after it."""
        shops = [brand for brand, count in Counter(self._brands.values()).items() if self._is_shop(brand, count)]
        if shops:
            named = ", ".join(f'"{shop}"' for shop in shops[:5]) + ", …" * (len(shops) > 5)
            log.info(f"may be the shop or a supplier, so no title gains it unless --slots names its column: {named}")
        return [f"{key(shop)} " for shop in shops]

    def _is_shop(self, brand: str, count: int) -> bool:
        is_vendor = known_roles().look_up(self._columns.get(self._slot, self._slot))[0] != "brand"
        is_main = count >= max(FEWEST_NAMES, MAIN * len(self._brands))
        is_code = is_vendor and brand.isupper() and len(self._brands) >= FEWEST_NAMES  # a supplier's, as in a ledger
        owns_site = any(plain(brand).endswith(site) and 2 * len(site) > len(plain(brand)) for site in self._sites)
        if not (is_main or is_code or owns_site):
            return False
        names = [name for name, own in self._brands.items() if own == brand and brand.lower() not in name.lower()]
        makers = [name.split()[0] for name in names if _opens_with_maker(name)]
        # A vendor, or the site's owner, needs a sign that it is the maker. Any other brand needs signs against it.
        is_unproven = (is_vendor or owns_site) and not is_brand(brand) and len(names) > MOST * count
        return is_unproven or (len(set(makers)) > 1 and len(makers) > MOST * count)


def _opens_with_maker(name: str) -> bool:
    words = name.split()
    first = max(LETTERS.findall(words[0]), key=len, default="")
    if is_surely_brand(words[0]):
        return True
    frequency = max(lexicon.frequencies(unaccented(small := first.lower())))
    if len(first) < 3 or len(words) < LONG_NAME or frequency >= RARE:
        return False
    nouns = [language.things for language in KNOWN.values()]
    return not any(small in known or (len(small) > 8 and compound_head(small, known)) for known in nouns)
