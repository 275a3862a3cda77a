"""Synthetic shops, whose ranges have many flavours, patterns and brands, and few model numbers.

The public piles are mostly of electronics, in which two similar titles are nearly always of one product. The networks
see how words are used and never what they mean, so random words serve.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from string import ascii_uppercase
from typing import TypeVar

from data_prep.languages import KNOWN, lexicon
from titlegen.grouping.lessons import Products

T = TypeVar("T")
Product = dict[str, str]  # the text of each field

IDENTITY = ("brand", "line", "model", "noun", "variety", "colour", "size")
ORDERS = (
    "brand line model noun variety detail colour size part",
    "brand noun line model variety detail size colour part",
    "brand line model variety detail colour noun size part",
    "noun brand line model variety size detail colour part",
    "noun detail brand line model size variety colour part",
    "line model variety noun brand detail size colour part",
)
OMITTED = {"brand": 0.05, "line": 0.1, "noun": 0.3, "detail": 1.0, "colour": 0.3, "size": 0.5}  # at most this often
RELISTED = 0.02  # the share of products that are listed once more, in other words


class _Words:
    def __init__(self, chance: Random) -> None:
        self._chance, lang = chance, chance.choice(sorted(KNOWN))
        zipfs = KNOWN[lang].frequencies
        self._everyday = [word for word, zipf in zipfs.items() if 3.5 <= zipf < 5.3 and len(word) > 2]
        self._rare = [word for word, zipf in zipfs.items() if zipf < 3.5 and len(word) > 3]
        self.colours = [lexicon.listed(lang, "colours", name)[0] for name in KNOWN[lang].words["colours"]]
        self.links = lexicon.listed(lang, "conjunctions")[:1] + lexicon.listed(lang, "inclusion")[:1]

    def word(self, everyday: float) -> str:
        if self._chance.random() < everyday:
            return self._chance.choice(self._everyday)
        start = self._chance.choice(self._rare)
        return start if self._chance.random() < 0.6 else start[:5] + self._chance.choice(self._everyday)

    def phrases(self, count: int, everyday: float, lengths: Sequence[int] = (1,)) -> list[str]:
        return [" ".join(self.word(everyday) for _ in range(self._chance.choice(lengths))) for _ in range(count)]


@dataclass
class _Seller:
    order: list[str]
    omitted: dict[str, float]
    habits: list[str]  # words that it adds
    wordiness: float

    @classmethod
    def random(cls, words: _Words, chance: Random) -> "_Seller":
        omitted = {field: most * chance.random() ** 2 for field, most in OMITTED.items()}
        omitted["part"] = chance.choice((0.05, 0.05, 0.7, 1))
        return cls(chance.choice(ORDERS).split(), omitted, words.phrases(12, 0.8), chance.choice((0, 0, 0.15, 0.4)))

    def title(self, product: Product, chance: Random) -> str:
        own = product | {"noun": product["synonym"]} if chance.random() < self.wordiness else product
        texts = [own[field] for field in self.order if own[field] and chance.random() >= self.omitted.get(field, 0)]
        while chance.random() < self.wordiness:
            texts.insert(chance.randint(len(texts) // 2, len(texts)), _popular(self.habits, chance))
        words = " ".join(texts).split() or [product["noun"]]
        if len(words) > 2 and chance.random() < self.wordiness / 2:
            place = chance.randrange(1, len(words) - 1)
            words[place : place + 2] = [words[place] + words[place + 1]]
        return " ".join(words)


def catalogue(chance: Random, departments: int, sellers: int) -> Products:
    """One seller lists every product. Of several, each lists some."""
    words = _Words(chance)
    shops = [_Seller.random(words, chance) for _ in range(sellers)]
    stocked = chance.uniform(0.25, 0.9)
    found: dict[str, list[str]] = {}
    for product in _products(words, chance, departments):
        listing = [shop for shop in shops if chance.random() < stocked] or [chance.choice(shops)]
        listing += [_Seller.random(words, chance)] if chance.random() < RELISTED else []
        found.setdefault(repr([product[field] for field in IDENTITY]), [one.title(product, chance) for one in listing])
    return found


def _products(words: _Words, chance: Random, departments: int) -> Iterator[Product]:
    all_brands = words.phrases(3 * departments + 3, 0.3, (1, 1, 1, 2, 2, 3))
    all_brands = [f"{brand} {chance.randint(1, 99)}" if chance.random() < 0.06 else brand for brand in all_brands]
    flavours, details = words.phrases(60, 0.5), words.phrases(20, 0.7)
    coded, coloured = chance.choice((0, 0, 0.1, 0.4, 0.9)), chance.choice((0, 0.1, 0.9))
    for _ in range(departments):
        nouns = words.phrases(chance.randint(1, 4), 0.35, (1, 1, 1, 1, 2))
        varieties = words.phrases(10, 0.4, (1, 1, 1, 1, 2, 2, 3)) + [_popular(flavours, chance) for _ in range(8)]
        chance.shuffle(varieties)
        own_details = words.phrases(3, 0.6, (1, 1, 2)) + chance.sample(details, 2)
        unit = chance.choice(("g", "g", "ml", "ml", ""))
        sizes = [unit and f"{chance.choice((5, 25, 50, 100)) * chance.randint(1, 10)}{unit}" for _ in range(3)]
        brands = [_popular(all_brands, chance) for _ in range(chance.randint(2, 7))]
        for _ in range(chance.randint(2, 10)):
            noun, has_codes, has_colours = _popular(nouns, chance), chance.random() < coded, chance.random() < coloured
            family = {
                "brand": chance.choice(brands),
                "line": words.phrases(1, 0.6, (0, 0, 0, 0, 1, 1, 2))[0],
                "model": chance.choice(("", _code(chance, 1, 1))) * has_codes,  # a series, as `S21` is
                "noun": noun,
                "synonym": chance.choice((noun[:4], "")) + words.word(0.4),
            }
            detail, size, stem = chance.choice(own_details), _popular(sizes, chance), _code(chance, 2, 2)
            for _ in range(chance.choice((1, 1, 1, 2, 2, 3, 5, 8))):
                tastes = dict.fromkeys(_popular(varieties, chance) for _ in range(chance.choice((0, 1, 1, 1, 1, 2))))
                yield family | {
                    "variety": chance.choice((" ", " ", f" {chance.choice(words.links)} ")).join(tastes),
                    "detail": chance.choice(("", detail, detail, chance.choice(own_details))),
                    "colour": _popular(words.colours, chance) if has_colours else "",
                    "size": size if chance.random() < 0.8 else chance.choice(sizes),
                    "part": stem + _code(chance, 1, 3) if has_codes else "",
                }


def _popular(choices: Sequence[T], chance: Random) -> T:
    """Mostly one of the first."""
    return choices[int(len(choices) * chance.random() ** 2.5)]


def _code(chance: Random, letters: int, figures: int) -> str:
    signs = chance.choices(ascii_uppercase, k=chance.randint(1, letters))
    return "".join(signs) + str(chance.randrange(10, 10 ** chance.randint(2, figures + 1)))
