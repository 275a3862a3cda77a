"""A form's hashed features. Each is the CRC of a short name, such as `mkgn##` for the mask of `kgn33`."""

from zlib import crc32

import numpy as np

from nmt.compiling import compiled
from titlegen.listings.fusion.kernels.tables import Integers, Text
from titlegen.listings.fusion.kernels.text import (
    KEY,
    count_digits,
    crc,
    crc_of_byte,
    is_digit,
    is_letter,
    next_atom,
    starts_character,
)

SPELLED_OUT = [0, 1, 4, 5, 7, 8, 9]  # the features that tell its letters, rather than its kind
BY_BRAND = [1, 2, 8, 9, 10]  # those that also count paired with the set's brand
LONGEST_RUN = 4  # of letters in a shape
LONG_NUMBER = 3  # digits that tell one model from another

_MASK, _SHAPE, _FIRST_2, _FIRST_4, _LAST_1, _LAST_3, _FIRST_ATOM, _ENDING, _RUNS = (
    crc32(bytes([name])) for name in b"ms<[>]()r"
)
_TRUE, _FALSE = np.frombuffer(b"True", np.uint8), np.frombuffer(b"False", np.uint8)
_HASH, _A, _NINE, _SPACE = b"#a9 "


@compiled
def write_features(key: Text, kind: int, is_code: bool, row: Integers) -> None:
    start, end = next_atom(key, 0)
    first = last = before_last = key[start:end] if start < end else key
    is_mixed, runs = False, crc_of_byte(_NINE if is_digit(first[0]) else _A, _RUNS)
    start, end = next_atom(key, end)
    while start < end:
        is_mixed, before_last, last = True, last, key[start:end]
        runs = crc_of_byte(_NINE if is_digit(last[0]) else _A, runs)
        start, end = next_atom(key, end)
    ending = _masked(before_last, _ENDING) if is_mixed and count_digits(last) == len(last) else _ENDING
    row[0] = crc(key, KEY) >> 1
    row[1] = _masked(key, _MASK) >> 1
    row[2] = _shape(key) >> 1
    row[3] = kind
    row[4] = crc(key[: _size(key, 2)], _FIRST_2) >> 1
    row[5] = crc(key[: _size(key, 4)], _FIRST_4) >> 1
    row[6] = _with(is_code, crc(_last(key, 1), _LAST_1)) >> 1
    row[7] = crc(_last(key, 3), _LAST_3) >> 1
    row[8] = _with(is_mixed, _masked(first, _FIRST_ATOM)) >> 1
    row[9] = _with(is_mixed, _masked(last, ending)) >> 1
    row[10] = _with(is_code, runs) >> 1


@compiled
def spelled_sense(key: Text, is_code: bool) -> int:
    """What a form means by its spelling: a code's first long number, or else the key without its spaces."""
    start = 0
    for end in range(len(key) + 1 if is_code else 0):
        if end == len(key) or not is_digit(key[end]):
            if end - start >= LONG_NUMBER:
                return crc(key[start:end], 0) >> 1
            start = end + 1
    value = 0
    for byte in key:
        if byte != _SPACE:
            value = crc_of_byte(byte, value)
    return value >> 1


@compiled
def _masked(text: Text, value: int) -> int:
    """`i5` as `i#`."""
    for byte in text:
        value = crc_of_byte(_HASH if is_digit(byte) else byte, value)
    return value


@compiled
def _shape(key: Text) -> int:
    """`kgn33` as `aaa##`."""
    value, run = _SHAPE, 0
    for byte in key:
        if not is_letter(byte):
            value, run = crc_of_byte(_HASH if is_digit(byte) else byte, value), 0
        elif starts_character(byte) and run < LONGEST_RUN:
            value, run = crc_of_byte(_A, value), run + 1
    return value


@compiled
def _with(fact: bool, value: int) -> int:
    return crc(_TRUE, value) if fact else crc(_FALSE, value)


@compiled
def _size(text: Text, characters: int) -> int:
    """The bytes that its first characters take."""
    for place, byte in enumerate(text):
        characters -= starts_character(byte)
        if characters < 0:
            return place
    return len(text)


@compiled
def _last(text: Text, characters: int) -> Text:
    start = len(text)
    while start and characters:
        start -= 1
        characters -= starts_character(text[start])
    return text[start:]
