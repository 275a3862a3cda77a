"""The kind of product, from its category, for a name that doesn't say: `Lina` in `Women > Dresses` is a `Dress`.

A shop files a descaler under `Coffee Machines`, so any sign that the name is more than a name keeps the kind out.
"""

import re
from functools import cache, lru_cache

from data_prep.formats.categories import is_merchandising, levels
from data_prep.languages import KNOWN, lexicon, unaccented
from data_prep.languages.lexicon import key_of
from data_prep.languages.nouns import SHORTEST_HEAD, compound_head
from data_prep.text.capitals import is_everyday
from data_prep.text.goods import is_surely_brand
from data_prep.text.meaning import read_line
from data_prep.text.tokenizer import LETTERS
from data_prep.text.words import Word, read_word
from titlegen.slots.morphology import upper_first
from titlegen.slots.paths import PATH_MARK
from titlegen.slots.products.facts import CONTENTS
from titlegen.slots.wording import Wording

LONGEST_NAME = 4  # words; a longer name has surely said what it is
LONGEST_KIND = 2

_PLURAL = re.compile(r"(?:e?[nsx]|e|er|ies|ves)?")
_ACCESSORIES = tuple(lexicon.entries("accessories"))
_TOOL = re.compile(r"\w{3}(?:er|or|eur|ener|ung|set|kit)s?$")


@lru_cache(maxsize=1 << 12)
def kind_of(path: str, wording: Wording) -> str:
    """One of the category's products, if the lexicon lists such a kind. Empty for `Sale` or `Kitchen`."""
    path_levels = PATH_MARK.split(path)
    if not levels("dependent_levels").isdisjoint(LETTERS.findall(" ".join(path_levels[-2:]).lower())):
        return ""
    for level in reversed(path_levels):
        words = read_line(level).words
        if not (is_merchandising(level) or all(word.audience for word in words)):
            return _singular(level, words, wording)
    return ""


def _singular(level: str, words: list[Word], wording: Wording) -> str:
    pieces = level.split(" ")
    if len(pieces) > LONGEST_KIND or not all(
        LETTERS.fullmatch(piece.replace("-", "").replace("'", "")) for piece in pieces
    ):
        return ""
    if whole := _listed(level, wording.lang):
        return whole
    if any(word.role or word.audience or word.colour or is_merchandising(word.text) for word in words):
        return ""
    if wording.grammar.compounds and len(pieces) == 1:  # `Wanderschuhe`
        found = (
            (at, _listed(level[at:], wording.lang)) for at in range(SHORTEST_HEAD - 1, len(level) - SHORTEST_HEAD + 1)
        )
        return next(
            (upper_first(level[:at]) + (kind if level[at - 1] == "-" else kind.lower()) for at, kind in found if kind),
            "",
        )
    if wording.grammar.agreeing or not (head := _listed(pieces[-1], wording.lang)):
        return ""  # its other words would have to agree with the singular
    return f"{wording.capitalize(pieces[0])} {head}"


def _listed(word: str, lang: str) -> str:
    """The lexicon's spelling, of a singular or a plural."""
    plain, kinds = key_of(unaccented(word.lower())), _kinds(lang)
    for end in range(len(plain), len(plain) - 4, -1):
        if _PLURAL.fullmatch(plain[end:]):
            stem = plain[:end] + {"ies": "y", "ves": "f"}.get(plain[end:], "")
            if stem in kinds:
                return kinds[stem]
    return ""


@cache
def _kinds(lang: str) -> dict[str, str]:
    return {key_of(unaccented(kind.lower())): kind for kind in lexicon.listed(lang, "kinds")}


@lru_cache(maxsize=1 << 12)
def lacks_kind(name: str, kind: str, lang: str) -> bool:
    """For a name without its brand. Shops mix languages, so English nouns count in any."""
    words = read_line(name).words
    plain = key_of(unaccented(name.lower()))
    if (
        not words
        or len(words) > LONGEST_NAME
        or any(key_of(unaccented(part.lower()))[:-1] in plain for part in kind.split(" "))
    ):
        return False
    last = words[-1]
    is_common = last.key.isalpha() and is_everyday(last) and not (last.colour or last.audience or last.groups)
    return not (is_common or any(_may_name_thing(word, lang) for word in words))


def needs_category(name: str, category: str, wording: Wording, has_contents: bool) -> bool:
    """Whether a name is only part of one, and the category says what the thing is: `L300D-11V` and `Chargeur`."""
    level, words = PATH_MARK.split(category)[-1], LETTERS.findall(name.lower())
    signs = {word.language for word in read_line(level).words} & KNOWN.keys()
    if is_merchandising(level) or lexicon.is_dummy(level) or (signs and wording.lang not in signs):
        return False
    head = [word.lower() for word in LETTERS.findall(level)][: 1 if wording.grammar.head == "first" else None][-1:]
    if not head or any(word.startswith(head[0][:-1]) or word.endswith(head[0]) for word in words):
        return False
    kind = _singular(head[0], [], wording)
    if kind or "accessories" in read_word(head[0]).groups:
        return kind.lower() not in words
    # Any other category is a mere department only beside a name that surely is whole.
    return not any(_singular(word, [], wording) or (has_contents and _is_noun(word, wording.lang)) for word in words)


def _may_name_thing(word: Word, lang: str) -> bool:
    if word.role or word.denies or word.groups & {"accessories", "caveats", "bundled", "vouchers", "promotion"}:
        return True
    if word.language in KNOWN and word.language not in (lang, "en"):
        return True
    if word.quantity:  # a pair of shoes has no volume
        return word.quantity.measures in (*CONTENTS, "count")
    if word.colour or word.audience or word.is_code or "editions" in word.groups or is_surely_brand(word.text):
        return False
    return any(_is_noun(piece, lang) for piece in LETTERS.findall(word.text.lower()))


def _is_noun(word: str, lang: str) -> bool:
    for language in {KNOWN["en"], KNOWN.get(lang, KNOWN["en"])}:
        forms = (word, word.removesuffix("s"), word.removesuffix("es"))
        if (
            _listed(word, language.code)
            or _listed(f"{word}s", language.code)
            or any(len(form) > 2 and form in language.things for form in forms)
        ):
            return True
        if len(word) > 2 * SHORTEST_HEAD - 1 and compound_head(word, language.things):
            return True
    return bool(_TOOL.search(word)) or word.endswith(_ACCESSORIES)
