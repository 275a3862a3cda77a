"""A bad record is flagged and costs no other; a wrong file is refused with its cause."""

import gzip
import io
import zipfile

import openpyxl
import pytest

from data_prep.errors import UserError
from data_prep.files import read_e2e, read_records, read_results, write_rows
from data_prep.formats.source import LONGEST_LINE

GOOD = '{"id": "a", "listings": ["Sony A7"]}\n'


BAD_LINES = {
    "not JSON": '{"id": "b", "listings": ["cut',
    "number is too long": '{"listings": [1e99999999999999999999]}',
    "not an object": "[1, 2]",
    "neither": '{"id": "b"}',
    "both": '{"listings": ["x"], "slots": {"a": "b"}}',
    "must be text": '{"listings": [{"text": "x"}]}',
    "must map": '{"slots": ["x"]}',
    "language code": '{"lang": 7, "listings": ["x"]}',
    "`id`": '{"id": [1], "listings": ["x"]}',
    "not text": '{"listings": ["\\ud800"]}',
    "nested too deeply": '{"listings": ' + "[" * 100_000 + "]" * 100_000 + "}",
    "2,000 characters": '{"listings": ["' + "x" * 2001 + '"]}',
    "50,000 entries": '{"listings": [' + '"x",' * 50_000 + '"x"]}',
    "200 slot values": '{"slots": {' + ",".join(f'"{n}": "x"' for n in range(201)) + "}}",
}


@pytest.mark.parametrize("cause", BAD_LINES)
@pytest.mark.parametrize("first", [True, False])
def test_a_bad_line_is_one_malformed_record(read, cause, first):
    line = BAD_LINES[cause] + "\n"
    bad, good = read(line + GOOD) if first else read(GOOD + line)[::-1]
    assert bad.kind is None and cause in bad.problem
    assert good.listings == ("Sony A7",)


@pytest.mark.parametrize(
    ("row", "id", "cause"),
    [
        (b'b,"Big TV', "b", "quotation mark"),
        (b'b,"Samsung 55" TV, black"', "b", "quotation mark"),
        (b"b,Big, black TV", "b", "more cells"),
        (b",Big TV", "row 3", "no id"),
    ],
)
def test_a_bad_row_swallows_no_other(read, row, id, cause):
    first, bad, *rest = read(b"id,listing\na,Sony A7\n" + row + b'\nc,LG 40" TV\nd,"Nikon, black"\n')
    assert (bad.id, bad.kind) == (id, None) and cause in bad.problem
    assert [record.listings[0] for record in (first, *rest)] == ["Sony A7", 'LG 40" TV', "Nikon, black"]


@pytest.mark.parametrize("listings", [['"Big TV', "Sony A7", 'LG 55"'], ['"Big" TV', "Sony A7"], ['"Big TV', "Sony"]])
def test_quotes_in_plain_tsv_are_text(read, listings):
    records = read("id\tlisting\n" + "".join(f"{id}\t{listing}\n" for id, listing in enumerate(listings)))
    assert [record.listings[0] for record in records] == listings


def test_a_line_that_is_cut_short_keeps_its_id(read):
    assert [record.id for record in read(GOOD + BAD_LINES["not JSON"])] == ["a", "b"]


def test_a_byte_that_the_encoding_lacks_flags_its_record(read):
    bad, good = read(b"id,listing\na,Geh\xe4use\nb,Sony\n", encoding="utf-8")
    assert "--encoding" in bad.problem and good.listings == ("Sony",)


def test_an_accent_far_into_the_file_is_decoded(read):
    content = "id;listing\n" + "a;Sony Alpha 7 camera with a very long name\n" * 10_000 + "b;Gehäuse\n"
    assert read(content.encode("cp1252"))[1].listings == ("Gehäuse",)


def test_a_json_array_longer_than_the_buffer_is_read_whole(read):
    records = read("[" + ",".join(f'{{"id": {n}, "slots": {{"size": 1.50}}}}' for n in range(3000)) + "]")
    assert [record.id for record in records] == list(range(3000))
    assert {record.slots["size"] for record in records} == {("1.50",)}


def test_an_id_that_a_record_lacks_clashes_with_none(read):
    assert [record.id for record in read('{"listings": ["x"]}\n{"id": 1, "listings": ["y"]}\n')] == [1, 1]


ENTITY = '<?xml version="1.0"?><!DOCTYPE rss [<!ENTITY a "text">]><rss><item><id>1</id><title>&a;</title></item></rss>'
WRONG_FILES = {
    "empty": ("", "holds no records"),
    "header only": ("id,listing\n", "holds no records"),
    "picture": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not text"),
    "prose": ("Dear team,\nhere is the file\n", "cannot tell"),
    "old excel": (b"\xd0\xcf\x11\xe0" + bytes(100), "save it as xlsx"),
    "cut gzip": (gzip.compress(GOOD.encode() * 50)[:-20], "cut short"),
    "cut workbook": (b"PK\x03\x04" + bytes(50), "cut short"),
    "cut parquet": (b"PAR1" + bytes(50), "not a readable Parquet"),
    "cut array": ("[\n" + GOOD + ',{"id": "b", "lis', "line 3: not JSON"),
    "commented array": ('// export\n[\n {\n  "id": 1\n }\n]', "line 1 is not JSON"),
    "unclosed array": ("[\n" + GOOD, "not JSON"),
    "deep array": ('[{"a":' + "[" * 100_000, "nested too deeply"),
    "long line": (GOOD + "x" * LONGEST_LINE, "line 2: over 16,000,000 characters"),
    "same id": (GOOD * 2, "records 1 and 2 have the duplicate id 'a'"),
    "same id in pages": ("id,brand,color\n1,A,red\n1,B,red\n", "--column listing="),
    "unknown columns": (
        "Product ID,Product Title, Cluster ID\n1,Sony,2\n",
        '"Product Title", "Cluster ID".*--column id=',
    ),
    "no id for listings": ("product,listing\n1,Sony\n", "what product a listing belongs to"),
    "only titles": ("id,title,confidence,flags\n1,Sony,0.5,\n", "--column listing="),
    "listings or slots": (
        "id,Product Title,brand\n1,Sony A7,Sony\n",
        '--column id="id" --column listing="Product Title"',
    ),
    "entities": (ENTITY, "entities, which are not expanded"),
    "deep xml": ("<rss>" + "<a>" * 5000 + "</a>" * 5000 + "</rss>", "not valid XML"),
    "cut xml": ("<rss><channel><item><id>1</id>", "not valid XML"),
    "other xml": ("<?xml version='1.0'?><orders><order>1</order></orders>", "no Merchant feed"),
}


@pytest.mark.parametrize("name", WRONG_FILES)
def test_a_wrong_file_is_refused_with_its_name_and_cause(read, name):
    content, cause = WRONG_FILES[name]
    with pytest.raises(UserError, match=f"input.*{cause}"):
        read(content)


def test_an_unknown_column_lists_the_known(read):
    with pytest.raises(UserError, match=r'no column "offer".*"id", "text"'):
        read("id,text\n1,x\n", columns={"listing": "offer"})


def test_parallel_files_must_match(read, tmp_path):
    (tmp_path / "a.tgt").write_text("Acme\n")
    with pytest.raises(UserError, match="only one has a line 2"):
        read("_brand Acme\n_brand Bosch\n", "a.src")


def test_a_workbooks_numbers_read_as_shown_and_two_tables_need_a_choice(read):
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    for sheet in (book.active, book.create_sheet("Shoes")):
        sheet.append(["id", "brand", "size", "model", "color"])
        sheet.append([7, sheet.title, 1.5, 574, "#N/A"])
        sheet["A2"].number_format, sheet["C2"].number_format = "000", "0.00"
    book.save(buffer)
    with pytest.raises(UserError, match="Sheet, Shoes; choose one with --part"):
        read(buffer.getvalue())
    (record,) = read(buffer.getvalue(), part="Shoes")
    assert (record.id, record.slots) == ("007", {"brand": ("Shoes",), "size": ("1.50",), "model": ("574",)})


def test_the_e2e_zip_has_one_record_for_each_meaning(tmp_path):
    meaning = "name[Aromi], customer rating[low]"
    content = f'mr,ref\n"{meaning}",One.\nname[Zizzi],Two.\n"{meaning}","Three, too."\n'
    with zipfile.ZipFile(tmp_path / "e2e.zip", "w") as archive:
        for name in ("trainset", "devset", "testset", "testset_w_refs"):
            archive.writestr(f"e2e-dataset/{name}.csv", content)
    first, second = read_e2e(tmp_path / "e2e.zip")["test"]
    assert first.slots == {"name": ("Aromi",), "customer rating": ("low",)}
    assert (first.references, second.references) == (("One.", "Three, too."), ("Two.",))
    (tmp_path / "out.tsv").write_text(f'MR\toutput\n"{meaning}"\tAromi.\n')
    assert [(row["id"], row["title"]) for row in read_results(tmp_path / "out.tsv")] == [(first.id, "Aromi.")]
    with pytest.raises(UserError, match=r"trainset, devset.*--part"):
        list(read_records(tmp_path / "e2e.zip"))


def test_a_workbook_expands_no_entity(read, tmp_path):
    write_rows([{"id": "a", "listing": "Sony"}], tmp_path / "plain.xlsx")
    buffer = io.BytesIO()
    with zipfile.ZipFile(tmp_path / "plain.xlsx") as plain, zipfile.ZipFile(buffer, "w") as changed:
        for name in plain.namelist():
            content = plain.read(name)
            if b"Sony" in content:
                content = b'<!DOCTYPE a [<!ENTITY a "text">]>' + content.split(b"?>")[-1].replace(b"Sony", b"&a;")
            changed.writestr(name, content)
    with pytest.raises(UserError, match="not a readable Excel workbook"):
        read(buffer.getvalue())
