"""A house style: which slots its titles say, and the prefixes, edits and connectors that they use."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, TypeVar

from data_prep.languages.lexicon import ADDED_NEGATIONS
from data_prep.roles import name_key
from data_prep.text.grounding import atoms
from titlegen.slots.copy.alignment import Mention
from titlegen.slots.copy.connectors import SPACE
from titlegen.slots.copy.edits import Edit, find_edit, is_governed, keeps_meaning, says_the_same
from titlegen.slots.copy.fixed_phrases import FixedPhrase
from titlegen.slots.page import NAMING_ROLES, Attribute
from titlegen.slots.wording import Wording

MOST_VALUES = 24  # a page with more is left to the grammar
MOST_FORMS = 16  # of one value
MOST_CONNECTORS = 24
RAREST_EDIT = 0.002  # as a share of the values of its kind
RAREST_PREFIX = 0.01
NARROW_ENDING = 3
SILENT_SHARE = 0.1  # a slot that fewer titles say is left out
FEWEST_SILENCES = 3

_ALWAYS_SAID = ("brand", "for", "without", *NAMING_ROLES)
_slot_key = lru_cache(maxsize=1 << 12)(name_key)

T = TypeVar("T")


class Form(NamedTuple):
    """One way to write a value."""

    text: str
    features: tuple[str, ...]
    continues: bool = False  # it lacks its `for` or `without`, so it may only go on with a list that has one


def role_of(lang: str, attribute: Attribute) -> str:
    """A style knows a role or doesn't. `Markenlos` is a word, which a style that knows only brands cannot place."""
    return f"{lang} {'no-brand' if attribute.role == 'brand' and not attribute.is_brand else attribute.role}"


def kind_of(lang: str, attribute: Attribute) -> str:
    """Values of one kind share their edits."""
    return slot_of(lang, attribute) if attribute.role in ("property", "other") else role_of(lang, attribute)


def slot_of(lang: str, attribute: Attribute) -> str:
    return f"{lang} {attribute.role} {_slot_key(attribute.slot)} {attribute.answer}"


def bases_of(attribute: Attribute, wording: Wording, noun_class: str | None) -> dict[str, str]:
    """The texts that an edit may start from: the value, the grammar's wording of it, and where they apply a feed's
    untranslated code, a category's singular, and a No's opposite."""
    phrase, text = wording.phrase(attribute, noun_class), attribute.text
    if phrase.prefix and text.lower().startswith(f"{phrase.prefix} "):  # it came with its preposition: `For Apple`
        text = text[len(phrase.prefix) + 1 :]
    translation = wording.translate(attribute)
    bases = {"value": text, "grammar": phrase.text}
    if not attribute.is_brand and translation != attribute.text and not says_the_same(text, translation):
        bases |= {"value": translation, "code": text}
    if attribute.role == "category" and says_the_same(text, singular := wording.singular(phrase.text)):
        bases["singular"] = singular
    if attribute.answer is False and translation.isalpha() and wording.negation_prefix:
        adjective = translation.lower()
        bases["opposite"] = wording.negation_prefix + (
            wording.inflect(adjective, noun_class) if noun_class else adjective
        )
    return bases


@dataclass
class Style:
    prefixes: dict[str, list[str]] = field(default_factory=dict)  # by kind, the most frequent first
    edits: dict[str, list[Edit]] = field(default_factory=dict)
    negations: dict[str, list[str]] = field(default_factory=dict)  # a `No` in one word: `Gluten-Free`
    connectors: list[str] = field(default_factory=lambda: [SPACE])
    silent: list[str] = field(default_factory=list)  # slots that titles leave out
    roles: list[str] = field(default_factory=list)  # each language's roles that titles have shown
    shown: list[str] = field(default_factory=list)  # names of bookkeeping slots that titles do say
    repeats: bool = False  # whether titles say a value even though another one holds it
    browses: bool = False  # whether they say a price range, and what a category's parents add
    guesses_gender: bool = False  # a stored model that learned from the tables' genders alone keeps to them
    phrases: dict[str, list[FixedPhrase]] = field(default_factory=dict)  # by language

    def __post_init__(self) -> None:
        self.phrases = {lang: [FixedPhrase(*phrase) for phrase in found] for lang, found in self.phrases.items()}
        self.edits = {kind: [Edit(*edit) for edit in edits] for kind, edits in self.edits.items()}

    @property
    def languages(self) -> list[str]:
        return sorted({role.rpartition(" ")[0] for role in self.roles})

    def says(self, slot: str) -> bool:
        """Whether its titles have said a slot that the grammar doesn't know, or would hide."""
        kinds = [kind for kind in self.prefixes if kind not in self.silent]
        return slot in self.shown or any(kind.split(" ")[2:-1] == _slot_key(slot).split(" ") for kind in kinds)

    def forms(self, lang: str, attribute: Attribute, wording: Wording, noun_class: str | None) -> list[Form]:
        """Every form that the search may choose. Each says what the value says, no more and no less."""
        kind, phrase = kind_of(lang, attribute), wording.phrase(attribute, noun_class)
        bases = bases_of(attribute, wording, noun_class)
        texts: dict[str, list[str]] = defaultdict(list)
        for edit in [Edit("value")] if attribute.is_brand else [Edit("grammar"), *self.edits.get(kind, ())]:
            text = edit.apply(bases[edit.base]) if edit.base in bases else None
            if text and (text == bases[edit.base] or says_the_same(bases[edit.base], text)):
                texts[text].append(" ".join(edit))

        own_prefix = f"{phrase.prefix} ".lstrip()
        # The grammar's wording may hold the governing word itself: `Unsigned`, `kompatibel mit Apple`.
        is_whole = is_governed(attribute) and not phrase.prefix
        whole_bases = ("opposite", "grammar") if is_whole else ("opposite",)
        forms: dict[str, Form] = {}
        for text, edits in texts.items():
            governs_itself = (is_whole and attribute.answer is None) or any(e.startswith(whole_bases) for e in edits)
            for prefix in dict.fromkeys([own_prefix, *self.prefixes.get(kind, ())]):
                if not prefix if governs_itself else self._may_precede(prefix, attribute, wording, own_prefix):
                    is_grammars = prefix == own_prefix and text == bases["grammar"]
                    features = (f"prefix {lang} {prefix}", f"as grammar {is_grammars}", *(f"edit {e}" for e in edits))
                    forms.setdefault(prefix + text, Form(prefix + text, features))
        chosen = list(forms.values())[:MOST_FORMS]
        chosen += [Form(text, ("negation",)) for text in self.negations.get(kind, ()) if text not in forms]
        if is_governed(attribute) and not is_whole:
            chosen += [Form(text, ("continues", f"edit {edits[0]}"), True) for text, edits in list(texts.items())[:2]]
        return chosen

    @staticmethod
    def _may_precede(prefix: str, attribute: Attribute, wording: Wording, own_prefix: str) -> bool:
        if not prefix:
            return not is_governed(attribute)
        # A language with no grammar has only its titles to say what its prepositions are.
        is_attested = not wording.lang and attribute.role in ("for", "with", "without", "material")
        return is_attested or prefix.lower() == own_prefix.lower() or keeps_meaning(attribute, prefix)

    def extended(self, later: "Style") -> "Style":
        """This style, adapted, for the later one's languages. Connectors keep the places that the network knows."""
        heard = set(later.roles)
        return Style(
            _merged(later.prefixes, self.prefixes),
            _merged(later.edits, self.edits),
            _merged(later.negations, self.negations),
            list(dict.fromkeys([*self.connectors, *later.connectors])),
            [*later.silent, *(slot for slot in self.silent if " ".join(slot.split(" ")[:2]) not in heard)],
            sorted({*later.roles, *(role for role in self.roles if role.rpartition(" ")[0] in later.languages)}),
            later.shown,
            later.repeats,
            later.browses,
            later.guesses_gender,
            later.phrases,
        )


def _merged(first: Mapping[str, list[T]], second: Mapping[str, list[T]]) -> dict[str, list[T]]:
    return {kind: list(dict.fromkeys([*first.get(kind, ()), *second.get(kind, ())])) for kind in {**first, **second}}


class StyleCounter:
    def __init__(self) -> None:
        self._kinds: Counter[str] = Counter()
        self._prefixes: dict[str, Counter[str]] = defaultdict(Counter)
        self._edits: dict[str, Counter[Edit]] = defaultdict(Counter)
        self._negations: dict[str, Counter[str]] = defaultdict(Counter)
        self._connectors: Counter[str] = Counter()
        self._unsaid: Counter[str] = Counter()
        self._said: Counter[str] = Counter()
        self._roles: set[str] = set()

    def add(
        self, lang: str, title: str, bases: Mapping[Attribute, Mapping[str, str]], mentions: Sequence[Mention]
    ) -> None:
        # A title with words that no value explains may say a slot in its own way, which is no silence.
        explained = "".join(f"{mention.connector or SPACE}{mention.prefix}{mention.text}" for mention in mentions)
        if len(atoms(explained)) >= len(atoms(title)):
            said = {mention.attribute.slot for mention in mentions}
            optional = (item for item in bases if item.role not in _ALWAYS_SAID and item.slot not in said)
            self._unsaid.update(slot_of(lang, attribute) for attribute in optional)
        for attribute, connector, prefix, text in mentions:
            kind = kind_of(lang, attribute)
            self._said[slot_of(lang, attribute)] += 1
            self._roles.add(role_of(lang, attribute))
            self._kinds[kind] += 1
            self._prefixes[kind][prefix] += 1
            if connector:
                self._connectors[connector] += 1
            if edit := _smallest_edit(bases[attribute], text):
                self._edits[kind][edit] += 1
            elif attribute.answer is False and ADDED_NEGATIONS.isdisjoint(atoms(prefix)):
                self._negations[kind][text] += 1

    def style(self, shown: Iterable[str], repeats: bool, browses: bool) -> Style:
        silent = [
            slot
            for slot, count in self._unsaid.items()
            if count >= FEWEST_SILENCES and self._said[slot] < SILENT_SHARE * count
        ]
        connectors = [connector for connector, _ in self._connectors.most_common(MOST_CONNECTORS)]
        return Style(
            self._frequent(self._prefixes, RAREST_PREFIX),
            self._frequent(self._edits, RAREST_EDIT),
            self._frequent(self._negations, RAREST_PREFIX),
            list(dict.fromkeys([SPACE, *connectors])),
            silent,
            sorted(self._roles),
            sorted(shown),
            repeats,
            browses,
            guesses_gender=True,
        )

    def _frequent(self, counts: Mapping[str, Counter[T]], share: float) -> dict[str, list[T]]:
        return {
            kind: [
                item
                for item, count in items.most_common()
                if count >= share * self._kinds[kind] or _is_narrow(item, count)
            ]
            for kind, items in counts.items()
        }


def _smallest_edit(bases: Mapping[str, str], written: str) -> Edit | None:
    if written == bases["value"]:
        return Edit("value")
    edits = [find_edit(base, text, written) for base, text in bases.items() if says_the_same(text, written)]
    return min(edits, key=lambda edit: (len(edit.old_ending + edit.new_ending), edit.case != "keep"), default=None)


def _is_narrow(item: object, count: int) -> bool:
    """An edit of a long ending fits few values, so it costs little to keep, even if it is rare."""
    return isinstance(item, Edit) and len(item.old_ending) >= NARROW_ENDING and count > 1
