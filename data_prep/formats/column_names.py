"""What a column's name says about its content, in English, German and French."""

import re
import unicodedata

from data_prep.text.cleaning import clean_text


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
CATEGORY = _whole("category|categories|cat|product type|kategorie|warengruppe|produktart|categorie|type de produit")
ATTRIBUTE = _whole(
    "slots|brand|colou?r|size|material|fabric|pattern|gender|target gender|model|name|type",
    "marke|farbe|grosse|muster|geschlecht|modell|typ",
    "marque|couleur|taille|matiere|motif|genre|modele|nom",
)
IDENTIFIER = _within(
    "ids?|skus?|uuid|guid|gtin|ean|upc|isbn|asin|mpn|epid|barcode|handle|slug|identifier|identifiant|reference|ref",
    r"(?:gtin|ean|isbn)\d+|(?:product|item|offer)id|(?:item|article|part|product) (?:no|number|code)|art nr",
    "(?:artikel|hersteller|bestell|produkt) ?(?:nummer|nr)|code (?:barres?|article|produit)|numero de piece fabricant",
)
# Links, prices and descriptions, and the shop's own bookkeeping.
NOT_FOR_TITLES = re.compile(
    "|".join(
        pattern.pattern
        for pattern in (
            _within("urls?|links?|href|liens?|prices?|costs?|msrp|rrp|currency|vat|tax|uvp|mwst|wahrung|prix|tva"),
            _within(r"\w*preis|\w*beschreibung|descriptions?|descriptif|desc|html|shipping|versand\w*|livraison"),
            _within(r"availability|stock|inventory|\w*bestand|verfugbarkeit|disponibilite|created|updated|date|datum"),
            _whole(
                r"(?:(?:main|product|additional) )?(?:images?|photos?|pictures?|thumbnail|bild|bilder) ?(?:\d*|src)"
            ),
            _whole(r"remarks?|notes?|comments?|bemerkung(?:en)?|kommentar|remarques?|commentaires?|status|statut|tags"),
            _whole(r"unnamed \d+|index|index level \d+|confidence|flags|alternatives|suggestions|problem|"),
        )
    )
)
# Could hold listings, references or a slot, so the user must say which.
TITLE_LIKE = _within(
    r"(?:product|item|offer|seller|listing|shop|old|new|raw) titles?|(?:produkt|artikel|angebots)titel"
)
OFFER = _whole("offers?|angebote?|annonces?|offres?|text|texte|titre (?:du produit|de l annonce)")
_SHOP_COLUMNS = _whole(
    "handle|url handle|vendor|custom label(?: sku)?|action site id .*|mr|ref|input|corrected|approved"
)


def is_familiar(name: str) -> bool:
    """Whether a cell is more likely a column's name than a value."""
    patterns = (*ROLES.values(), OTHER_ID, CATEGORY, ATTRIBUTE, TITLE_LIKE, _SHOP_COLUMNS)
    words = key(name)
    return name.startswith(("C:", "*C:")) or any(pattern.fullmatch(words) for pattern in patterns)
