"""The English, German and French words and slot values that the rule of grounding treats specially."""

# What a title may add to its slots. `s`, `d` and `l` are what remains of `'s`, `d'` and `l'`.
CONNECTORS = {
    *("and", "by", "for", "in", "of", "s", "with"),
    *("aus", "für", "im", "mit", "und", "von"),
    *("à", "avec", "d", "de", "des", "du", "en", "et", "l", "pour"),
}
NEGATIONS = {"no", "non", "not", "without", "kein", "keine", "nicht", "ohne", "sans"}
# Each unit's base unit, and how many of those it holds.
UNITS: dict[str, tuple[str | None, int]] = {"g": ("g", 1), "kg": ("g", 1000), "ml": ("ml", 1), "l": ("ml", 1000)}

BRAND_SLOTS = {"brand", "marke", "marque"}
ANSWERS = {"yes": True, "ja": True, "oui": True, "no": False, "nein": False, "non": False}
DUMMIES = {
    *("-", "--", "n.a.", "null", "default title", "unknown", "unbekannt", "keine", "inconnu"),
    *("does not apply", "doesn't apply", "n/a", "none", "not applicable", "not specified", "unspecified"),
    *("k.a.", "k. a.", "keine angabe", "nicht angegeben", "nicht zutreffend", "ohne angabe", "trifft nicht zu"),
    *("aucun", "aucune", "ne s'applique pas", "non applicable", "non précisé", "non spécifié", "sans objet"),
    *("uncategorized", "uncategorised", "default category", "unkategorisiert", "nicht kategorisiert"),
    *("ohne kategorie", "non catégorisé", "non classé", "sans catégorie"),
}
NO_BRANDS = {
    *("generic", "no brand", "no name", "no-name", "noname", "unbranded", "unbranded/generic"),
    *("keine marke", "markenlos", "ohne marke"),
    *("générique", "generique", "marque générique", "sans marque", "- sans marque/générique -"),
}


def is_dummy(value: str) -> bool:
    """Whether the value only fills a field, as `Does not apply` does. It never shows in a title."""
    return _key(value) in DUMMIES


def yes_or_no(value: str) -> bool | None:
    """True for a yes, False for a no, None for any other value. A brand is never an answer, so don't ask of one."""
    return ANSWERS.get(_key(value))


def is_no_brand(value: str) -> bool:
    """Whether a brand slot's value says that there is no brand. It is then a word, and may be inflected."""
    return _key(value) in NO_BRANDS


def is_brand_slot(name: str) -> bool:
    return _key(name) in BRAND_SLOTS


def _key(text: str) -> str:
    return text.casefold().replace("’", "'")
