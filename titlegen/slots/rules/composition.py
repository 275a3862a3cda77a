"""Put a page's phrases together as a title."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from titlegen.slots.grammar import name_key
from titlegen.slots.morphology import upper_first
from titlegen.slots.page import COMPATIBILITY, DENIALS, Attribute, word_stems
from titlegen.slots.wording import LISTED_ROLES, Phrase, Wording

# A repeated word may go from the edge of these roles' values, the first giving way to the later.
_TRIMMED_ROLES = ("other", "style", "feature", "type", "series", "name", "model")
_UNSHARING_ROLES = {"brand", "for", "without"}
_BRAND_WORDS = ("brand", "make", "marke", "marque")
_SET_OFF = {"other", "condition"}  # places that a comma parts from what comes before


def compose(attributes: Sequence[Attribute], wording: Wording) -> tuple[str, bool]:
    """The title, and whether it avoided an agreement because the category's gender is unknown."""
    attributes = _trim_repeats(_join_compatibles(attributes), wording)
    noun_class = wording.agreement(attributes)
    phrases = [(wording.phrase(attribute, noun_class), attribute) for attribute in attributes]
    lacks_gender = any(phrase.lacks_gender for phrase, _ in phrases) and attributes[0].role == "category"
    # German colours stand together: if `lila` can't agree, `schwarz` doesn't either.
    if "color" in wording.grammar.unagreed_prefixes and any(phrase.place == "color" for phrase, _ in phrases):
        phrases = [_beside_unagreed(phrase, attribute, wording) for phrase, attribute in phrases]
    phrases = [pair for pair in phrases if pair[0].text]
    phrases.sort(key=lambda pair: (wording.rank(pair[0].place), _adjective_rank(pair[1], wording)))

    title, previous = "", ""
    for place, role, text, is_brand in _groups(phrases, wording):
        opens_adjectives = place == "adjective" != previous and wording.grammar.capitals == "nouns"
        if not is_brand and (opens_adjectives or not title) and role not in ("code", "size", "capacity"):
            text = upper_first(text)
        set_off = place in _SET_OFF and wording.rank(place) > wording.rank("category")
        title += (", " if set_off else " ") + text if title else text
        previous = place
    return title, lacks_gender


def _beside_unagreed(phrase: Phrase, attribute: Attribute, wording: Wording) -> tuple[Phrase, Attribute]:
    if attribute.role != "color" or phrase.place != "adjective":
        return phrase, attribute
    return (
        phrase._replace(place="color") if wording.grammar.head == "first" else wording.phrase(attribute, None)
    ), attribute


def _adjective_rank(attribute: Attribute, wording: Wording) -> int:
    """A colour stands nearest to its noun."""
    return (attribute.role == "color") * (1 if wording.grammar.head == "last" else -1)


def _groups(phrases: Sequence[tuple[Phrase, Attribute]], wording: Wording) -> Iterator[tuple[str, str, str, bool]]:
    """Phrases that share a preposition as one: `aus Leder und Wolle`."""

    def key(pair: tuple[Phrase, Attribute]) -> tuple[str, str, str]:
        phrase, attribute = pair
        is_size = attribute.role in ("size", "capacity", "other")
        return phrase.place, phrase.prefix, attribute.slot if is_size else "" if phrase.prefix else attribute.role

    for (place, prefix, _), pairs in groupby(phrases, key):
        group = list(pairs)
        attribute = group[0][1]
        texts = list(dict.fromkeys(phrase.text for phrase, _ in group))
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
    name = rest if rest and first.lower() in COMPATIBILITY else model.text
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
    stems = word_stems(attribute.text)
    is_governed = attribute.answer is False or not (DENIALS.isdisjoint(stems) and COMPATIBILITY.isdisjoint(stems))
    return attribute.role not in _UNSHARING_ROLES and not is_governed


def _is_spare(words: Sequence[str], edge: int, said: set[str], wording: Wording) -> bool:
    """Whether the first or last word is said elsewhere, and leaves no number or preposition stranded."""
    word, neighbours = words[edge], words[1:2] if edge == 0 else words[-2:-1]
    is_needed = any(
        not other.isalpha() or other.lower() in wording.grammar.small_words for other in (word, *neighbours)
    )
    return not is_needed and len(word) > 2 and said.issuperset(word_stems(word))
