import re
from zlib import crc32

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from data_prep.text.words import read_word
from titlegen.listings.fusion.features import features_of, hash_of, kind_of, word_hashes
from titlegen.listings.fusion.forms import SENSE, form_key, made_form


@given(text=st.text("abcüéß0129.,-+ ", min_size=1, max_size=12), is_code=st.booleans())
def test_features_are_the_hashes_of_their_names_as_stored_models_know_them(text, is_code):
    key = form_key(text)
    mask = re.sub(r"\d", "#", key)
    shape = re.sub(r"[^\W\d_]+", lambda run: "a" * min(len(run[0]), 4), mask)
    atoms = re.findall(r"[^\W\d_]+|#+(?:[.,]#+)*", mask) or [mask]
    ending = "".join(atoms[-1:] if atoms[-1].strip("#") else atoms[-2:])
    runs = "".join("9" if atom[0] == "#" else "a" for atom in atoms)
    names = [f"={key}", f"m{mask}", f"s{shape}", "kind", f"<{key[:2]}", f"[{key[:4]}", f">{key[-1]}{is_code}"]
    names += [f"]{key[-3:]}", f"({atoms[0]}{len(atoms) > 1}", f"){ending}{len(atoms) > 1}", f"r{runs}{is_code}"]
    row = features_of(key, crc32(b"kind") >> 1, is_code)
    assert list(row) == [crc32(name.encode()) >> 1 for name in names]
    assert row[0] == hash_of(key)
    assert not key.isalpha() or word_hashes(key) == row[:2]


@pytest.mark.parametrize(
    ("text", "name"),
    [("navy", "kcolourFalseFalseblue"), ("32GB", "kstorageFalseTrueNone"), ("for", "kCOMPATIBILITYFalseFalseNone")],
)
def test_so_is_a_word_s_kind(text, name):
    assert kind_of(read_word(text)) == crc32(name.encode()) >> 1


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [("dsc w350", "w350b", True), ("kgn 33", "kgn33", True), ("kgn33", "kgv33", False), ("a350", "a3500", False)],
)
def test_codes_mean_the_same_by_their_long_number(one, other, is_same):
    senses = {np.frombuffer(made_form(text).row, np.int32)[SENSE] for text in (one, other)}
    assert (len(senses) == 1) == is_same
