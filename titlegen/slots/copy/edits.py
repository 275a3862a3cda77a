"""The ways in which a title may write a value, and the test that each must pass before the search may choose it."""

import os
import re
from collections.abc import Callable
from typing import NamedTuple

from data_prep.languages import lexicon
from data_prep.languages.lexicon import ADDED_NEGATIONS, CONNECTORS, CONVERTIBLE
from data_prep.text.grounding import LONGEST_ENDING, SHORTEST_STEM, SlotGrounding, atoms
from data_prep.text.words import COMPATIBILITIES, NEGATIONS
from titlegen.slots.morphology import upper_first
from titlegen.slots.page import Attribute

# A word that is no part of a code and no unit, so that its case says nothing: `mW` is not `MW`.
_PLAIN_WORD = re.compile(r"(?<![\w'’])(?<!\d[ /-])[^\W\d_]+(?![\w])")
_NEGATING = tuple(lexicon.entries("negation_suffixes", "negation_endings"))
_FOR_PEOPLE = ("gender", "age")  # `for Women` claims no compatibility


def _each_word(change: Callable[[str], str]) -> Callable[[str], str]:
    return lambda text: _PLAIN_WORD.sub(lambda match: change(match[0]), text)


CASES: dict[str, Callable[[str], str]] = {
    "keep": str,
    "first": upper_first,
    "lower": _each_word(str.lower),
    "title": _each_word(lambda word: word if word in CONNECTORS else word.capitalize()),
    "upper": _each_word(lambda word: word if "ß" in word else word.upper()),
}


class Edit(NamedTuple):
    """`Wallets` to `Wallet` is `Edit("value", "keep", "s", "")`, which also fits `Caps`."""

    base: str  # which text it starts from; see `bases_of`
    case: str = "keep"
    old_ending: str = ""
    new_ending: str = ""

    def apply(self, text: str) -> str | None:
        cased = CASES[self.case](text)
        return cased.removesuffix(self.old_ending) + self.new_ending if cased.endswith(self.old_ending) else None


def find_edit(base: str, text: str, written: str) -> Edit:
    """The smallest edit that turns a text into what a title has."""
    cased = {case: change(text) for case, change in CASES.items()}
    shared = {case: len(os.path.commonprefix([form, written])) for case, form in cased.items()}  # noqa: RUF071
    case = max(shared, key=shared.__getitem__)
    return Edit(base, case, cased[case][shared[case] :], written[shared[case] :])


def says_the_same(text: str, form: str) -> bool:
    """Whether the form differs only in case, spacing, its last word's ending, or how a quantity is written."""
    ours, theirs = atoms(text), atoms(form)
    if ours == theirs:
        return _marks(text) == _marks(form)
    if not ours or not theirs or _senses(ours) != _senses(theirs):
        return False
    if any(atom[0].isdecimal() for atom in (*ours[-2:], *theirs[-2:])):
        there, back = SlotGrounding({"": [text]}), SlotGrounding({"": [form]})
        has_other_unit = len({ours[-1], theirs[-1]} & CONVERTIBLE.keys()) == 2
        converts = ours[:-2] == theirs[:-2] and len(ours) == len(theirs) and has_other_unit
        return converts and there.supports(form) and back.supports(text) and _marks(text) == _marks(form)
    before, after = "".join(ours), "".join(theirs)
    kept = len(os.path.commonprefix([before, after]))  # noqa: RUF071
    stem = len(ours[-1]) - (len(before) - kept)
    is_ending = stem >= SHORTEST_STEM and max(len(before), len(after)) - kept <= LONGEST_ENDING
    is_inflection = is_ending and not after[kept:].startswith(_NEGATING) and not before[kept:].startswith(_NEGATING)
    grounding = SlotGrounding({"": [text]})
    return (before == after or is_inflection) and grounding.supports(form) and not grounding.omitted(form)


def _marks(text: str) -> list[str]:
    """The signs that carry meaning."""
    return re.findall(r"""[+%°"<>½¼¾€$£]|(?<=\d)[-/:](?=\d)|(?<!\w)-(?=\d)""", text)


def _senses(parts: tuple[str, ...]) -> list[str]:
    return [atom for atom in parts if atom in _NEGATING or lexicon.ROLES.get(atom) in (*NEGATIONS, *COMPATIBILITIES)]


def keeps_meaning(attribute: Attribute, prefix: str) -> bool:
    """Whether these words may stand before the value: a negation or a `for` where it needs one, and nowhere else."""
    words = set(atoms(prefix))
    if not words <= CONNECTORS | ADDED_NEGATIONS:
        return False
    negates, fits = len(words & ADDED_NEGATIONS), any(lexicon.ROLES.get(word) in COMPATIBILITIES for word in words)
    needs_negation = attribute.role == "without" or attribute.answer is False
    return negates == needs_negation and (fits == (attribute.role == "for") or attribute.role in _FOR_PEOPLE)


def is_governed(attribute: Attribute) -> bool:
    """Whether the value alone would say something else."""
    return attribute.role in ("for", "without") or attribute.answer is False
