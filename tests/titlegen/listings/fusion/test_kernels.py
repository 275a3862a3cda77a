import re
from zlib import crc32

import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nmt.compiling import compiled
from titlegen.listings.fusion.forms import form_key, hash_of
from titlegen.listings.fusion.house_style import masked, shape
from titlegen.listings.fusion.kernels.features import spelled_sense, write_features
from titlegen.listings.fusion.kernels.tables import FEATURES


def utf8(text):
    return np.frombuffer(text.encode(), np.uint8)


@given(text=st.text("abcüéß0129.,-+ ", min_size=1, max_size=12), is_code=st.booleans())
def test_features_are_the_hashes_of_their_names_as_stored_models_know_them(text, is_code):
    key = form_key(text)
    mask = masked(key)
    atoms = re.findall(r"[^\W\d_]+|#+(?:[.,]#+)*", mask) or [mask]
    ending = "".join(atoms[-1:] if atoms[-1].strip("#") else atoms[-2:])
    runs = "".join("9" if atom[0] == "#" else "a" for atom in atoms)
    names = [f"={key}", f"m{mask}", f"s{shape(mask)}", "kind", f"<{key[:2]}", f"[{key[:4]}", f">{key[-1]}{is_code}"]
    names += [f"]{key[-3:]}", f"({atoms[0]}{len(atoms) > 1}", f"){ending}{len(atoms) > 1}", f"r{runs}{is_code}"]
    row = np.zeros(FEATURES, np.int32)
    write_features(utf8(key), np.int32(crc32(b"kind") >> 1), is_code, row)
    assert row.tolist() == [crc32(name.encode()) >> 1 for name in names]
    assert row[0] == hash_of(key)


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [("dsc w350", "w350b", True), ("kgn 33", "kgn33", True), ("kgn33", "kgv33", False), ("a350", "a3500", False)],
)
def test_codes_mean_the_same_by_their_long_number(one, other, is_same):
    assert (spelled_sense(utf8(one), True) == spelled_sense(utf8(other), True)) == is_same


def test_a_kernel_runs_where_no_folder_can_be_written():
    namespace = {}
    exec("def doubled(number): return 2 * number", namespace)  # numba finds no place for one that has no file
    with pytest.raises(RuntimeError, match="no locator"):
        numba.njit(namespace["doubled"], cache=True)
    assert compiled(namespace["doubled"])(4) == 8
