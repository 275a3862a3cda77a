"""A language's words: which are adjectives, what class a noun has, how the two agree, and which get capitals."""

import re
from collections import ChainMap
from collections.abc import Mapping, Sequence
from functools import cached_property

from data_prep.languages import KNOWN, unaccented
from data_prep.languages.nouns import UNKNOWN, compound_head
from data_prep.text import tokenizer
from titlegen.slots.grammar import Grammar, Rewrites

_BRACKETED = re.compile(r"\(.*?\)")
# A word in lower case that is no part of a code, an address or a possessive, and no unit after its number.
_LOWER_WORD = re.compile(r"(?<![^\s(/-])(?<!\d[/-])[^\W\d_]+(?![^\s,;:)/'’-])")
_INFLECTED = re.compile(r"e[mnrs]?$")
_PARTICIPLE = re.compile(r"(?:\w{0,4}ge|be|ver|re)\w{2,}(?:t|en)")
_LAST_UMLAUT = re.compile(r"[äöü](?=u?[^aeiouäöü]*$)")
_SHORTEST_ADJECTIVE_STEM = 3
_LONGEST_UNIT = 3


class Morphology:
    def __init__(self, lang: str, grammar: Grammar) -> None:
        self.lang = lang
        self.grammar = grammar
        self.conjunctions = re.compile(rf",|/| [&+] | {re.escape(grammar.conjunction)} ")

    @cached_property
    def _nouns(self) -> dict[str, str]:
        return (KNOWN[self.lang].nouns if self.lang in KNOWN else {}) | self.grammar.nouns

    @cached_property
    def _feminines(self) -> dict[str, str]:
        return KNOWN[self.lang].feminines if self.lang in KNOWN else {}

    def noun_class(self, word: str) -> str | None:
        """A gender and a number, such as `fp`; None if they are not known."""
        word = word.lower()
        parts = word.split("-")
        found = self._nouns.get(word)
        if not found and self.grammar.compounds:
            found = self._nouns.get(parts[-1]) or self._nouns.get(compound_head(parts[-1], self._nouns))
        elif not found and len(parts) > 1:
            found = self._nouns.get(word.removesuffix("s"), UNKNOWN).replace("s", "p")  # `t-shirts`
        return None if found == UNKNOWN else found

    def phrase_class(self, phrase: str, guess: bool = True) -> str | None:
        """What an adjective takes beside `Chaises de jardin` or `Hemden & Blusen`. `guess` goes beyond the tables."""
        parts, complement = self._conjuncts(phrase)
        nouns = [self._head_noun(part) for part in parts if not (guess and part.rstrip().endswith("-"))]
        classes = [self._likely_class(noun, complement) if guess else self.noun_class(noun) for noun in nouns]
        if len(classes) == 1:
            return classes[0]
        if self.grammar.head == "last":  # `Damen- und Herrenschuhe`; singulars would each need their own adjective
            whole = [found for found in classes if found]
            return (
                classes[-1]
                if classes and all(found[1] == "p" or (guess and found == "fs") for found in whole)
                else None
            )
        known = [found for found in classes if found]
        if any(found[0] == "m" for found in known):
            return "mp"
        return "fp" if known and known == classes else None

    def names_thing(self, phrase: str) -> bool:
        """`Randonnée` and `Damen` don't, so nothing in a title can be said to be their colour."""
        parts = self._conjuncts(phrase)[0]
        nouns = map(self._head_noun, parts[:1] if self.grammar.head == "first" else parts)
        activities = self.grammar.activities
        return not any(noun in self.grammar.people or (activities and activities.search(noun)) for noun in nouns)

    def _conjuncts(self, phrase: str) -> tuple[list[str], list[str]]:
        """What it lists before its first preposition, and its words from there on."""
        words = _BRACKETED.sub("", phrase).lower().replace("’", "'").split()
        end = next((at for at, word in enumerate(words) if at and self.is_preposition(word)), len(words))
        return [part for part in self.conjunctions.split(" ".join(words[:end])) if part.strip("- ")], words[end:]

    def _head_noun(self, phrase: str) -> str:
        words = [word for word in tokenizer.words(phrase) if not word[0].isdecimal() or word[-1].isalpha()]
        if self.grammar.head == "first":
            words = [word for word in words if word not in self.grammar.premodifiers][:1]
        return words[-1] if words and not phrase.rstrip().endswith("-") else ""

    def _likely_class(self, noun: str, complement: list[str]) -> str | None:
        """Also of a noun that the tables lack: from its singular, its first part or its ending."""
        grammar = self.grammar
        if found := _first_found(grammar.senses, " ".join([noun, *complement]) if grammar.head == "first" else noun):
            return found
        found = self.noun_class(noun) or self.noun_class(_rewrite(noun, grammar.respellings))
        singular = grammar.plural_ending.sub("", noun) if grammar.plural_ending else noun
        # The last letters of a plural may spell another noun by chance: `Thermos-tate`.
        if found and (self.is_listed(noun) or singular == noun or found not in ("ms", "ns")):
            return found
        first, hyphen, _ = noun.partition("-")
        if hyphen and grammar.head == "first":  # `porte-clés` and `lecteurs-graveurs`, but not `vidéo-projecteurs`
            by_first = self.noun_class(first) if (first[-1:] == noun[-1] or singular == noun) else None
            likely = _first_found(grammar.noun_endings, first + hyphen) or by_first
        else:
            likely = self.noun_class(singular) or _first_found(grammar.noun_endings, singular)
        return f"{likely[0]}p" if likely and singular != noun else likely or found

    def is_listed(self, noun: str) -> bool:
        """Whether the tables have this very noun, so that its class is no guess."""
        return noun in self._nouns or (self.grammar.compounds and noun.rpartition("-")[2] in self._nouns)

    def is_preposition(self, word: str) -> bool:
        return word.lower().replace("’", "'").partition("'")[0] in self.grammar.prepositions

    def is_adjective(self, phrase: str) -> bool:
        grammar, word = self.grammar, self._head_word(phrase.lower())
        if word in grammar.adjectives or word in grammar.invariables:
            return True
        if word in self._feminines or word in self._nouns:
            return word in self._feminines and word not in grammar.nouns
        if not word.endswith(grammar.adjective_endings):
            return False
        stems = (word.removesuffix(ending) for ending in grammar.adjective_endings if word.endswith(ending))
        # An ending may be a word of its own: `Water Resistant`.
        long_enough = (len(stem) >= _SHORTEST_ADJECTIVE_STEM or (not stem and len(word) > 3) for stem in stems)
        return any(long_enough)

    def is_noun_too(self, word: str) -> bool:
        """Whether a word that looks like an adjective is rather a noun: `Ladekabel`, `Hauts`."""
        return bool(_first_found(self.grammar.senses, word.lower()))

    def color(self, value: str) -> str | None:
        """The base form of a colour that agrees, also from `Blanches`; None for one that doesn't."""
        word = value.lower()
        if self.grammar.compounds and " " not in word and word.endswith(self.grammar.colors):
            return word
        return self._color_forms.get(word)

    def masculine(self, value: str) -> str:
        """`ajusté` for `Ajustées`. Any other value stays."""
        return value if self.is_adjective(value) else self._masculines.get(value.lower().removesuffix("s"), value)

    @cached_property
    def _masculines(self) -> dict[str, str]:
        return {
            feminine: masculine for masculine, feminine in self._feminines.items() if feminine not in self.grammar.nouns
        }

    def degree(self, value: str) -> str | None:
        """The base form of an adjective such as `hoch` or `courtes`."""
        return self._degree_forms.get(value.lower())

    @cached_property
    def _color_forms(self) -> dict[str, str]:
        return self._forms(self.grammar.colors)

    @cached_property
    def _degree_forms(self) -> dict[str, str]:
        return self._forms(sorted(self.grammar.degrees))

    def _forms(self, adjectives: Sequence[str]) -> dict[str, str]:
        classes = ("ms", "fs", "ns", "mp", "fp")
        forms = {self.inflect(adjective, found): adjective for adjective in adjectives for found in classes}
        return forms | {adjective: adjective for adjective in adjectives}

    def inflect(self, phrase: str, noun_class: str) -> str:
        """An adjective, or a phrase around one, as it stands beside a noun of that class."""
        words = phrase.split(" ")
        at = 0 if self.grammar.head == "first" else -1
        word = words[at]
        if word.lower() in self.grammar.invariables:
            return phrase
        if noun_class[0] == "f":
            word = self._feminines.get(word) or _rewrite(word, self.grammar.feminines)
        words[at] = _rewrite(_rewrite(word, self.grammar.stems), self.grammar.endings.get(noun_class, {}))  # type: ignore[call-overload]
        return " ".join(words)

    def after(self, preposition: str, phrase: str) -> str:
        """A noun and its adjectives in the case that the preposition asks for, where that is sure."""
        dative = self.grammar.dative
        if not dative or preposition not in dative.prepositions:
            return phrase
        *adjectives, noun = phrase.split(" ")
        found = self.phrase_class(noun)
        stems = [stem for word in adjectives if (stem := self._stem(word))]
        if not found or len(stems) < len(adjectives):
            return phrase
        # Many nouns are the same in both numbers, and then the adjective tells: `Integrierter Schalter`.
        found = "ms" if found[1] == "p" and adjectives and not adjectives[-1].endswith(("e", "en")) else found
        is_plural = found[1] == "p" and noun.endswith(("e", "er", "el")) and (adjectives or self._shows_plural(noun))
        ending = dative.endings[found]  # type: ignore[index]
        return " ".join([*(stem + ending for stem in stems), noun + dative.plural * bool(is_plural)])

    def with_small_adjectives(self, phrase: str) -> str:
        """`Elektrische Zahnbürsten`, as it stands after another word."""
        word, _, rest = phrase.partition(" ")
        is_attributive = rest[:1].isalpha() and rest.partition(" ")[0] not in self.grammar.small_words
        return f"{word.lower()} {self.with_small_adjectives(rest)}" if is_attributive and self._stem(word) else phrase

    def _stem(self, word: str) -> str | None:
        """Of an inflected adjective; None for any other word."""
        small = word.lower()
        stem = _INFLECTED.sub("", small)
        is_adjective = self.color(stem) or self.degree(stem) or self.degree(stem.removesuffix("er"))
        is_likely = not self.is_listed(small) and (self.is_adjective(stem) or _PARTICIPLE.fullmatch(stem))
        return stem if stem != small and (is_adjective or is_likely) else None

    def _shows_plural(self, noun: str) -> bool:
        """`Griffe` and `Räder` do; `Halter`, `Lüfter` and `Gehäuse` don't."""
        word = noun.lower()
        stem = word.removesuffix("e") if word.endswith("e") else word.removesuffix("er")
        plain = _LAST_UMLAUT.sub(lambda found: unaccented(found[0]), stem)
        head = compound_head(plain, self._nouns)
        is_noun = self.is_listed(plain) or bool(head and not plain.removesuffix(head).endswith("ge"))
        return is_noun and (word.endswith("e") or (plain != stem and self.noun_class(plain) in ("ns", "mp")))

    def singular(self, noun: str) -> str:
        return _rewrite(noun, self.grammar.singulars)

    def _head_word(self, phrase: str) -> str:
        words = tokenizer.LETTERS.findall(phrase)
        if not words or not phrase[0 if self.grammar.head == "first" else -1].isalpha():
            return ""
        return words[0 if self.grammar.head == "first" else -1]

    def capitalize(self, text: str) -> str:
        """The capitals that a title gives these words wherever they stand. `iPhone`, `USB` and `500 ml` stay."""
        if self.grammar.capitals == "sentence":
            return text
        if self.grammar.capitals == "nouns" and not text.islower():
            return text

        def capitalized(match: re.Match[str]) -> str:
            word, before = match[0], text[: match.start()].rstrip()
            is_unit = len(word) <= _LONGEST_UNIT and before[-1:].isdecimal()
            stays = word in self.grammar.small_words or is_unit or not word.islower()
            if self.grammar.capitals == "nouns" and word != text:
                stays = stays or self.is_adjective(word) or not (self.noun_class(word) or "-" in text)
            return word if stays else upper_first(word)

        return _LOWER_WORD.sub(capitalized, text)

    def as_object(self, category: str) -> str:
        """As it stands after a preposition: `pour vélos`, but `pour Samsung`."""
        first, space, rest = category.partition(" ")
        is_noun = self.grammar.capitals == "sentence" and first.istitle() and self.phrase_class(first)
        return (first.lower() if is_noun else first) + space + rest

    def lower(self, text: str) -> str:
        """Without the capitals that a form's field gave to ordinary words. `PVC` and `Gore-Tex` keep theirs."""
        known = ChainMap(self._nouns, self._feminines, self._color_forms)
        words = text.lower().split(" ")
        is_ordinary = (word in known or word in self.grammar.small_words or self.is_adjective(word) for word in words)
        return " ".join(
            word if ordinary and (given.istitle() or len(given) > _LONGEST_UNIT) else given
            for word, given, ordinary in zip(words, text.split(" "), is_ordinary, strict=True)
        )


def upper_first(text: str) -> str:
    """With a capital, unless its first word has its own ideas: `iPhone`, `µm`."""
    first = text.partition(" ")[0]
    is_plain = first[1:2] == first[1:2].lower() and first[:1] != "µ" and first[:1].upper().lower() == first[:1]
    return text[:1].upper() + text[1:] if is_plain else text


def _first_found(classes: Mapping[re.Pattern[str], str], text: str) -> str | None:
    return next((found for pattern, found in classes.items() if pattern.search(text)), None)


def _rewrite(word: str, rewrites: Rewrites) -> str:
    for pattern, replacement in rewrites.items():
        if pattern.search(word):
            return pattern.sub(replacement, word, count=1)
    return word
