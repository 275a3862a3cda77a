"""Atoms and hashes of UTF-8 text. Whatever is beyond ASCII counts as a letter."""

from zlib import crc32

import numpy as np

from nmt.compiling import compiled
from titlegen.listings.fusion.kernels.tables import NONE, Integers, Text

_ONES = 0xFFFFFFFF
_CRC = np.array([crc32(bytes([byte]), _ONES) ^ _ONES for byte in range(256)], np.uint32)
_ZERO, _NINE, _A, _Z, _POINT, _COMMA = b"09az.,"
KEY = crc32(b"=")  # what a key's hash goes on from


@compiled
def crc_of_byte(byte: int, value: int) -> int:
    value ^= _ONES
    return _CRC[(value ^ byte) & 0xFF] ^ (value >> 8) ^ _ONES


@compiled
def crc(text: Text, value: int) -> int:
    """As `zlib.crc32`, which numba cannot call."""
    for byte in text:
        value = crc_of_byte(byte, value)
    return value


@compiled
def fingerprint(text: Text) -> np.uint64:
    """FNV-1a. With a CRC's few bits, two forms of some set among millions would be taken for one."""
    value = np.uint64(0xCBF29CE484222325)
    for byte in text:
        value = (value ^ np.uint64(byte)) * np.uint64(0x100000001B3)
    return value


@compiled
def find(hashes: Integers, key: Text) -> int:
    """The key's place among sorted hashes."""
    wanted = crc(key, KEY) >> 1
    place = int(np.searchsorted(hashes, wanted))
    return place if place < len(hashes) and hashes[place] == wanted else NONE


@compiled
def is_digit(byte: int) -> bool:
    return _ZERO <= byte <= _NINE


@compiled
def is_letter(byte: int) -> bool:
    return _A <= byte <= _Z or byte >= 0x80


@compiled
def starts_character(byte: int) -> bool:
    return byte & 0xC0 != 0x80


@compiled
def count_digits(text: Text) -> int:
    count = 0
    for byte in text:
        count += is_digit(byte)
    return count


@compiled
def next_atom(text: Text, start: int) -> tuple[int, int]:
    """Where the next run of letters or the next number starts and ends. If there is none, it is empty."""
    while start < len(text) and not (is_letter(text[start]) or is_digit(text[start])):
        start += 1
    end = start
    while end < len(text) and is_letter(text[end]):
        end += 1
    if end == start:
        while end < len(text) and (is_digit(text[end]) or _is_decimal_mark(text, end)):
            end += 1
    return start, end


@compiled
def _is_decimal_mark(text: Text, place: int) -> bool:
    return text[place] in (_POINT, _COMMA) and place + 1 < len(text) and is_digit(text[place + 1])
