"""Turn a page into the arrays that the network reads. Every cue is a named feature with a row in one table."""

import re
import struct
import zlib
from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations, repeat
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from data_prep.corpora.embeddings import Embeddings
from data_prep.memo import memoized
from titlegen.slots.copy.edits import is_governed
from titlegen.slots.copy.style import Form, Style, slot_of
from titlegen.slots.page import Attribute, Page
from titlegen.slots.wording import Wording, Wordings

GENERAL_FEATURES = 14  # a value's first features hold none of its words, and are never dropped in training
VALUE_FEATURES = 32
FORM_FEATURES = 8
PAIRED_VALUES = 8
_INNER_WORDS = VALUE_FEATURES - GENERAL_FEATURES - 11

FORM = np.dtype([("features", "i4", FORM_FEATURES), ("continues", "?"), ("may_touch", "?")])
# A title's choices, as places among its page's forms and in the style's connectors. -1 where `copy` lacks the choice.
STEP = np.dtype([("value", "i2"), ("form", "i2"), ("connector", "i2")])

_REPEATS = re.compile(r"(.)\1+")
_pack_value_end, _pack_form_end = struct.Struct("=i?h").pack, struct.Struct("??").pack


Rows = tuple[bytes, bytes, bytes]  # a page's values, forms and pairs, as they are kept on disk


def value_type(dimensions: int) -> np.dtype:
    vectors = ("vectors", "f2", 3 * dimensions)  # of its first word, its last word, and all its words
    return np.dtype([("features", "i4", VALUE_FEATURES), vectors, ("slot", "i4"), ("governed", "?"), ("forms", "i2")])


class Value(NamedTuple):
    """A value as the network sees it."""

    attribute: Attribute
    texts: list[str]  # of its forms
    row: bytes  # of `value_type`
    form_rows: bytes  # each a `FORM`


class Featurizer:
    def __init__(self, style: Style, vocabulary: Sequence[str], embeddings: Embeddings, wordings: Wordings) -> None:
        self.style = style
        self.vocabulary = list(vocabulary)
        self.value_type = value_type(embeddings.dimensions)
        self._numbers = {feature: number for number, feature in enumerate(vocabulary, 1)}  # 0 is no feature
        self._wordings = wordings
        self._vector = memoized(embeddings.vector)
        self._value = lru_cache(maxsize=1 << 15)(self._encode)

    def values(self, page: Page, attributes: Iterable[Attribute]) -> list[Value]:
        wording = self._wordings.of(page)
        noun_class = wording.agreement(page.attributes, self.style.guesses_gender)
        agreeing = wording.grammar.agreeing
        return [
            self._value(page.lang, item, wording, noun_class if item.role in agreeing else None) for item in attributes
        ]

    def _encode(self, lang: str, attribute: Attribute, wording: Wording, noun_class: str | None) -> Value:
        forms = self.style.forms(lang, attribute, wording, noun_class)
        vectors = list(map(self._vector, attribute.text.split(" ")))
        dense = np.concatenate([vectors[0], vectors[-1], sum(vectors[1:], vectors[0]) / len(vectors)], dtype=np.float16)
        slot = zlib.crc32(attribute.slot.encode(errors="replace")) >> 1
        row = self._look_up(value_features(lang, attribute, wording, noun_class), VALUE_FEATURES) + dense.tobytes()
        form_rows = [
            self._look_up(form_features(lang, attribute, form), FORM_FEATURES)
            + _pack_form_end(form.continues, _may_touch(form))
            for form in forms
        ]
        row += _pack_value_end(slot, is_governed(attribute), len(forms))
        return Value(attribute, [form.text for form in forms], row, b"".join(form_rows))

    def _look_up(self, features: Sequence[str], width: int) -> bytes:
        return array("i", map(self._numbers.get, features[:width], repeat(0))).tobytes().ljust(4 * width, b"\0")

    def rows(self, values: Sequence[Value]) -> Rows:
        attributes, _, rows, form_rows = zip(*values, strict=True)
        return b"".join(rows), b"".join(form_rows), self._look_up(pair_features(attributes), VALUE_FEATURES)

    def batch(self, pages: Iterable[Rows]) -> dict[str, Tensor]:
        """The network's inputs."""
        values, forms, pairs = zip(*pages, strict=True)
        value_rows, has_value = _padded(values, self.value_type)  # [pages, values]
        form_rows, has_form = _padded(forms, FORM)  # [pages, forms]
        owners = np.zeros(has_form.shape, np.int64)
        owners[has_form] = np.repeat(has_value.nonzero()[1], value_rows["forms"][has_value])
        arrays = {
            "features": value_rows["features"],
            "pair_features": np.frombuffer(b"".join(pairs), np.intc).reshape(len(pairs), 1, -1),
            "vectors": value_rows["vectors"],
            "slots": value_rows["slot"],
            "governed": value_rows["governed"],
            "has_value": has_value,
            "form_features": form_rows["features"],
            "continues": form_rows["continues"],
            "may_touch": form_rows["may_touch"],
            "owners": owners,
            "has_form": has_form,
        }
        return {name: torch.from_numpy(rows.copy()) for name, rows in arrays.items()}


def steps_batch(steps: Sequence[bytes]) -> dict[str, Tensor]:
    rows, _ = _padded(steps, STEP)
    return {f"target_{name}s": torch.from_numpy(rows[name].astype(np.int64)) for name in ("value", "form", "connector")}


def _padded(pages: Sequence[bytes], row_type: np.dtype) -> tuple[NDArray[np.void], NDArray[np.bool_]]:
    longest = max(map(len, pages))
    rows = np.frombuffer(b"".join(page.ljust(longest, b"\0") for page in pages), row_type).reshape(len(pages), -1)
    return rows, np.arange(0, longest, row_type.itemsize) < np.array(list(map(len, pages)))[:, None]


def _may_touch(form: Form) -> bool:
    """Whether a hyphen or a slash may join it to a neighbour: never a number, which would become another."""
    return form.text[0].isalpha() and form.text[-1].isalpha()


@memoized
def _shape(word: str) -> str:
    return _shortened("".join(map(_kind, word)))


@memoized
def _kind(char: str) -> str:
    return "A" if char.isupper() else "a" if char.isalpha() else "0" if char.isdecimal() else char


@memoized
def _shortened(kinds: str) -> str:
    return _REPEATS.sub(r"\1\1", kinds)[:7]


def value_features(lang: str, attribute: Attribute, wording: Wording, noun_class: str | None) -> list[str]:
    text = attribute.text
    words, lowered = text.split(" "), text.lower().split(" ")
    first, last, role = lowered[0], lowered[-1], f"{lang} {attribute.role}"
    head = first if wording.grammar.head == "first" else last
    general = [
        f"lang {lang}",
        f"role {attribute.role}",
        f"role {role}",
        f"slot {slot_of(lang, attribute)}",
        f"place {lang} {wording.phrase(attribute, noun_class).place}",
        f"words {role} {min(len(words), 5)}",
        f"letters {lang} {min(len(text) // 6, 6)}",
        f"case {role} {text.islower()} {text.isupper()} {text.istitle()} {any(map(str.isdecimal, text))}",
        f"starts {role} {_shape(words[0])[:2]}",
        f"first shape {_shape(words[0])}",
        f"last shape {_shape(words[-1])}",
        f"first noun {lang} {wording.noun_class(first)}",
        f"last noun {lang} {wording.noun_class(last)}",
        f"adjective {lang} {wording.is_adjective(head)} {wording.is_preposition(first)}",
    ]
    return [
        *general,
        f"value {role} {attribute.text.lower()}",
        f"first {first}",
        f"last {last}",
        f"first {role} {words[0]}",
        f"last {role} {words[-1]}",
        f"first start {first[:3]}",
        f"first end {first[-3:]}",
        f"first end {lang} {first[-2:]}",
        f"last start {last[:4]}",
        f"last end {last[-4:]}",
        f"last end {lang} {last[-2:]}",
        *[f"word {word}" for word in lowered[:_INNER_WORDS]],
    ]


def pair_features(attributes: Sequence[Attribute]) -> list[str]:
    """Values that meet on a page: a brand has its own habits for each category."""
    texts = sorted([attribute.text for attribute in attributes])[:PAIRED_VALUES]
    return [f"pair {one}\t{other}" for one, other in combinations(texts, 2)]


def form_features(lang: str, attribute: Attribute, form: Form) -> list[str]:
    return [f"form {form.text}", f"case {lang} {attribute.role} {_shape(form.text)[:2]}", *form.features]
