import sqlite3
from contextlib import closing

import pytest

from titlegen import UserError
from titlegen.generation.journal import open_journal


def test_only_this_output_s_leftovers_are_removed(tmp_path):
    others = {".titles.csv.bak.12.partial", ".titles.csv.notes.partial"}
    for name in (*others, ".titles.csv.12.partial"):
        (tmp_path / name).touch()
    with open_journal(tmp_path / "titles.csv", ""):
        pass
    assert {path.name for path in tmp_path.iterdir()} == others


def test_another_database_of_its_name_is_left_alone(tmp_path):
    path = tmp_path / ".titles.csv.resume"
    with closing(sqlite3.connect(path)) as theirs:
        theirs.execute("CREATE TABLE orders (id)")
    before = path.read_bytes()
    with pytest.raises(UserError, match="not titlegen's"), open_journal(tmp_path / "titles.csv", ""):
        pass
    assert path.read_bytes() == before
