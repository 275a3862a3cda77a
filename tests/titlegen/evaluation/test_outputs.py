import json

import pytest

from data_prep.errors import UserError
from data_prep.files import write_rows
from data_prep.records import parse_records
from titlegen.evaluation.outputs import read_titles
from titlegen.system import Title

RECORDS = list(parse_records({"id": given, "listings": ["tv"]} for given in (1, "b", "c")))


def read(tmp_path, name, content, records=RECORDS):
    text = content if isinstance(content, str) else "".join(json.dumps(row) + "\n" for row in content)
    (tmp_path / name).write_bytes(text.encode())
    return read_titles(tmp_path / name, records)


def titled(*ids):
    return [{"id": given, "title": f"title {given}"} for given in ids]


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("out.jsonl", titled("c", "1", "b"), ["title 1", "title b", "title c"]),
        ("out", titled("c", 1, "b"), ["title 1", "title b", "title c"]),
        ("out.jsonl", [{"title": "A"}, {"title": None}, {"title": "C"}], ["A", "", "C"]),
        ("out.txt", '\ufeff55" TV,  black\r\n\r\nA\u2028B\tC\r\n', ['55" TV, black', "", "A B C"]),
        ("pred.de", "{neu} Gru\u0308n\nB\n\n", ["{neu} Grün", "B", ""]),
        ("excel.txt", "Title\tID\nB\tb\nC\tc\nA\t1\n", ["A", "B", "C"]),
        ("out.csv", "id,title\nb,007\nc,C\n1,A\n", ["A", "007", "C"]),
    ],
)
def test_titles_come_in_the_records_order(tmp_path, name, content, expected):
    assert [title.text for title in read(tmp_path, name, content)] == expected


@pytest.mark.parametrize("name", ["out.jsonl", "out.jsonl.gz", "out.csv", "out.xlsx", "out.parquet"])
def test_our_results_keep_confidence_flags_and_suggestions(tmp_path, name):
    extras = {"confidence": 0.5, "flags": ["conflict"], "suggestions": ["A TV"]}
    write_rows([row | extras for row in titled(1, "b", "c")], tmp_path / name)
    assert read_titles(tmp_path / name, RECORDS)[0] == Title("title 1", 0.5, ["conflict"], suggestions=["A TV"])


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("out.jsonl", titled(1, "c"), "out.jsonl: the id 'b' is missing"),
        ("out.jsonl", titled(1, "b", "c", "d", "e"), r"2 ids \('d', 'e'\) are not among the test records"),
        ("out.jsonl", titled(1, "b", "b", "c"), "the id 'b' is there more than once"),
        ("out.jsonl", titled(1, None, "c"), "title 2: has no id"),
        ("out.jsonl", [{"id": 1, "text": "A"}], "has no `title`"),
        ("out.jsonl", [{"id": 1, "title": ["A"]}], "must be text"),
        ("out.jsonl", [{"id": 1, "title": "A", "confidence": 91}], "from 0 to 1"),
        ("out.jsonl", '{"id": 1, "title": "A"}\n{"id": \n', "line 2"),
        ("out.txt", "A\nB\n", "has 2 titles for 3 records"),
        ("out.txt", "", "has 0 titles for 3 records|empty"),
    ],
)
def test_a_file_that_does_not_fit_is_refused(tmp_path, name, content, message):
    with pytest.raises(UserError, match=message):
        read(tmp_path, name, content)


def test_records_that_share_an_id_are_refused(tmp_path):
    with pytest.raises(UserError, match="the test records: the id 'b'"):
        read(tmp_path, "out.jsonl", titled(1, "b", "c"), [*RECORDS, RECORDS[1]])
