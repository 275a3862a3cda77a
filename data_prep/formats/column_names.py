"""Which columns hold ids, listings, titles and languages. `data_prep.roles` knows those that describe a product."""

import re
import unicodedata
from functools import lru_cache

from data_prep.languages import KNOWN, lexicon
from data_prep.roles import known_roles
from data_prep.text.cleaning import clean_text


@lru_cache(maxsize=1 << 14)
def key(name: str) -> str:
    """`Cluster ID`, ` cluster_id` and `clusterId` as `cluster id`; accents go."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][A-Za-z])", " ", clean_text(name))
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", spaced.casefold()))
    return " ".join(re.findall(r"[^\W_]+", plain))


def _whole(*names: str) -> re.Pattern[str]:
    return re.compile(f"^(?:{'|'.join(names)})$")


def _within(*words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(words)})\b")


ROLES = {
    "id": _whole("id"),
    "listing": _whole(r"listings? ?\d*"),
    "title": _whole("title", "titel", "titre"),
    "lang": _whole("lang", "language", "locale", "content language", "sprache", "langue"),
}
# Stands in for a missing `id`, if only one column does.
OTHER_ID = _whole(
    "(?:product|item|article|page|produkt|artikel|seiten) ?(?:id|no|nr|number|nummer)",
    "sku|art nr|reference|ref|id produit|id article|identifiant",
)
IDENTIFIER = _within(
    "ids?|skus?|uuid|guid|gtin|ean|upc|isbn|asin|mpn|epid|barcode|handle|slug|identifier|identifiant|reference|ref",
    r"(?:gtin|ean|isbn)\d+|(?:product|item|offer)id|(?:item|article|part|product) (?:no|number|code)|art nr",
    "(?:artikel|hersteller|bestell|produkt) ?(?:nummer|nr)|code (?:barres?|article|produit)|numero de piece fabricant",
)
# Could hold listings, references or a slot, so the user must say which.
TITLE_LIKE = _within(
    r"(?:product|item|offer|seller|listing|shop|old|new|raw) titles?|(?:produkt|artikel|angebots)titel"
)
_NAME_LIKE = _within(
    "(?:product|item|article) name|(?:produkt|artikel)name|(?:produkt|artikel)?bezeichnung|designation|nom du produit"
)
OFFER = _whole("offers?|angebote?|annonces?|offres?|text|texte|titre (?:du produit|de l annonce)")
_IN_LANGUAGE = re.compile(rf"(?i)(.+?)[-_ (\[]+({'|'.join([*KNOWN, *lexicon.LANGUAGE_NAMES])})(?:[-_]\w\w)?[)\]]?")
_KNOWN_COLUMNS = _whole("slots|mr|ref|input|corrected|approved")


def is_familiar(name: str) -> bool:
    """Whether a cell is more likely a column's name than a value."""
    patterns = (*ROLES.values(), OTHER_ID, TITLE_LIKE, _KNOWN_COLUMNS)
    words = key(name)
    return bool(known_roles().described(plainer(name))) or any(pattern.fullmatch(words) for pattern in patterns)


def without_language(name: str) -> tuple[str, str | None]:
    """`Name` and `fr` for `Name (French)`, `name_fr` or `Name fr-FR`."""
    if found := _IN_LANGUAGE.fullmatch(name):
        tag = found[2].lower()
        return found[1], lexicon.LANGUAGE_NAMES.get(tag, tag)
    return name, None


def plainer(name: str) -> str:
    """A column's name without its language, and `name` for `Produktname Titel` or `Bezeichnung 1`."""
    bare = without_language(name)[0]
    rest = " ".join(word for word in key(bare).removesuffix("1").split() if not ROLES["title"].match(word))
    return "name" if rest != key(bare) and known_roles().described(rest) == "name" else bare


def may_be_name(name: str) -> bool:
    """Whether a column that is not known may have the product's name, without which its title would be a page's."""
    return bool(_NAME_LIKE.search(key(name))) and known_roles().look_up(name)[0] == "other"


def holds_words(name: str) -> bool:
    """Whether a column is known to have words that may reach a title."""
    return bool(
        known_roles().described(plainer(name)) or ROLES["listing"].match(key(name)) or ROLES["title"].match(key(name))
    )
