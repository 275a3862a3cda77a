"""Piles to learn from. Real ones are thinned, cut small and given synthetic siblings, to be like more catalogues."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np
from scipy.sparse import csr_array

from data_prep.text.words import read_word
from titlegen.grouping.offers import parse_offer
from titlegen.grouping.products import in_order
from titlegen.grouping.terms import Pile, read_pile

Products = Mapping[str, Sequence[str]]  # each product's titles

MOST_SIBLINGS = 3
RENUMBERED = 0.75  # the share of siblings with another name that have other part numbers too
_WORD = re.compile(r"[^\W_]+")


@dataclass
class Lesson:
    pile: Pile
    products: csr_array  # [offers, products]: how many rows of each product an offer stands for
    weight: float

    @classmethod
    def of(cls, products: Products, weight: float) -> "Lesson":
        offers, places = in_order([parse_offer(title) for titles in products.values() for title in titles])
        owners = np.arange(len(products)).repeat(list(map(len, products.values())))
        return cls(read_pile(offers), csr_array((np.ones(len(places)), (places, owners))), weight)


def thinned(products: Products, chance: Random, sizes: Sequence[int] = (1, 2, 2)) -> Products:
    """As if there were fewer sellers. Then most similar offers are of different products."""
    return {name: chance.sample(titles, min(len(titles), chance.choice(sizes))) for name, titles in products.items()}


def small_piles(products: Products, chance: Random, count: int) -> Iterator[Products]:
    """A few runs of similar products each, where how often a word comes says little."""
    order, names = sorted(products, key=lambda name: products[name][0].lower()), _names(products)
    for _ in range(count):
        starts = [chance.randrange(len(order)) for _ in range(chance.choice((1, 1, 2, 4, 12)))]
        few = {name: products[name] for at in starts for name in order[at : at + chance.choice((1, 1, 2, 3, 5, 10))]}
        yield thinned(with_siblings(few, chance, chance.choice((0, 0, 0.5)), names), chance, (1, 1, 2, 2, 3, 4))


def with_siblings(products: Products, chance: Random, share: float, names: Sequence[str] = ()) -> Products:
    """A sibling has the same titles but for a word that most of them give, as another brand or flavour would."""
    names, found = names or _names(products), {}
    for name, given in products.items():
        titles = found[name] = [*given, _reworded(chance.choice(given), chance)] if chance.random() < 0.25 else given
        agreed = _agreed_words(given)
        for number in range(MOST_SIBLINGS):
            if not agreed or chance.random() > share:
                break
            word = chance.choice(agreed)
            pattern, other = re.compile(rf"(?i)(?<![^\W_]){word}(?![^\W_])"), _other_word(word, names, chance)
            if other != word and (own := [pattern.sub(other, title) for title in titles if pattern.search(title)]):
                is_renumbered = word.isalpha() and chance.random() < RENUMBERED
                found[f"{name} {number}"] = _with_other_codes(own, chance) if is_renumbered else own
    return found


def _names(products: Products) -> list[str]:
    agreed = (word for titles in products.values() for word in _agreed_words(titles))
    return sorted({word for word in agreed if word.isalpha() and len(word) > 3})


def _agreed_words(titles: Sequence[str]) -> list[str]:
    """But for links, and for the colours that some catalogues don't tell apart."""
    counts = Counter(word for title in titles for word in dict.fromkeys(_WORD.findall(title.lower())))
    agreed = (word for word, count in counts.items() if count >= max(2, 0.7 * len(titles)))
    return [word for word in agreed if not (read_word(word).role or read_word(word).colour)]


def _with_other_codes(titles: Sequence[str], chance: Random) -> list[str]:
    """Each run of figures in a long code changes, and changes alike in every title."""
    shift = chance.randint(1, 9)

    def changed(word: re.Match[str]) -> str:
        if len(word[0]) < 5 or not read_word(word[0]).is_code:
            return word[0]
        return re.sub(r"(?<=\d)\d(?!\d)", lambda last: str((int(last[0]) + shift) % 10), word[0])

    return [_WORD.sub(changed, title) for title in titles]


def _reworded(title: str, chance: Random) -> str:
    """With one word moved, so that nearly equal titles are not always those of siblings."""
    words = title.split()
    moved = words.pop(chance.randrange(len(words)))
    words.insert(chance.randint(0, len(words)), moved)
    return " ".join(words)


def _other_word(word: str, names: Sequence[str], chance: Random) -> str:
    if word.isalpha() and len(word) > 2:
        return " ".join(chance.sample(names, chance.choice((1, 1, 1, 2))))
    place = chance.randrange(len(word))
    sign = chance.choice("123456789" if word[place].isdigit() else "abcdefghklmnprstwx")
    return word[:place] + sign + word[place + 1 :]
