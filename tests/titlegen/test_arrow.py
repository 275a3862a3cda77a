import pyarrow as pa
import pytest

import titlegen
from data_prep.sample.catalogue import listing_sets
from titlegen import arrow
from titlegen.arrow import SCHEMA, title_batches
from titlegen.generation.batch import Result

SETS = [{name: one[name] for name in ("id", "lang", "listings")} for one in listing_sets("en", 6)]


def test_the_schema_has_every_field_of_a_result():
    assert set(SCHEMA.names) == set(Result.__annotations__) - {"lang"}


def test_each_batch_gets_its_results_in_the_type_that_came():
    table = pa.Table.from_pylist(SETS)
    wanted = [dict.fromkeys(SCHEMA.names) | result for result in titlegen.load().generate(SETS, n_best=2)]
    (whole,) = title_batches(table, n_best=2)
    parts = list(title_batches(iter([*table.to_batches(4), table.to_batches()[0].slice(0, 0)]), n_best=2))
    assert isinstance(whole, pa.Table) and whole.to_pylist() == wanted
    assert [(type(part), part.schema, len(part)) for part in parts] == [(pa.RecordBatch, SCHEMA, n) for n in (4, 2, 0)]
    assert [row["title"] for part in parts for row in part.to_pylist()] == [row["title"] for row in wanted]


@pytest.mark.parametrize(
    "slots",
    [
        pa.array([{"brand": "Kalo", "category": "Hemden"}, None]),
        pa.array([{"brand": "Kalo", "category": "Hemden"}, None], pa.map_(pa.string(), pa.string())),
        pa.array(['{"brand": "Kalo", "category": "Hemden"}', None]),
    ],
)
def test_slots_in_any_form_and_a_bad_record_beside_them(slots):
    (results,) = title_batches(pa.table({"ID": [7, None], "slots": slots}), lang="de")
    assert [(row["id"], row["title"], row["flags"]) for row in results.to_pylist()] == [
        ("7", "Kalo Hemden", []),
        (None, "", ["malformed"]),
    ]


def test_a_process_loads_a_model_once(monkeypatch):
    loaded = []
    monkeypatch.setattr(arrow, "load", lambda *arguments: loaded.append(arguments) or titlegen.load())
    for _ in range(3):
        list(title_batches(pa.Table.from_pylist(SETS), "only here", {"a": {"b": 1}}))
    assert loaded == [("only here", {"a": {"b": 1}})]


def test_a_batch_with_no_ids_is_refused():
    with pytest.raises(titlegen.UserError, match="needs the columns `id`"):
        list(title_batches(pa.table({"listings": [["Kettle"]]})))
