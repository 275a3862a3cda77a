"""Only what is known to describe the product, or what the user names, reaches a title."""

import json
import shlex
from itertools import product

import pytest

import titlegen


@pytest.mark.parametrize(
    "column",
    ["Supplier", "Fournisseur", "Vendor", "Material Supplier", "Batch Size", "Reserved for", "Name (buyer)", "mpn"],
)
@pytest.mark.parametrize("as_json", [False, True])
def test_a_column_that_may_be_private_stays_out(titles, column, as_json):
    row = {"id": "1", "category": "Shirts", "brand": "Boss", "color": "blue", column: "Northwind Ltd"}
    content = json.dumps(row) if as_json else f"{','.join(row)}\n{','.join(row.values())}\n"
    assert titles(content) == ["Boss Blue Shirts"]


def test_a_unit_in_brackets_leaves_a_name_known(titles):
    assert titles("id,Category,Shoe Size (EU)\n1,Boots,42\n") == ["Boots, Size 42"]


def test_the_flag_that_is_printed_adds_a_column(titles, caplog):
    content = 'id,category,brand,Orchard,Margin\n1,Juice,Kalo,Kent,"62%"\n'
    assert titles(content) == ["Kalo Juice"]
    left_out, _, flag = caplog.text.partition("--slots ")
    assert '"Orchard", "Margin"' in left_out
    assert titles(content, slots=shlex.split(flag)[0].replace("COLUMN", "Orchard").split(",")) == ["Kalo Juice, Kent"]


def test_a_named_column_is_shown_even_if_it_looks_like_bookkeeping(titles):
    content = "id,category,quantity\n1,Honey,500 g\n"
    assert titles(content) == ["Honey"]
    assert titles(content, slots=["category", "quantity"]) == ["Honey, 500 g"]


def test_a_records_slots_count_as_named_except_for_bookkeeping(titles):
    slots = {"category": "Juice", "Orchard": "Kent", "sku": "J1", "qty": "12", "price": "3", "description": "Sweet"}
    assert titles(json.dumps({"slots": slots})) == ["Juice, Kent"]


def test_a_column_that_the_users_grammar_knows_is_shown(titles):
    grammar = {"roles": {"color": {"names": {"en": ["tint"]}}}, "languages": {"en": {"labels": {"orchard": "from"}}}}
    model = titlegen.load("rules", {"grammar": grammar})
    assert titles("id,category,Tint,Orchard,Buyer\n1,Juice,red,Kent,Northwind\n", model=model) == [
        "Red Juice, from Kent"
    ]


def test_a_fault_in_a_column_that_is_left_out_costs_no_title(titles):
    assert titles(f"id,category,Story\n1,Juice,{'x' * 3000}\n") == ["Juice"]


def test_pages_that_differ_only_in_a_column_that_is_left_out_are_flagged(read):
    results = titlegen.load().generate(read("id,category,Orchard\n1,Juice,Kent\n2,Juice,Devon\n", lang="en"))
    assert [(result["title"], result["flags"]) for result in results] == [("Juice", ["duplicate"])] * 2


def test_a_model_shows_the_columns_that_its_titles_showed(read, titles, shared, tmp_path):
    header = "id,category,brand,Orchard,Supplier,title\n"
    rows = product(("Juice", "Cider", "Jam"), ("Kalo", "Verdi", "Orso"), ("Kent", "Devon", "Wye"))
    content = "".join(
        f"{number},{kind},{brand},{orchard},{brand},{brand} {orchard} {kind}\n"
        for number, (kind, brand, orchard) in enumerate(rows)
    )
    settings = {"training": {"max_steps": 4}, "network": {"members": 1}}
    titlegen.train(read(header + content, lang="en"), tmp_path / "model", shared=shared, settings=settings)
    (title,) = titles(header + "1,Jam,Kalo,Fife,Northwind,\n", model=titlegen.load(tmp_path / "model"))
    assert "Fife" in title and "Northwind" not in title
