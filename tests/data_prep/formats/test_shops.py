"""Each field of a shop's export means what its platform says that it means."""

import pytest

import titlegen


def feed(*rows):
    names = ["id", "title", "link", "availability", *(name for name in rows[0] if name not in ("id", "title"))]
    fixed = {"id": "1", "title": "Old", "link": "https://shop.example/1", "availability": "in_stock"}
    return "".join("\t".join(row) + "\n" for row in [names, *([(fixed | row)[name] for name in names] for row in rows)])


@pytest.mark.parametrize(
    ("product_type", "category"),
    [
        ("Home > Women > Dresses, Sale > Summer", "Dresses"),
        ("Dresses,Sale", "Dresses"),
        ("Kitchen > Kettles, Home & Garden > Gifts", "Kettles"),
        ("Food, Drink & Tobacco > Tea", "Tea"),
        ("Kitchen > Pots, Pans & Lids", "Pots, Pans & Lids"),
        ("Flaschen > Flaschen 0,5 l", "Flaschen 0,5 l"),
        ("Uncategorized", "Shirts"),
    ],
)
def test_the_first_product_type_counts(read, product_type, category):
    (record,) = read(feed({"product_type": product_type, "google_product_category": "Clothing > Shirts"}))
    assert record.slots["category"][0].rpartition(" > ")[2] == category


@pytest.mark.parametrize(
    ("material", "title"),
    [
        ("Gold 585/1000", "Gold 585/1000 Rings"),
        ("65/35 Polycotton", "65/35 Polycotton Rings"),
        ("n/a", "Rings"),
        ("Gold/Silver", "Gold & Silver Rings"),
    ],
)
def test_a_slash_parts_only_words(titles, material, title):
    assert titles(feed({"product_type": "Rings", "material": material}), columns={"title": "title"}) == [title]


@pytest.mark.parametrize("columns", [{}, {"listing": "title"}, {"title": "title"}])
def test_rows_with_one_id_are_flagged_and_the_others_go_on(read, columns):
    names = (("d1", "Trays"), ("d2", "Bowls"), ("d1", "Plates"))
    rows = [{"id": id, "title": name, "product_type": name} for id, name in names]
    results = titlegen.load().generate(read(feed(*rows), lang="en", columns=columns))
    assert [(result["id"], result["title"], "repeated-id" in result["flags"]) for result in results] == [
        ("d1", "Trays", True),
        ("d2", "Bowls", False),
        ("d1", "Plates", True),
    ]


@pytest.mark.parametrize("column", ["Google Shopping / Age Group", "Age group (product.metafields.shopify.age-group)"])
def test_shopifys_gender_follows_the_age_group(titles, column):
    content = f"Handle,Vendor,Type,Google Shopping / Gender,{column}\na,Kalo,Tees,female,kids\nb,Kalo,Tees,female,adult"
    assert titles(content) == ["Kalo Girls' Tees", "Kalo Women's Tees"]


@pytest.mark.parametrize(
    ("site", "lang"),
    [
        ("Germany|Country=US", "de"),
        ("US|Country=DE", "en"),
        ("CanadaFrench|Country=CA", "fr"),
        ("Italy|Country=DE", "it"),
    ],
)
def test_ebays_language_is_its_sites(read, site, lang):
    (record,) = read(f"*Action(SiteID={site}),CustomLabel,Category name,C:Brand\nAdd,1,Parts > AC/DC Adapters,Kalo\n")
    assert (record.lang, record.slots["category"]) == (lang, ("Parts > AC/DC Adapters",))


@pytest.mark.parametrize("category", ["15724", "15724.0", "15,724", "15 724", "1.5724E+04", "#N/A", "n/a"])
def test_ebays_category_number_is_no_category_however_it_was_saved(titles, category):
    assert titles(f"CustomLabel;Category;C:Brand;C:Type\n1;{category};Kalo;Jumpers\n") == ["Kalo Jumpers"]


def test_shopifys_metafields_in_any_letter_case(titles):
    assert titles("HANDLE,VENDOR,TYPE,COLOR (PRODUCT.METAFIELDS.SHOPIFY.COLOR)\na,Kalo,Tees,red\n") == ["Kalo Red Tees"]


@pytest.mark.parametrize("form", ["{} ({})", "{}_{}", "{} {}-CH"])
@pytest.mark.parametrize(("lang", "title"), [("fr", "Tasse Oda - Rouge"), ("de", "Becher Oda - Rot")])
def test_a_table_in_several_languages_is_read_in_the_one_asked_for(titles, form, lang, title):
    header = [form.format(name, code) for name in ("Name", "Color") for code in ("de", "fr")]
    assert titles(f"sku,{','.join(header)}\n1,Becher Oda,Tasse Oda,rot,rouge\n", lang=lang) == [title]


@pytest.mark.parametrize(
    ("link", "brand", "title"),
    [
        ("https://www.sportmix.example/1", "SportMix", "Trail Socks"),
        ("https://kronenwelt.example/1", "Mila's Kronenwelt", "Trail Socks"),
        ("https://www.sportmix.example/1", "Kalo", "Kalo Trail Socks"),
        ("https://www.salomon.example/1", "Salomon", "Salomon Trail Socks"),
    ],
)
def test_a_brand_that_names_the_site_is_the_shop_unless_it_is_a_known_maker(titles, link, brand, title):
    assert titles(feed({"title": "Trail Socks", "link": link, "brand": brand}), lang="en") == [title]


@pytest.mark.parametrize("other", ["Orla Home UK", "Orla Hôme", "Orla-Home"])
def test_a_shop_is_known_under_each_of_its_names(titles, other):
    vendors = ["Orla Home", "Orla Home", "Orla Home", other, "Orlando"]
    rows = [f"h{at},Mug {name},{vendor}\n" for at, (name, vendor) in enumerate(zip("ABCDE", vendors, strict=True))]
    assert titles("Handle,Title,Vendor\n" + "".join(rows), lang="en")[2:] == ["Mug C", "Mug D", "Orlando Mug E"]


@pytest.mark.parametrize(
    ("brand", "name", "gains"),
    [
        ("HPINC", "HP EliteBook 850 G8 Core i5 Laptop", False),
        ("Techtrade", "Western Digital Blue 2TB Hard Drive", False),
        ("LEGO", "Porsche 911 Turbo Building Set", True),
        ("Kalo", "Samsung Galaxy S21 Leather Case", True),
    ],
)
def test_a_name_that_opens_with_a_maker_gains_no_unknown_brand(titles, brand, name, gains):
    assert titles(feed({"title": name, "brand": brand}), lang="en") == [f"{brand} {name}" if gains else name]


@pytest.mark.parametrize(
    ("above", "below"), [("", "Total,,12.5\n"), ("", "Summe:,,3\n"), (",,kg\n", ""), ("-,,[kg]\n", "```\n")]
)
def test_units_and_totals_are_no_products(titles, above, below):
    assert titles(f"sku,name,weight\n{above}1,Blue Mug,2\n2,Red Mug,1\n{below}", lang="en") == ["Blue Mug", "Red Mug"]


def test_a_product_may_be_called_total(titles):
    assert titles("name,price\nMint Paste,2\nTotal,2\n", lang="en") == ["Mint Paste", "Total"]


@pytest.mark.parametrize("four", ["4", "4.0", "4E+00", "４"])
def test_a_whole_number_is_read_however_a_spreadsheet_writes_it(titles, four):
    assert titles(feed({"title": "Linen Napkin", "multipack": four}), lang="en") == ["Linen Napkin - Pack of 4"]


@pytest.mark.parametrize("column", ["Produktname Titel", "Product Name / Title", "Bezeichnung 1", "Artikeltext1"])
def test_a_name_is_found_under_a_longer_header(titles, column):
    assert titles(f"{column};Marke;Kategorie\nBecher Oda;Kalo;Tassen\n", lang="de") == ["Kalo Becher Oda"]


def test_a_column_that_may_be_the_name_is_not_silently_left_out(titles):
    content = "Interne Bezeichnung;Marke;Kategorie\nBecher Oda;Kalo;Tassen\n"
    with pytest.raises(titlegen.UserError, match="--slots 'name=Interne Bezeichnung,Marke,Kategorie'"):
        titles(content, lang="de")
    assert titles(content, lang="de", slots=("name=Interne Bezeichnung", "Marke")) == ["Kalo Becher Oda"]


def test_a_vendor_in_capitals_is_a_suppliers_code_unless_it_is_a_known_maker(titles):
    content = "Handle,Title,Vendor\na,Whey 1lb,NBT\nb,Roof Box,THULE\nc,Mug Oda,Kalo\n"
    assert titles(content, lang="en") == ["Whey 1lb", "THULE Roof Box", "Kalo Mug Oda"]


@pytest.mark.parametrize(
    ("name", "more"),
    [
        ("Piscine Gonflable Rigide Ronde pour le Jardin - Pompe Offerte", {"color": "Gris"}),
        ("Kalo Limited Edition Away Jersey Player Version 2026", {"color": "White"}),
        ("Pikachu Holo Card PSA 10", {"condition": "used"}),
    ],
)
def test_a_name_that_is_complete_stays(titles, name, more):
    assert titles(feed({"title": name, **more})) == [name]


def test_shopifys_colour_filter_is_added_only_when_asked_for(titles):
    column = "Color (product.metafields.shopify.color-pattern)"
    content = f"Handle,Title,Vendor,{column}\na,Cane Armchair,Kalo,brown\n"
    assert titles(content, lang="en") == ["Kalo Cane Armchair"]
    assert titles(content, lang="en", slots=("name=Title", f"color={column}")) == ["Cane Armchair - Brown"]


def test_a_variants_title_does_not_change_for_its_marks_alone(titles):
    rows = ["1,variable,Scrub - Lemon,,Scent,", "2,variation,Scrub - Lemon - Tub,id:1,Packing,Tub"]
    content = "\n".join(["ID,Type,Name,Parent,Attribute 1 name,Attribute 1 value(s)", *rows])
    assert titles(content, lang="en") == ["Scrub - Lemon", "Scrub - Lemon - Tub"]


@pytest.mark.parametrize(
    ("header", "lang", "title"),
    [
        ("name,name_fr,color,color_fr", "en", "Linen Shirt - Blue"),
        ("name,name_fr,color,color_fr", None, "Linen Shirt - Blue"),
        ("name,name_fr,color,color_fr", "fr", "Chemise en lin - Bleu"),
        ("name_de,name_fr,color_de,color_fr", "en", "Linen Shirt - Blue"),
        ("name,name 1,color,note", "en", "Linen Shirt - Blue"),
    ],
)
def test_a_column_and_its_translation_are_never_merged(titles, header, lang, title):
    assert titles(f"id,{header}\n1,Linen Shirt,Chemise en lin,Blue,Bleu\n", lang=lang) == [title]


def test_columns_and_rows_that_both_have_languages_are_refused(titles):
    with pytest.raises(titlegen.UserError, match="which language's columns"):
        titles("id,lang,name_de,name_fr\n1,fr,Leinenhemd,Chemise en lin\n")


@pytest.mark.parametrize(
    ("content", "title"),
    [
        ("sku,name,categoryPath,title,condition\n1,Phone 12,Phones,x,used", "Phone 12 - Used"),
        ("sku,name,condition\n1,Antique Brass Lamp,used", "Antique Brass Lamp - Used"),
        ("id,category,brand,Size Designation\n1,Shoes,Kalo,x", "Kalo Shoes"),
        ("sku,name,brand,manufacturer url\n1,Trail Socks,Kaloma,https://kaloma.example", "Kaloma Trail Socks"),
        ("Handle,Title,Vendor\n" + "".join(f"{n},Bag {n},Canon Street\n" for n in "abc") + "d,R50,Canon", "Canon R50"),
    ],
)
def test_what_only_resembles_a_feed_a_grade_a_name_or_the_shop_is_read_as_it_is(titles, content, title):
    assert titles(content, lang="en")[-1] == title
