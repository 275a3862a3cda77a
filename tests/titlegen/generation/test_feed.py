"""A feed holds only sound titles, under the shop's own ids."""

import pytest

from data_prep.files import read_results, write_rows

MERCHANT = "id\ttitle\tlink\tproduct_type\tbrand\n"


def in_feed(generate, table, options=""):
    status, _, messages = generate(table, f"--feed feed.tsv {options}")
    assert status == 0
    return {row["id"]: row["title"] for row in read_results("feed.tsv")}, messages


def test_doubtful_titles_are_left_out_and_counted(generate):
    rows = [
        ("a1", "Fjord Kettle", "Appliances"),
        ("a2", "Skagen Toaster", "Appliances"),
        ("b", "Raincoat", "Uncategorized"),
        ("c", "Tray", "Trays"),
        ("c", "Bowl", "Bowls"),
        ("d", "Mug", "Mugs"),
    ]
    table = MERCHANT + "".join(f"{id}\t{title}\thttps://shop.example\t{kind}\tKalo\n" for id, title, kind in rows)
    feed, messages = in_feed(generate, table, "--column title=title")
    assert feed == {"d": "Kalo Mugs"}
    assert "left out of feed.tsv: 5 (2 duplicate, 2 repeated-id, 1 no-category)" in messages


@pytest.mark.parametrize(
    ("table", "flag"),
    [
        ("id,category,X1\n1,Cars,4\n", "bare-number"),
        ("id,listing\n1,Kalo Phone 64 GB\n1,Kalo Phone 128 GB\n", "conflict"),
    ],
)
def test_a_flagged_title_gets_in_once_it_is_approved(generate, table, flag):
    slots = "--slots category,X1" * ("X1" in table)
    feed, messages = in_feed(generate, table, f"{slots} --review review.csv")
    assert feed == {} and "left out of feed.tsv: 1" in messages
    (row,) = read_results("review.csv")
    assert flag in row["flags"]
    write_rows([row | {"approved": "x"}], "review.csv")
    assert in_feed(generate, table, f"{slots} --keep review.csv")[0] == {"1": row["title"]}


def test_a_reviewed_title_stays_out_once_its_input_has_changed(generate):
    generate("id,category,brand\n1,Mugs,Kalo\n", "--review review.csv")
    write_rows([row | {"approved": "x"} for row in read_results("review.csv")], "review.csv")
    feed, messages = in_feed(generate, "id,category,brand\n1,Jugs,Kalo\n", "--keep review.csv")
    assert feed == {} and "(1 input-changed)" in messages


@pytest.mark.parametrize(
    "table",
    [
        "category,brand\nMugs,Kalo\n",
        "id,category,brand\n,Mugs,Kalo\n",
        '{"slots": {"category": "Mugs"}}\n',
        "_cat Mugs _brand Kalo\n",
        "Handle,Vendor,Type\nmug,Kalo,Mugs\n",
        "Item number,C:Brand,C:Type\n1234,Kalo,Mugs\n",
    ],
    ids=["no column", "empty cell", "json", "parallel text", "shopify", "ebay"],
)
def test_no_id_is_invented(generate, table):
    feed, messages = in_feed(generate, table)
    assert feed == {} and "1 with no id that a feed would know" in messages


def test_the_user_may_name_the_feeds_ids(generate):
    feed, _ = in_feed(generate, "Handle,Vendor,Type,Offer\nmug,Kalo,Mugs,M1\n", "--column id=Offer")
    assert feed == {"M1": "Kalo Mugs"}
