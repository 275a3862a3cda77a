"""Say once what two of a page's values both say."""

from collections.abc import Sequence
from functools import lru_cache

from data_prep.languages import lexicon
from data_prep.roles import built_in_roles, name_key
from data_prep.text.words import COMPATIBILITIES
from titlegen.slots import senses
from titlegen.slots.page import Attribute
from titlegen.slots.senses import word_stems
from titlegen.slots.wording import Wording

# A repeated word may go from the edge of these roles' values, the first giving way to the later.
_TRIMMED_ROLES = ("other", "style", "feature", "type", "series", "name", "model")
_UNSHARING_ROLES = {"brand", "for", "without"}
_BRAND_WORDS = [name_key(name) for names in built_in_roles()["brand"].names.values() for name in names]
_COMPOUNDED_ROLES = ("gender", "age", "material")
_IMPLYING_ROLES = ("category", *_COMPOUNDED_ROLES)
_SHORTEST_MODIFIER = 4
_YOUNG = {"men": "boys", "women": "girls"}


def without_repeats(attributes: Sequence[Attribute], wording: Wording) -> Sequence[Attribute]:
    roles = {attribute.role for attribute in attributes}
    if "for" in roles:
        attributes = _join_compatibles(attributes)
    if not roles.isdisjoint(_COMPOUNDED_ROLES):
        attributes = _as_children(attributes, wording) if "age" in roles else attributes
        if implied := _implied(tuple([item for item in attributes if item.role in _IMPLYING_ROLES]), wording):
            attributes = [item for item in attributes if item not in implied]
    return _trim_repeats(attributes, wording)


def _as_children(attributes: Sequence[Attribute], wording: Wording) -> Sequence[Attribute]:
    """A feed's `female` beside `kids` means girls."""
    ages = [wording.translate(item).lower().rstrip("'") for item in attributes if item.role == "age"]
    if not any(age in wording.grammar.young or _audience(age) == "children" for age in ages):
        return attributes
    words = wording.grammar.translations.get("gender", {})
    young = {item: _YOUNG.get(_audience(item.text)) for item in attributes if item.role == "gender"}
    return [item._replace(text=word) if (word := young.get(item)) in words else item for item in attributes]


def _audience(text: str) -> str:
    return lexicon.AUDIENCES.get(text.lower().rstrip("'"), "")


@lru_cache(maxsize=1 << 15)
def _implied(attributes: tuple[Attribute, ...], wording: Wording) -> list[Attribute]:
    """`Babymützen` need no `für Kinder`, and `Ledertaschen` no `aus Leder`."""
    grammar = wording.grammar
    categories = [item.text.lower() for item in attributes if item.role == "category"]
    people = [wording.translate(item).lower() for item in attributes if item.role in ("gender", "age")]
    words = [word.strip(",'") for text in (*categories, *people) for word in text.split(" ")]
    starts = tuple(grammar.young) if grammar.compounds else ()
    is_young = bool(people) and any(word in grammar.young or word.startswith(starts) for word in words)

    def is_implied(attribute: Attribute) -> bool:
        text = wording.translate(attribute).lower()
        if attribute.role != "material" and is_young and _audience(text) == "children" and text not in grammar.young:
            return True
        stem = text if attribute.role == "material" else text.removesuffix("s")
        may_compound = grammar.compounds and len(stem) >= _SHORTEST_MODIFIER and len(categories) == 1
        is_alone = sum(item.role == attribute.role for item in attributes) == 1
        return may_compound and is_alone and _is_compound_of(categories[0], stem, wording)

    return [item for item in attributes if item.role != "category" and is_implied(item)]


def _is_compound_of(category: str, modifier: str, wording: Wording) -> bool:
    return category.startswith(modifier) and not wording.conjunctions.search(category) and not senses.governs(category)


def _join_compatibles(attributes: Sequence[Attribute]) -> Sequence[Attribute]:
    """`Compatible Brand: Apple` and `Compatible Model: iPhone 15` are one thing."""
    targets = [attribute for attribute in attributes if attribute.role == "for"]
    if len(targets) < 2:
        return attributes
    makes = [target for target in targets if any(word in name_key(target.slot) for word in _BRAND_WORDS)]
    models = [target for target in targets if target not in makes]
    if len(makes) != 1 or not models:
        return attributes
    make, model = makes[0], models[0]
    first, _, rest = model.text.partition(" ")
    name = rest if rest and lexicon.role_of(first) in COMPATIBILITIES else model.text
    text = name if word_stems(make.text)[-1] in word_stems(name) else f"{make.text} {name}"
    return [item._replace(text=text) if item is model else item for item in attributes if item is not make]


def _trim_repeats(attributes: Sequence[Attribute], wording: Wording) -> Sequence[Attribute]:
    """`Trail Shoes` beside `Running Shoes` as `Trail`."""
    stems = [word_stems(attribute.text) for attribute in attributes]
    if len(set().union(*stems)) == sum(map(len, stems)):
        return attributes
    kept = dict(enumerate(attributes))
    trimmed = [index for role in _TRIMMED_ROLES for index in reversed(kept) if kept[index].role == role]
    for index in filter(lambda index: is_plain(attributes[index]), trimmed):
        attribute = kept.pop(index)
        said = {stem for other in kept.values() if is_plain(other) for stem in word_stems(other.text)}
        words = attribute.text.split(" ")
        for edge in (0, -1):
            while words and _is_spare(words, edge, said, wording):
                del words[edge]
        if words:
            kept[index] = attribute._replace(text=" ".join(words))
    return [kept[index] for index in sorted(kept)]


def is_plain(attribute: Attribute) -> bool:
    is_governed = attribute.answer is False or attribute.governs or senses.qualifies(attribute.text)
    return attribute.role not in _UNSHARING_ROLES and not is_governed


def _is_spare(words: Sequence[str], edge: int, said: set[str], wording: Wording) -> bool:
    """Whether the first or last word is said elsewhere, and leaves no number or preposition stranded."""
    word, neighbours = words[edge], words[1:2] if edge == 0 else words[-2:-1]
    is_needed = any(
        not other.isalpha() or other.lower() in wording.grammar.small_words for other in (word, *neighbours)
    )
    return not is_needed and len(word) > 2 and said.issuperset(word_stems(word))
