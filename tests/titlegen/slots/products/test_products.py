"""A product keeps its name, and gains only what that lacks."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import titlegen
from data_prep.files import read_records
from data_prep.text.grounding import ground

MODEL = titlegen.load()


def result(lang="en", max_chars=None, **slots):
    return next(MODEL.generate([{"lang": lang, "slots": slots}], max_chars=max_chars))


@pytest.fixture
def table(tmp_path):
    def results(content, lang="en", **options):
        (tmp_path / "in.csv").write_text(content, encoding="utf-8")
        records = list(read_records(tmp_path / "in.csv", lang))
        found = list(MODEL.generate(records, **options))
        assert not [
            word
            for record, one in zip(records, found, strict=True)
            for word in ground(record).unsupported(one["title"])
        ]
        return [(one["title"], *one["flags"]) if one["flags"] else one["title"] for one in found]

    return results


@pytest.mark.parametrize(
    ("lang", "slots"),
    [
        ("en", {"name": "Kalo Oat Bar 40g", "brand": "Kalo", "size": "40 g"}),
        ("de", {"name": "Kalo Öl 0,25l", "brand": "Kalo", "size": "250 ml"}),
        ("en", {"name": "Oat Bar by Kalo", "brand": "Kalo"}),
        ("en", {"name": "Kalo Oat Bar", "brand": "KALO"}),
        ("en", {"name": "Bosch GSR 12V", "manufacturer": "Bosch Professional"}),
        ("fr", {"name": "Champagne Moet", "fabricant": "Moët & Chandon"}),
        ("de", {"name": "Mueller Milchreis", "hersteller": "Müller"}),
        ("fr", {"name": "Loreal Elseve", "fabricant": "L'Oréal Paris"}),
        ("fr", {"name": "Yves Saint Laurent Libre", "fabricant": "YSL"}),
        ("fr", {"name": "Jupe T38", "taille": "38"}),
        ("en", {"name": "Whey 2lb", "size": "907g"}),
        ("de", {"name": "Silberring", "Farbe": "Silber", "Hersteller": "Eigenmarke"}),
        ("de", {"name": "Hundemantel", "Farbe": "Sonstige"}),
        ("de", {"name": "Radio defekt", "condition": "for parts"}),
        ("de", {"name": "Rotes Kleid Gr. 38", "color": "Rot", "size": "38"}),
        ("de", {"name": "Ledertasche", "material": "Leder"}),
        ("en", {"name": "Navy Tee", "color": "Blue"}),
        ("fr", {"name": "Sac Rita marine", "couleur": "Bleu marine"}),
        ("en", {"name": "Tee Large", "size": "L"}),
        ("en", {"name": "Socks (6 Pack)", "multipack": "6"}),
        ("en", {"name": "Cola 6 x 330ml", "multipack": "6", "size": "330 ml"}),
        ("fr", {"name": "Vélo d'occasion", "condition": "used"}),
        ("en", {"name": "Cap", "size": "One Size", "condition": "New with tags", "brand": "Unbranded"}),
        ("en", {"name": "Tee", "size": "S, M, L", "color": "Red, Blue, Green"}),
        ("en", {"name": "Tee", "color": "#ff0000", "vendor": "My Store"}),
        ("en", {"name": "Nike Pegasus Shoe", "vendor": "Runners Corner"}),
        ("de", {"name": "Regenjacke", "category": "Apparel > Coats", "material": "recycled cotton"}),
    ],
)
def test_nothing_is_said_twice_and_nothing_doubtful_is_added(lang, slots):
    written = result(lang, **slots)
    assert (written["title"], written["added"], written["confidence"]) == (slots["name"], [], 1)


@pytest.mark.parametrize(
    ("lang", "slots", "title"),
    [
        ("en", {"name": "Popcorn - Kalo", "brand": "Kalo", "size": "90 g"}, "Kalo Popcorn 90 g"),
        ("en", {"name": "Bosch GSR 12V", "brand": "Bosch Professional"}, "Bosch Professional GSR 12V"),
        ("en", {"name": "Ole's Bakery Rye", "brand": "Ole’s Bakery"}, "Ole’s Bakery Rye"),
        ("en", {"name": "Red Wing Boots", "color": "Red"}, "Red Wing Boots - Red"),
        ("en", {"name": "Phone 12", "capacity": "128-gb", "color": "navy-blue"}, "Phone 12 - Navy Blue, 128 GB"),
        ("en", {"name": "Protein 2", "size": "5 kg"}, "Protein 2, 5 kg"),
        ("en", {"name": "Apple Juice", "vendor": "Kalo"}, "Kalo Apple Juice"),
        ("en", {"name": "Dyson V11 Filter", "vendor": "Kalo"}, "Kalo Dyson V11 Filter"),
        ("en", {"name": "Juno", "category": "Dresses", "color": "Green"}, "Juno Dress - Green"),
        ("de", {"name": "Schuh", "size": "42_5"}, "Schuh - Größe 42.5"),
        ("de", {"name": "Jacke", "color": "grun"}, "Jacke - Grün"),
        ("fr", {"name": "Veste", "color": "black", "multipack": "2"}, "Veste - Noir, Lot de 2"),
        ("en", {"name": "Slim Case", "compatible model": "Phone 12"}, "Slim Case for Phone 12"),
        ("en", {"name": "Sugar Free Gum", "flavor": "Sugar"}, "Sugar Free Gum - Sugar"),
    ],
)
def test_what_it_lacks_is_added_once(lang, slots, title):
    assert result(lang, **slots)["title"] == title == result(lang, **slots | {"name": title})["title"]


@pytest.mark.parametrize(
    ("lang", "name", "category", "title"),
    [
        ("en", "Orla", "Shoes > Women > Sale", "Kalo Orla Shoes"),
        ("en", "Orla - Red", "Running Watches", "Kalo Orla Running Watch - Red"),
        ("de", "Orla", "Wintermäntel", "Kalo Orla Wintermantel"),
        ("fr", "Kalo Orla", "Manteaux", "Kalo Manteau Orla"),
        ("en", "Trail Tee", "T-Shirts", "Kalo Trail Tee"),
        ("en", "Orla Tight", "Pants", "Kalo Orla Tight"),
        ("en", "Dustbag x5", "Vacuum Cleaners", "Kalo Dustbag x5"),
        ("en", "Extended Warranty", "Laptops", "Kalo Extended Warranty"),
        ("en", "Logo Collection", "Hoodies", "Kalo Logo Collection"),
        ("en", "Descaler", "Coffee Machines", "Kalo Descaler"),
        ("en", "Orla", "Accessories > Laptops", "Kalo Orla"),
        ("de", "Orla", "Neuheiten", "Kalo Orla"),
        ("de", "Orla", "Dresses", "Kalo Orla"),
    ],
)
def test_a_kind_is_added_only_to_a_mere_name(table, lang, name, category, title):
    assert table(f"id,name,brand,category\n1,{name},Kalo,{category}\n", lang) == [title]


@pytest.mark.parametrize(
    ("lang", "slots", "title"),
    [
        ("fr", {"category": "Chargeur", "name": "L300 (Copie)"}, "Chargeur L300"),
        ("fr", {"category": "Coque", "name": "de protection", "for": "Z10"}, "Coque de protection pour Z10"),
        ("en", {"category": "Kurtas", "name": "Striped 2m", "length": "2 m"}, "Striped 2m Kurtas"),
        ("en", {"category": "Snacks", "name": "Salted Popcorn", "size": "90 g"}, "Salted Popcorn 90 g"),
        ("fr", {"category": "Batterie", "name": "ordinateur Z5"}, "Batterie ordinateur Z5"),
        ("de", {"category": "Heimtextilien", "name": "Wolldecke Fjell"}, "Wolldecke Fjell"),
    ],
)
def test_a_json_records_name_may_be_a_fragment(lang, slots, title):
    assert result(lang, **slots)["title"] == title


def test_a_name_that_holds_a_siblings_value(table):
    header = "id,name,color,size\n"
    assert table(f"{header}1,Black & White Tee,Black,\n2,Black & White Tee,White,\n") == [
        "Black & White Tee - Black",
        "Black & White Tee - White",
    ]
    assert table(f"{header}1,Runner 40,,40\n2,Runner 40,,41\n") == ["Runner 40 - Size 40", "Runner 40 - Size 41"]
    assert table(f"{header}1,Black Bag,Black,\n2,Black Bag,Brown,\n") == [
        "Black Bag",
        ("Black Bag - Brown", "name-disagrees"),
    ]


def test_a_shop_that_sells_other_makers_products_is_not_their_brand(table):
    others = ["Zuvera Rice Cleanser Foam 120 g", "Zuvera Night Repair Cream 50 ml", "Dermovia Sun Mist SPF50 200 ml"]
    rows = "".join(f"{at},{name},Kalo\n" for at, name in enumerate(others))
    assert table(f"id,name,brand\n{rows}") == others


def test_a_shops_main_vendor_is_the_brand_only_on_a_sign_that_it_is(table):
    def export(names, vendor):
        return "Handle,Title,Vendor\n" + "".join(f"{at},{name},{vendor}\n" for at, name in enumerate(names))

    names = ["Orla Wrap Dress", "LED Lamp", "Cotton Shirt"]
    assert table(export(names, "Kalo")) == names
    assert table(export(names, "Bosch")) == [f"Bosch {name}" for name in names]
    assert table(export(["Kalo Cap", "Kalo Belt", "Scarf"], "Kalo"))[-1] == "Kalo Scarf"
    assert table(export(["Cap"], "kaloco")) == ["Cap"] and table(export(["Cap"], "adidas")) == ["adidas Cap"]


def test_a_coded_size_has_its_label_in_the_titles_language(table):
    assert table("id,name,size\n1,Hose,W32L34\n", "de") == ["Hose - Größe W32L34"]
    assert table("id,name,size\n1,Pantalon,W32L34\n", "fr") == ["Pantalon - taille W32L34"]


def test_an_option_loses_its_saving(table):
    content = "Handle,Title,Option1 Name,Option1 Value\nf,Forks,Set,16 Pcs - Save $60 USD\nf,,,8 Pcs - Save $5\n"
    assert table(content) == ["Forks", "Forks - 16 Pcs", "Forks - 8 Pcs"]


def test_nothing_goes_before_a_books_title(table):
    assert table("Handle,Title,Vendor\na,Le retour,Kalo\n", "fr") == ["Le retour"]
    assert table("id,name,brand,category\n1,Dune,Kalo,Media > Books\n") == ["Dune"]
    assert table("Handle,Title,Vendor\na,Nacht,Kalo Verlag\nb,Tag,Mats\nc,Jahr,Ove\n", "de") == ["Nacht", "Tag", "Jahr"]


def test_a_part_number_shows_only_to_tell_variants_apart(table):
    header = "Handle,Title,Option1 Name,Option1 Value,Option2 Name,Option2 Value\nc,Cap,Color,Red,Ref,X1\n"
    assert table(f"{header}c,,,Blue,,X2\n")[1:] == ["Cap - Red", "Cap - Blue"]
    assert table(f"{header}c,,,Red,,X2\n")[1:] == ["Cap - Red, Ref X1", "Cap - Red, Ref X2"]


def test_an_option_of_none_is_a_variant_too(table):
    content = "Handle,Title,Option1 Name,Option1 Value\np,Poster,Frame,None\np,,,Oak\n"
    assert table(content) == ["Poster", "Poster - Frame: None", "Poster - Oak"]


def test_a_limit_keeps_the_options_that_a_name_loses_and_flags_a_broken_phrase(table):
    rows = "".join(f'{size},"Dog Bed, Washable, with Cover ({size})",Kalo,{size},G,x,1\n' for size in ("L", "XL"))
    content = "id,title,brand,size,item_group_id,link,price\n" + rows
    assert table(content, max_chars=28) == [(f"Dog Bed, Washable, Size {size}", "shortened") for size in ("L", "XL")]
    assert table("id,name\n1,Free Range Chicken Dog Food\n", max_chars=24)[0][1:] == ("shortened", "cut")


def test_a_firm_loses_its_legal_form_only_as_a_brand(table):
    assert table("id,name,brand\n1,Riesling,Weingut Kalo GmbH & Co. KG\n") == ["Weingut Kalo Riesling"]
    assert table("id,name,vendor\n1,Riesling,Foo Ltd\n") == ["Riesling"]


@pytest.mark.parametrize(
    ("content", "titles"),
    [
        ("sku;enabled;family;name;capacity;capacity-unit\n1;1;k;Kettle;1.6000;LITER\n", ["Kettle 1.6 l"]),
        (
            "ordernumber;mainnumber;name;additionalText\na;a;Gin;0,5 l\nb;a;Gin;1 l\n",
            ["Gin", "Gin - 0,5 l", "Gin - 1 l"],
        ),
        ("id,title,link,price,multipack\n1,Socks,x,1,4.0\n", ["Socks - Pack of 4"]),
        (
            "ID,Type,SKU,Name,Brands,Parent\n1.0,variable,,Cap,Kalo,\n2.0,variation,,Cap XL,,id:1\n",
            ["Kalo Cap", "Kalo Cap XL"],
        ),
        ("id;parent_id;product_number;name\np;;1;Shoe\na;p;2;\nb;p;3;\n", ["Shoe", *[("Shoe", "duplicate")] * 2]),
        (
            "Handle,Title,Option1 Name,Option1 Value\né,Cap,Color,Red\ne\u0301,,,Blue\n",
            ["Cap", "Cap - Red", "Cap - Blue"],
        ),
    ],
)
def test_what_platforms_keep_in_odd_places(table, content, titles):
    assert table(content) == titles


def test_a_code_that_may_have_lost_its_decimal_mark(table):
    content = "Handle,Title,Option1 Name,Option1 Value\nj,Jug,Volume,1-5-l\n"
    assert table(content)[1][1:] == ("coded-value",)
    assert result(name="Jug", size="1-5-l")["title"] == "Jug"


def test_what_a_title_says_in_its_own_language_is_supported(table):
    content = "id,title,link,price,color,condition,multipack,product_type\n1,Orla,x,1,black,used,2,Mäntel\n"
    assert table(content, "de") == ["Orla Mantel - Schwarz, 2er-Pack, gebraucht"]


@pytest.mark.parametrize(
    ("limit", "title"),
    [
        (50, "Kalo Wool Throw with Fringe - Grey, Used"),
        (36, "Kalo Wool Throw with Fringe - Used"),
        (30, "Wool Throw with Fringe - Used"),
        (20, "Wool Throw - Used"),
    ],
)
def test_a_limit_is_met_by_whole_facts(limit, title):
    written = result(name="Wool Throw with Fringe", vendor="Kalo", color="Grey", condition="used", max_chars=limit)
    assert (written["title"], written["flags"]) == (title, ["shortened"] * (limit == 20))


PIECES = "Kalo red RED Sale NEW (Copy) - , | ( ) for 2 kg 5% -30% XL M Tee ★ ! İ ß ™ ' / navy-blue x"
WORDS = st.sampled_from(PIECES.split())
TEXTS = st.lists(WORDS, min_size=1, max_size=7).map(" ".join)


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(TEXTS, TEXTS, TEXTS, TEXTS, st.sampled_from(["en", "de", "fr"]), st.sampled_from([None, 25]))
def test_any_text_gives_a_title_within_the_limit(name, brand, color, size, lang, limit):
    written = result(lang, limit, name=name, vendor=brand, color=color, size=size, category=color)
    assert (written["title"] or written["flags"]) and len(written["title"]) <= (limit or 999)
