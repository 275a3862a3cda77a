"""Put a page's phrases together as a title."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from data_prep.languages import lexicon
from data_prep.roles import built_in_roles, name_key
from data_prep.text.words import COMPATIBILITIES
from titlegen.slots import senses
from titlegen.slots.morphology import upper_first
from titlegen.slots.page import NAMING_ROLES, Attribute
from titlegen.slots.rules.labels import with_labels
from titlegen.slots.senses import word_stems
from titlegen.slots.wording import LISTED_ROLES, Phrase, Placed, Wording

# A repeated word may go from the edge of these roles' values, the first giving way to the later.
_TRIMMED_ROLES = ("other", "style", "feature", "type", "series", "name", "model")
_UNSHARING_ROLES = {"brand", "for", "without"}
_BRAND_WORDS = [name_key(name) for names in built_in_roles()["brand"].names.values() for name in names]
_SET_OFF = {"labelled", "other", "condition"}  # places that a comma parts from what comes before


def compose(attributes: Sequence[Attribute], wording: Wording) -> tuple[str, bool]:
    """The title, and whether it avoided an agreement because the category's gender is unknown."""
    placed = _place(attributes, wording)
    has_category = any(attribute.role == "category" for attribute in attributes)
    return _write(placed, wording), has_category and any(phrase.lacks_gender for phrase, _ in placed)


def word_fact(fact: Sequence[Attribute], wording: Wording) -> tuple[Phrase, str]:
    """One fact's first phrase, and its whole text in a form that can stand beside any noun."""
    placed = _place(fact, wording, inflect=False)
    return placed[0][0], " ".join(text for _, _, text, _ in _groups(placed, wording))


def alternatives(attributes: Sequence[Attribute], wording: Wording) -> Iterator[str]:
    """Other titles that say the same: without inflections, and with one slot moved. Some may repeat."""
    drafts = [_place(attributes, wording), _place(attributes, wording, inflect=False)]
    yield from (_write(draft, wording) for draft in drafts)
    for target in ("before head", "after head", "last", "first"):
        for role in dict.fromkeys(attribute.role for attribute in attributes[1:]):
            yield from (_write(_moved(draft, role, target), wording) for draft in drafts)


def _moved(placed: list[Placed], role: str, target: str) -> list[Placed]:
    """Only a bare value moves, and never to where another's `for` or `without` would seem to govern it."""
    moving = [pair for pair in placed if pair[1].role == role]
    rest = [pair for pair in placed if pair[1].role != role]
    if any(phrase.prefix or phrase.place in ("adjective", "phrase") or not _is_free(item) for phrase, item in moving):
        return placed
    head = max((place for place, (_, item) in enumerate(rest) if item.role in ("category", "name")), default=0)
    last = next((place for place, (_, item) in enumerate(rest) if not _is_free(item)), len(rest))
    place = min({"first": 0, "before head": head, "after head": head + 1, "last": last}[target], last)
    return rest[:place] + moving + rest[place:]


def _is_free(attribute: Attribute) -> bool:
    return attribute.role == "brand" or _is_plain(attribute)


def _place(attributes: Sequence[Attribute], wording: Wording, inflect: bool = True) -> list[Placed]:
    attributes = _trim_repeats(_join_compatibles(attributes), wording)
    noun_class = wording.agreement(attributes) if inflect else None
    placed = [(wording.phrase(attribute, noun_class), attribute) for attribute in attributes]
    placed = with_labels(placed, wording)
    if not inflect:
        placed = [(_without_possessive(phrase, attribute), attribute) for phrase, attribute in placed]
    # Colours stand together: if `lila` can't agree, `schwarz` doesn't either.
    if noun_class and any(phrase.place == "color" for phrase, _ in placed):
        placed = [(_beside_unagreed(phrase, attribute, wording), attribute) for phrase, attribute in placed]
    placed.sort(key=lambda pair: (wording.rank(pair[0].place), _adjective_rank(pair[1], wording)))
    if wording.grammar.head == "first" and all(attribute.role != "category" for attribute in attributes):
        placed.sort(key=lambda pair: pair[0].place not in ("brand", *NAMING_ROLES))  # they stand in for the noun
    return _denials_last(placed) if any(phrase.place == "other" for phrase, _ in placed) else placed


def _denials_last(placed: list[Placed]) -> list[Placed]:
    """`Bread, Nuts, without Gluten`: after the negation, the nuts would seem to be absent too."""
    denials = [
        (phrase, attribute)
        for phrase, attribute in placed
        if phrase.place == "without" or (phrase.place in ("phrase", "other") and senses.denies_onward(phrase.text))
    ]
    rest = [pair for pair in placed if pair not in denials]
    if not any(phrase.place == "other" for phrase, _ in rest):
        return placed
    return rest + [(phrase._replace(place="other"), attribute) for phrase, attribute in denials]


def _write(placed: Sequence[Placed], wording: Wording) -> str:
    title, previous, before = "", "", ""
    for place, role, text, is_brand in _groups(placed, wording):
        opens_adjectives = place == "adjective" != previous and wording.grammar.capitals == "nouns"
        if not is_brand and (opens_adjectives or not title) and role not in ("code", "size", "capacity"):
            text = upper_first(text)
        set_off = place in _SET_OFF and wording.rank(place) > wording.rank("category")
        # A bare size must not seem to belong to the number before it: `Air Max 90, 42`.
        set_off = set_off or (place in ("size", "capacity") and title[-1:].isdecimal() and text.isdecimal())
        gap = " " if not set_off else " - " if place == "other" and senses.falls_under(before, text) else ", "
        title += gap + text if title else text
        previous, before = place, text
    return title


def _without_possessive(phrase: Phrase, attribute: Attribute) -> Phrase:
    is_possessive = attribute.role == "gender" and phrase.text.startswith(attribute.text)
    return phrase._replace(text=attribute.text) if is_possessive else phrase


def _beside_unagreed(phrase: Phrase, attribute: Attribute, wording: Wording) -> Phrase:
    if attribute.role != "color" or phrase.place != "adjective":
        return phrase
    if wording.grammar.head == "first":
        return phrase._replace(place="color")
    return wording.phrase(attribute, None)._replace(lacks_gender=False)


def _adjective_rank(attribute: Attribute, wording: Wording) -> int:
    """A colour stands nearest to its noun."""
    return (attribute.role == "color") * (1 if wording.grammar.head == "last" else -1)


def _groups(phrases: Sequence[Placed], wording: Wording) -> Iterator[tuple[str, str, str, bool]]:
    """Phrases that share a preposition as one: `aus Leder und Wolle`."""

    def key(pair: Placed) -> tuple[str, str, str]:
        phrase, attribute = pair
        is_size = attribute.role in ("size", "capacity", "other")
        return phrase.place, phrase.prefix, attribute.slot if is_size else "" if phrase.prefix else attribute.role

    for (place, prefix, _), pairs in groupby(phrases, key):
        group = list(pairs)
        phrase, attribute = group[0]
        text = phrase.text
        if len(group) > 1:
            # `with Charger & No Battery`: the other way round, the charger would seem to be absent too.
            texts = sorted(dict.fromkeys(phrase.text for phrase, _ in group), key=senses.denies_onward)
            is_list = prefix or attribute.role in LISTED_ROLES or attribute.role in ("size", "capacity", "other")
            text = wording.join(texts) if is_list else " ".join(texts)
        yield place, attribute.role, f"{prefix} {text}" if prefix else text, attribute.is_brand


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
    for index in filter(lambda index: _is_plain(attributes[index]), trimmed):
        attribute = kept.pop(index)
        said = {stem for other in kept.values() if _is_plain(other) for stem in word_stems(other.text)}
        words = attribute.text.split(" ")
        for edge in (0, -1):
            while words and _is_spare(words, edge, said, wording):
                del words[edge]
        if words:
            kept[index] = attribute._replace(text=" ".join(words))
    return [kept[index] for index in sorted(kept)]


def _is_plain(attribute: Attribute) -> bool:
    is_governed = attribute.answer is False or attribute.governs or senses.qualifies(attribute.text)
    return attribute.role not in _UNSHARING_ROLES and not is_governed


def _is_spare(words: Sequence[str], edge: int, said: set[str], wording: Wording) -> bool:
    """Whether the first or last word is said elsewhere, and leaves no number or preposition stranded."""
    word, neighbours = words[edge], words[1:2] if edge == 0 else words[-2:-1]
    is_needed = any(
        not other.isalpha() or other.lower() in wording.grammar.small_words for other in (word, *neighbours)
    )
    return not is_needed and len(word) > 2 and said.issuperset(word_stems(word))
