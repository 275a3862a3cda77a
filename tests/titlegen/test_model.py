import os
import pickle
from itertools import count, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

import titlegen
from data_prep.files import read_records
from data_prep.settings import Settings
from titlegen.generation import batch
from titlegen.model import Model
from titlegen.system import System, Title

MODEL = titlegen.load()
TEXT = st.text(max_size=20) | st.sampled_from(["Sony A7 NEU", "ohne", "rot", "N/A", '55"'])
ANY = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=5,
)
ROW = st.fixed_dictionaries(
    {},
    optional={
        "id": ANY,
        "lang": st.sampled_from(["en", "de-DE", "fr", "xx"]) | ANY,
        "listings": st.lists(TEXT, max_size=3) | ANY,
        "slots": st.dictionaries(st.sampled_from(["brand", "category", "color"]) | TEXT, TEXT, max_size=3) | ANY,
    },
)


class Echo(System):
    """A record's first text, with the process that wrote it as a flag."""

    kinds = ("listings", "slots")
    languages = frozenset({"en"})

    def __init__(self):
        super().__init__(Settings())
        self.seen = []

    def generate(self, records, request):
        self.seen += records
        return [Title(record.texts[0], flags=[str(os.getpid())]) for record in records]


@pytest.fixture
def echo(monkeypatch):
    monkeypatch.setattr(batch, "MOST_RECORDS", 4)
    system = Echo()
    return Model("echo", dict.fromkeys(system.kinds, system))


@given(st.lists(ROW | ANY, max_size=4))
def test_any_input_gets_one_result_with_a_title_or_a_flag(rows):
    results = list(MODEL.generate(rows, channel="amazon", max_chars=30))
    assert len(results) == len(rows)
    assert all((result["title"] or result["flags"]) and len(result["title"]) <= 30 for result in results)


def test_identical_inputs_are_done_once_and_no_reference_is_seen(echo):
    first, second = echo.generate({"id": id, "listings": ["A"], "title": "secret"} for id in "ab")
    assert (first["id"], second["id"], second["title"]) == ("a", "b", "A")
    assert [record.references for record in echo.systems["listings"].seen] == [()]


def test_an_endless_input_streams(echo):
    results = echo.generate({"slots": {"brand": str(number)}} for number in count())
    assert [result["title"] for result in islice(results, 6)] == list("012345")


def test_a_language_that_the_system_lacks(echo):
    assert next(echo.generate([{"lang": "it", "listings": ["A"]}]))["flags"] == ["unsupported-language"]
    with pytest.raises(titlegen.UserError, match="knows only en"):
        next(echo.generate([{"listings": ["A"]}], lang="it"))


def test_only_different_pages_with_one_title_are_duplicates(echo):
    pages = [
        {"a": "X", "b": "1"},
        {"a": "x", "b": "2"},
        {"a": "Y", "b": "1"},
        {"a": "Y", "b": "1"},
        {"a": "Y", "b": "3"},
    ]
    results = echo.generate([*({"slots": slots} for slots in pages), {"listings": ["X"]}])
    assert ["duplicate" in result["flags"] for result in results] == [True, True, False, False, True, False]


@pytest.mark.parametrize(("size", "uses_workers"), [(8, False), (40, True)])
def test_workers_keep_the_order_and_start_only_for_a_large_input(echo, size, uses_workers):
    results = list(echo.generate(({"listings": [str(number)]} for number in range(size)), workers=2))
    assert [result["title"] for result in results] == list(map(str, range(size)))
    assert any(result["flags"] != [str(os.getpid())] for result in results) == uses_workers


def test_a_trained_model_works_in_datasets_map_and_its_fingerprint_follows_it(sample, shared, tmp_path):
    from datasets import Dataset
    from datasets.fingerprint import Hasher

    records = list(read_records(sample / "listings/en.train.jsonl"))[:30]
    settings = {"estimator": {"training": {"max_steps": 2}}}
    model = titlegen.train(records, tmp_path / "model", system="gsd", shared=shared, settings=settings)
    dataset = Dataset.from_list([{"listings": list(record.listings)} for record in records[:4]])
    mapped = dataset.map(lambda row: {"title": next(model.generate([row]))["title"]}, num_proc=2)
    assert list(mapped["title"]) == [result["title"] for result in model.generate(dataset)]

    pickled = pickle.dumps(model)
    assert Hasher.hash(titlegen.load(tmp_path / "model")) == Hasher.hash(model)
    other = titlegen.train(
        records[:20], tmp_path / "model", system="gsd", shared=shared, settings=settings, overwrite=True
    )
    assert Hasher.hash(other) != Hasher.hash(model)
    with pytest.raises(titlegen.UserError, match="has changed"):
        pickle.loads(pickled)
