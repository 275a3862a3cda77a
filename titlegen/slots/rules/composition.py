"""Put a page's phrases together as a title."""

from collections.abc import Iterator, Sequence

from titlegen.slots import senses
from titlegen.slots.morphology import upper_first
from titlegen.slots.page import NAMING_ROLES, Attribute
from titlegen.slots.rules.category import around_category
from titlegen.slots.rules.labels import with_labels
from titlegen.slots.rules.repeats import is_plain, without_repeats
from titlegen.slots.rules.restating import restated
from titlegen.slots.wording import LISTED_ROLES, Phrase, Placed, Wording

_LISTED_BY_SLOT = ("size", "capacity", "other")
_SET_OFF = {"labelled", "other", "condition"}  # places that a comma parts from what comes before
# The second would seem to speak of the first's noun: `with Nuts without Gluten`, `ohne Akku 18 V`.
_MISREAD = {("with", "without"), ("for", "without"), ("phrase", "without"), ("without", "size")}


def compose(attributes: Sequence[Attribute], wording: Wording) -> tuple[str, bool]:
    """The title, and whether it avoided an agreement because the category's gender is unknown."""
    placed = _place(attributes, wording)
    lacks_gender = any(phrase.lacks_gender for phrase, _ in placed)
    return _write(placed, wording), lacks_gender and any(attribute.role == "category" for attribute in attributes)


def word_fact(fact: Sequence[Attribute], wording: Wording) -> tuple[Phrase, str]:
    """One fact's first phrase, and its whole text in a form that can stand beside any noun."""
    placed = _place(fact, wording, inflect=False)
    return placed[0][0], " ".join(text for _, _, text in _groups(placed, wording))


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
    return attribute.role == "brand" or is_plain(attribute)


def _place(attributes: Sequence[Attribute], wording: Wording, inflect: bool = True) -> list[Placed]:
    attributes = restated(without_repeats(attributes, wording), wording)
    noun_class = wording.agreement(attributes) if inflect else None
    placed = with_labels([(wording.phrase(attribute, noun_class), attribute) for attribute in attributes], wording)
    if not inflect:
        placed = [(_without_possessive(phrase, attribute), attribute) for phrase, attribute in placed]
    # Colours stand together: if `lila` can't agree, `schwarz` doesn't either.
    if noun_class and "color" in [phrase.place for phrase, _ in placed]:
        placed = [(_beside_unagreed(phrase, attribute, wording), attribute) for phrase, attribute in placed]
    placed = around_category(placed, noun_class, wording)
    ranks = wording.ranks  # of the adjectives, a colour is last
    placed.sort(
        key=lambda pair: ranks[pair[0].place] + 0.5 * (pair[1].role == "color" and pair[0].place == "adjective")
    )
    if wording.grammar.head == "first" and "category" not in [attribute.role for attribute in attributes]:
        placed.sort(key=lambda pair: pair[0].place not in ("brand", *NAMING_ROLES))  # they stand in for the noun
    return _denials_last(placed) if "other" in [phrase.place for phrase, _ in placed] else placed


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
    for place, attribute, text in _groups(placed, wording):
        opens = not title or (place == "adjective" != previous and wording.grammar.capitals == "nouns")
        if opens and attribute.role not in ("code", "size", "capacity") and not attribute.is_brand:
            text = upper_first(text)
        set_off = (
            (place in _SET_OFF and wording.rank(place) > wording.rank("category"))
            # A bare size must not seem to belong to the number before it: `Air Max 90, 42`.
            or (place in ("size", "capacity") and text.isdecimal() and title[-1:].isdecimal())
            or (previous, place) in _MISREAD
        )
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


def _groups(placed: Sequence[Placed], wording: Wording) -> Iterator[tuple[str, Attribute, str]]:
    """Phrases that share a preposition as one, `aus Leder und Wolle`, with their place and first attribute."""
    groups: list[tuple[str, str, Attribute, list[str]]] = []
    last_key = None
    for (place, prefix, text, _), attribute in placed:
        by_slot = attribute.role in _LISTED_BY_SLOT or place == "labelled"
        key = place, prefix, attribute.slot if by_slot else "" if prefix else attribute.role
        if key != last_key:
            groups.append((place, prefix, attribute, []))
        groups[-1][3].append(wording.after(prefix, text) if prefix else text)
        last_key = key
    for place, prefix, attribute, texts in groups:
        text = texts[0]
        if len(texts) > 1:
            # `with Charger & No Battery`: the other way round, the charger would seem to be absent too.
            texts = sorted(dict.fromkeys(texts), key=senses.denies_onward)
            is_list = prefix or attribute.role in LISTED_ROLES or attribute.role in _LISTED_BY_SLOT
            text = wording.join(texts, prefix) if is_list else " ".join(texts)
        yield place, attribute, f"{prefix} {text}" if prefix else text
