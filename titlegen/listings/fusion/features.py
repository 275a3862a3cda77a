"""The hashed features that the decoder has embeddings for. Stored models know them by these very hashes.

Each is the CRC of a short name, such as `mkgn##` for the mask of `kgn33`.
"""

import re
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from data_prep.memo import memoized
from data_prep.text.words import Word

FEATURES = 11
SPELLED_OUT = [0, 1, 4, 5, 7, 8, 9]  # the features that tell a form's letters, rather than its kind
BY_BRAND = [1, 2, 8, 9, 10]  # those that also count paired with the set's brand

Integers = NDArray[np.int32]

_SHIFT = 13
_MASK = bytes.maketrans(b"0123456789", b"#" * 10)
_LETTER, _LONG_RUN = re.compile(r"[^\W\d_]"), re.compile("a{5,}")
_MASKED_ATOM = re.compile(r"[^\W\d_]+|#+(?:[.,]#+)*")
_KEY, _START, _PREFIX, _SUFFIX = map(crc32, (b"=", b"<", b"[", b"]"))  # a name's CRC goes on from that of its sign


class FeatureIndex:
    """Finds features in a sorted vocabulary. Hashes are evenly spread, so their leading bits say where to look."""

    def __init__(self, vocabulary: Integers) -> None:
        self._vocabulary = np.append(vocabulary, np.int32(2**31 - 1))
        self._firsts = vocabulary.searchsorted(np.arange(1 << 31 - _SHIFT) << _SHIFT).astype(np.int32)

    def find(self, hashes: Integers) -> tuple[Integers, NDArray[np.float32]]:
        """Each one's place and 1 if it has one, and otherwise 0 and 0."""
        places = self._firsts.take(hashes >> _SHIFT)
        early = np.flatnonzero(self._vocabulary.take(places) < hashes)
        while len(early):
            places[early] += 1
            early = early[self._vocabulary.take(places[early]) < hashes[early]]
        is_known = (self._vocabulary.take(places) == hashes) & (places < len(self._vocabulary) - 1)
        return places * is_known, is_known.astype(np.float32)


def hash_of(key: str) -> int:
    """The first feature of a form with this key."""
    return crc32(key.encode(), _KEY) >> 1


@memoized
def word_hashes(key: str) -> tuple[int, int]:
    """For a word of letters: its own feature, and the one that tells it when paired with a brand."""
    return hash_of(key), _hash(f"m{key}")


def kind_of(word: Word) -> int:
    kind = word.role.name if word.role else word.quantity and word.quantity.measures
    return _hash(f"k{kind or ('colour' if word.colour else 'word')}{word.is_code}{word.is_measure}{word.colour}")


def features_of(key: str, kind: int, is_code: bool) -> tuple[int, ...]:
    mask, form, first, last, runs = _of_mask(masked(key))
    whole, start, prefix = crc32(key.encode(), _KEY), crc32(key[:2].encode(), _START), crc32(key[:4].encode(), _PREFIX)
    end, suffix = crc32(f">{key[-1]}{is_code}".encode()), crc32(key[-3:].encode(), _SUFFIX)
    return whole >> 1, mask, form, kind, start >> 1, prefix >> 1, end >> 1, suffix >> 1, first, last, runs[is_code]


def with_brand(features: Integers, brand: Integers | int) -> Integers:
    """Some of the features again, paired with the brand's hash: each brand has its way with model numbers."""
    return np.concatenate([features[..., :FEATURES], features[..., BY_BRAND] ^ (brand >> 1)], -1)


def masked(key: str) -> str:
    """`i5` as `i#`."""
    return key if key.isalpha() else key.encode().translate(_MASK).decode()


@memoized
def shape(mask: str) -> str:
    """`kgn##` as `aaa##`."""
    return _LONG_RUN.sub("aaaa", _LETTER.sub("a", mask))


@memoized
def _of_mask(mask: str) -> tuple[int, int, int, int, tuple[int, int]]:
    """The features that no digit changes."""
    atoms = _MASKED_ATOM.findall(mask) or [mask]
    ending, is_mixed = "".join(atoms[-1:] if atoms[-1].strip("#") else atoms[-2:]), len(atoms) > 1
    first, last = _hash(f"({atoms[0]}{is_mixed}"), _hash(f"){ending}{is_mixed}")
    form, runs = _of_shape(shape(mask))
    return _hash(f"m{mask}"), form, first, last, runs


@memoized
def _of_shape(form: str) -> tuple[int, tuple[int, int]]:
    """Its own feature, and that of its runs of letters and digits: in a form that is no code, and in one that is."""
    runs = "".join(["9" if atom[0] == "#" else "a" for atom in _MASKED_ATOM.findall(form) or [form]])
    return _hash(f"s{form}"), (_hash(f"r{runs}False"), _hash(f"r{runs}True"))


def _hash(name: str) -> int:
    return crc32(name.encode()) >> 1
