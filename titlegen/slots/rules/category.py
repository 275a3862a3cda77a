"""Fit a page's other phrases to its category, which may be a phrase of its own: `Colliers pour chiens`."""

from functools import lru_cache
from typing import NamedTuple

from data_prep.roles import plain_name
from titlegen.slots.morphology import upper_first
from titlegen.slots.page import Attribute
from titlegen.slots.wording import Phrase, Placed, Wording

LONGEST_AGREEING = 5  # words from a noun to its colour, beyond which a reader has lost the noun

_INNER_PLACES = {"color", "material", "with"}  # these speak of the category's noun, so stand before its tail
_CHANGING_ROLES = frozenset(("feature", "style", "property"))  # may change the category's words, or their own
_KEEPS_PREPOSITION = ("category", "for", "age", "gender")  # of two with one preposition, the earlier


class Category(NamedTuple):
    head: str  # `Hüllen`
    preposition: str  # `für`
    tail: str  # `Tablets`
    takes_color: bool  # whether a colour reads well as an adjective beside its head
    is_thing: bool
    rival: str | None  # the class of a last noun that a colour after it could describe: `Distributeurs de boissons`


@lru_cache(maxsize=1 << 14)
def read_category(text: str, wording: Wording) -> Category:
    grammar, words = wording.grammar, text.split(" ")
    links = [place for place, word in enumerate(words[:-1]) if place and wording.is_preposition(word)]
    links += [len(words) - 1] * (len(words) > 1 and wording.is_preposition(words[-1]))  # `d'extérieur`
    detaching = grammar.detaching | ({grammar.prefixes["material"]} if wording.has_phrase(text, "material") else set())
    end = next((place for place in links if words[place].lower() in detaching), len(words))
    head, tail = " ".join(words[:end]), words[end:]
    # `Piles pour montres et chargeurs pour téléphones` has two heads.
    is_repeated = bool(tail) and tail[0] in tail[1:] and wording.conjunctions.search(" ".join(tail))
    if len(tail) < 2 or is_repeated or "(" in text or words[end - 1].lower() in grammar.small_words:
        head, tail, end = text, [""], len(words)
    first_link = min([*links, end])
    if grammar.head == "first":
        is_list = wording.conjunctions.search(" ".join(words[first_link:end]))
        takes_color = not is_list and (end <= LONGEST_AGREEING or first_link == end) and "(" not in head
    else:  # a second adjective has an order to heed, and the first may not be one: `Kleinere Teile`, `Pak Choi`
        takes_color = not any(" " in part.strip() for part in wording.conjunctions.split(" ".join(words[:first_link])))
    takes_color = takes_color and not any(map(wording.color, words[1:end]))  # `Citrons verts`
    return Category(
        head, tail[0].lower(), " ".join(tail[1:]), takes_color, wording.names_thing(text), _rival(words[:end], wording)
    )


def _rival(words: list[str], wording: Wording) -> str | None:
    """Only a plural after `of` is one: in `Chaises de jardin` or `Sacs à dos`, no reader looks past the first noun."""
    _, of, complement = " ".join(words).replace(" d'", " de ").rpartition(f" {wording.grammar.prefixes.get('of')} ")
    found = wording.phrase_class(complement) if of and wording.grammar.head == "first" else None
    noun = complement.partition(" ")[0]
    return found if found and found[1] == "p" and wording.noun_class(noun[:-1]) else None


def _is_ambiguous(others: list[Placed], category: Category, wording: Wording) -> bool:
    """Whether the colours would be written the same if they described the rival."""
    colors = [(phrase, item) for phrase, item in others if item.role == "color"]
    return bool(category.rival) and all(wording.phrase(item, category.rival) == phrase for phrase, item in colors)


def around_category(placed: list[Placed], noun_class: str | None, wording: Wording) -> list[Placed]:
    categories = [pair for pair in placed if pair[1].role == "category"]
    text = categories[0][0].text if len(categories) == 1 else ""
    if text and wording.grammar.agreeing and len(placed) > 1:
        category = read_category(text, wording)
        is_plain_noun = noun_class and category.is_thing and category.takes_color and " " not in text
        if not (is_plain_noun and _CHANGING_ROLES.isdisjoint([item.role for _, item in placed])):
            placed = _fitted(placed, categories[0], category, noun_class, wording)
            text = placed[0][0].text
    return _with_each_preposition_once(placed, text, wording)


def _fitted(
    placed: list[Placed], own: Placed, category: Category, noun_class: str | None, wording: Wording
) -> list[Placed]:
    """With the category's own phrase first."""
    phrase, attribute = own
    text, others = phrase.text, [pair for pair in placed if pair is not own]
    is_page = "name" not in [item.role for _, item in others]  # a product's colour gets no label
    if is_page and not category.is_thing:
        others = [(_as_filter(one, item, wording), item) for one, item in others]
    elif is_page and (not (noun_class and category.takes_color) or _is_ambiguous(others, category, wording)):
        others = [(_unagreed(one, item, wording) if item.role == "color" else one, item) for one, item in others]
    if category.tail and any(_is_inner(one, category, wording) for one, _ in others):
        others.insert(0, _tail(category, attribute, wording))
        text = category.head
    if not _CHANGING_ROLES.isdisjoint([item.role for _, item in others]):
        text, others = _with_leading_words(text, others, wording)
        others = [(_set_apart(one, item, wording) if one.place == "style" else one, item) for one, item in others]
    if wording.grammar.head == "last" and " " in text and "adjective" in [one.place for one, _ in others]:
        text = wording.with_small_adjectives(text)
    return [(Phrase(phrase.place, phrase.prefix, text), attribute), *others]


def _unagreed(phrase: Phrase, color: Attribute, wording: Wording) -> Phrase:
    """A wording that is right beside any noun: `in Rot`, `coloris noir`."""
    plain = wording.phrase(color, None)._replace(lacks_gender=phrase.lacks_gender)
    label = wording.roles.labels["color"].get(wording.lang)
    if wording.grammar.head == "last" or not label or plain.place != "color":
        return plain
    return plain._replace(place="labelled", prefix=label)


def _as_filter(phrase: Phrase, attribute: Attribute, wording: Wording) -> Phrase:
    """`Camping, Farbe: Grün`."""
    label = wording.roles.labels.get(attribute.role, {}).get(wording.lang)
    if attribute.role not in ("color", "material") or not label:
        return phrase
    return Phrase("labelled", label + wording.grammar.colon, wording.phrase(attribute, None).text)


def _set_apart(phrase: Phrase, style: Attribute, wording: Wording) -> Phrase:
    """A noun cannot just follow another: `Jacken, Saison: Winter`. A name in another language is left out."""
    if phrase.lacks_gender or phrase.prefix:
        return phrase
    if wording.roles.look_up(style.slot)[1] != wording.lang:
        return phrase._replace(place="labelled")
    return wording.named(wording.spell_name(plain_name(style.slot)), style.text)


def _is_inner(phrase: Phrase, category: Category, wording: Wording) -> bool:
    follows_noun = phrase.place == "adjective" and wording.grammar.head == "first"
    is_same_list = phrase.place == "without" and phrase.prefix == category.preposition
    return follows_noun or is_same_list or phrase.place in _INNER_PLACES


def _tail(category: Category, attribute: Attribute, wording: Wording) -> Placed:
    """It joins a slot's list if both are `with` or `without`: `mit Schublade und Rollen`."""
    prefixes = wording.grammar.prefixes
    place = next(
        (role for role in ("material", "with", "without") if prefixes.get(role) == category.preposition), "phrase"
    )
    return Phrase(place, category.preposition, category.tail), attribute._replace(text=category.tail)


def _with_leading_words(text: str, others: list[Placed], wording: Wording) -> tuple[str, list[Placed]]:
    """The category's start, as the words before it change it: `Bio-Brot`, `Grandes tables`."""
    grammar, rest = wording.grammar, []
    for phrase, attribute in others:
        word = wording.translate(attribute).lower()
        is_modifier = grammar.compounds and word in grammar.modifiers
        describes = attribute.role in ("feature", "style") or attribute.answer
        if describes and is_modifier and " " not in text:
            text = f"{upper_first(word)}-{text}"
        elif is_modifier and attribute.answer is False:
            rest.append((Phrase("other", "", grammar.negation.replace("{}", upper_first(word))), attribute))
        elif phrase.place == "adjective" and phrase.text in grammar.premodifiers:
            text = f"{phrase.text} {wording.spell_name(text)}"
        else:
            rest.append((phrase, attribute))
    return text, rest


def _with_each_preposition_once(placed: list[Placed], category: str, wording: Wording) -> list[Placed]:
    """`Mützen für Babys (Mädchen)`, `Tische aus Holz (Eiche)`: a second `für` would seem to go with `Babys`."""
    prefixes = wording.grammar.prefixes
    used = [phrase.prefix for phrase, _ in placed]
    for role in ("for", "material"):
        count = used.count(prefixes[role]) if prefixes.get(role) else 0
        is_said = count and wording.has_phrase(category, role)
        if count < 2 and not is_said:
            continue
        sharers = [pair for pair in placed if pair[0].prefix == prefixes[role]]
        keeper = "category" if is_said else min((item.role for _, item in sharers), key=_claim)
        if bracketed := [pair for pair in sharers if pair[1].role != keeper]:
            places = [phrase.place for phrase, item in (placed if is_said else sharers) if item.role == keeper]
            text = wording.join([phrase.text for phrase, _ in bracketed])
            remark = Phrase(places[0], "", f"({text})"), bracketed[0][1]
            placed = [pair for pair in placed if pair not in bracketed] + [remark]
    return placed


def _claim(role: str) -> int:
    return _KEEPS_PREPOSITION.index(role) if role in _KEEPS_PREPOSITION else len(_KEEPS_PREPOSITION)
