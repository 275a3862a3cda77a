"""One attribute of a product, worded to stand after its name: `Rot`, `Größe 42`, `Pack of 6`, `with Logo`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from data_prep.formats.categories import levels
from data_prep.languages import KNOWN, lexicon, unaccented
from data_prep.languages.lexicon import ANY_NUMBER, is_dummy, key_of, yes_or_no
from data_prep.records import Record
from data_prep.roles import known_roles, name_key, plain_name
from data_prep.text.meaning import read_line
from data_prep.text.names import clean_name
from data_prep.text.words import Word, read_word
from titlegen.slots.morphology import upper_first
from titlegen.slots.page import Attribute, Page, PageReader
from titlegen.slots.rules.composition import word_fact
from titlegen.slots.rules.system import Rules
from titlegen.slots.wording import Wording

MOST_COLOURS = 2  # more are what a buyer can choose from
LONGEST_FACT = 60  # characters of one that tells no variants apart

CONTENTS = ("volume", "weight", "ounces")  # a product has one of each, unlike lengths

_PACK_COUNTS = frozenset(map(name_key, lexicon.entries("pack_counts")))
_CODE = re.compile(r"[a-z\d]+(?:[-_][a-z\d]+)+")
_BETWEEN_PIECES = re.compile(r"(?<=[a-z]{2})-|(?<=\d)-(?=[a-z])|_")  # `x-large` and `39-42` keep theirs
_SPLIT_NUMBER = re.compile(r"\d-\d+-[a-z]")  # `1-5-l` was 1.5 l, or 1 to 5 l
_CHOICES = re.compile(r"[;|]|, |(?<!\d),|,\d+,|/.*/")
_SHORT_SIZES = frozenset(size for size in lexicon.entries("sizes") if re.fullmatch(r"\d?x*[sml]", size))


@dataclass(frozen=True, slots=True)
class Fact:
    slot: str
    role: str  # or `pack`
    text: str
    plain: str  # without its label
    words: Sequence[Word]  # those that a name must have to say it
    is_doubtful: bool = False  # a code that could not be read


class Facts:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._reader = PageReader(rules.grammars)
        self.of = lru_cache(maxsize=1 << 16)(self._of)

    def _of(self, slot: str, values: tuple[str, ...], lang: str, is_option: bool, is_named: bool) -> Fact | None:
        """None where a title is better without it. An option is what the shop calls a variant, so it always shows."""
        if name_key(slot) in _PACK_COUNTS and values[0].isdecimal():
            return _pack(slot, values[0], lang) if values[0] != "1" or is_option else None
        decoded = tuple(_decoded(value.removeprefix(f"{slot.rpartition(' ')[2]}_"), lang) for value in values)
        named = (slot,) * (is_option or is_named)
        page = self._reader.read(Record(0, "slots", lang, slots={slot: decoded}, named=named))
        is_doubtful = any(map(_SPLIT_NUMBER.search, values))
        if is_option:
            role = page.attributes[0].role if page.attributes else "other"
            page.attributes = [Attribute(role, slot, value) for value in decoded]
        if not page.attributes or (not is_option and (is_doubtful or key_of(values[0]) in levels("empty_levels"))):
            return None
        worded = self._worded(page, is_option)
        if not worded or (len(worded[0]) > LONGEST_FACT and not (is_option or is_named)):
            return None
        text, plain = worded
        return Fact(slot, page.attributes[0].role, text, plain, read_line(plain).words, is_doubtful)

    def _worded(self, page: Page, is_option: bool) -> tuple[str, str] | None:
        """With its label, and without."""
        attributes, wording = page.attributes, self._rules.wordings.of(page)
        first = attributes[0]
        if first.answer is not None:
            return (text := word_fact(attributes, wording)[1]), text
        texts = [clean_name(wording.translate(attribute)) for attribute in attributes]
        if first.role == "condition":
            is_new = read_line(texts[0]).words[:1] and "unused" in read_line(texts[0]).words[0].groups
            text = texts[0] if wording.grammar.capitals != "title" else wording.capitalize(texts[0])
            return None if is_new and not is_option else (text, text)
        if first.role == "color":
            colours = [_colour(text, page.lang, is_option) for text in texts]
            if not is_option and (len(colours) > MOST_COLOURS or not all(map(_is_word, colours))):
                return None
            texts = [upper_first(wording.capitalize(colour)) for colour in dict.fromkeys(colours)]
        elif first.role in ("size", "capacity"):
            if not is_option and (len(texts) > 1 or _CHOICES.search(texts[0]) or _fits_anyone(texts[0])):
                return None
            texts = [text.upper() if text in _SHORT_SIZES else upper_first(text) for text in texts]
        elif not is_option:
            if any(_is_foreign(text, page.lang) for text in texts):
                return None
            return word_fact(attributes, wording)[1], " ".join(texts)
        plain = "/".join(map(upper_first, texts))
        text = _labelled(first._replace(text=plain), wording)
        return text, text if _is_answer(plain) else plain


def _labelled(attribute: Attribute, wording: Wording) -> str:
    """A figure or a letter says nothing without its label."""
    slot = attribute.slot
    if attribute.role == "size" and (slot.islower() or "_" in slot) and not known_roles().look_up(slot)[1]:
        attribute = attribute._replace(slot="size")  # `var_size_feet` is a code
    elif "#" in slot or name_key(slot) == "title":  # Shopify's name for an option that has none
        return attribute.text
    if _is_answer(attribute.text):
        return f"{plain_name(slot)}{wording.grammar.colon} {attribute.text}"
    quantities = [word.quantity for word in read_line(attribute.text).words if word.quantity]
    if attribute.role != "color" and not any(one.measures in (*CONTENTS, "count") for one in quantities):
        phrase, text = word_fact([attribute], wording)
        if (phrase.place == "labelled" and ":" not in text) or attribute.role in ("for", "with", "without"):
            return text
    if _is_word(attribute.text) or quantities:
        return attribute.text
    labels = wording.roles.labels.get(wording.roles.labelled(attribute.slot) or "", {})
    return f"{wording.spell_name(labels.get(wording.lang) or plain_name(attribute.slot))} {attribute.text}"


def _pack(slot: str, count: str, lang: str) -> Fact:
    text = next(iter(lexicon.listed(lang, "packs")), f"{ANY_NUMBER}x").replace(ANY_NUMBER, count)
    return Fact(slot, "pack", text, count, [read_word(count)])


def _is_answer(value: str) -> bool:
    """`No` or `None`, which says nothing without its option's name."""
    return yes_or_no(value) is not None or is_dummy(value)


def _is_word(text: str) -> bool:
    return bool(re.search(r"(?<![\w#])[^\W\d_]{2,}(?!\w)", text))


def _fits_anyone(size: str) -> bool:
    return key_of(size) in lexicon.keys("any_size") or size == "0"


def _decoded(value: str, lang: str) -> str:
    """A platform's code as words: `navy-blue`, `128-gb`, `short_sleeve`, and `grun` for `grün`."""
    value = re.sub(r"^(\d+)_(\d)$", r"\1.\2", value)
    if not value.islower():
        return value
    if _CODE.fullmatch(value):
        words = _BETWEEN_PIECES.split(value)
        units = [
            lexicon.UNIT_SPELLINGS.get(word, word) if at and words[at - 1][-1:].isdecimal() else word
            for at, word in enumerate(words)
        ]
        value = " ".join(units)
    return " ".join(_accented(lang).get(word, word) for word in value.split(" "))


@cache
def _accented(lang: str) -> dict[str, str]:
    classes = KNOWN[lang].words.get("colours", ()) if lang in KNOWN else ()
    words = [
        *lexicon.listed(lang, "materials"),
        *(word for name in classes for word in lexicon.listed(lang, "colours", name)),
    ]
    return {unaccented(word): word for word in words}


def _colour(text: str, lang: str, is_option: bool) -> str:
    """In the title's language. A shade that tells variants apart stays as it is, since `navy` is not any blue."""
    words = read_line(text).words
    names = {word.colour for word in words if word.colour}
    own = lexicon.listed(lang, "colours", name := names.pop()) if len(names) == 1 else []
    if not own or any(key_of(piece) in map(key_of, own) for piece in text.split(" ")):
        return text
    is_basic = any(lexicon.listed(other, "colours", name)[:1] == [text.lower()] for other in KNOWN)
    is_listed = all(word.colour and _is_foreign(word.text, lang) for word in words)
    return own[0] if is_basic or (is_listed and not is_option) else text


def _is_foreign(text: str, lang: str) -> bool:
    signs = [word.language for word in read_line(text).words if word.language in KNOWN]
    return bool(signs) and lang not in signs
