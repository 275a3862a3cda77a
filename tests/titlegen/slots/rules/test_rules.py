import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import titlegen
from data_prep.errors import UserError

RULES = titlegen.load("rules")


def write(lang, slots, model=RULES, **options):
    return next(model.generate([{"lang": lang, "slots": slots}], **options))


@pytest.mark.parametrize(
    ("lang", "slots", "title"),
    [
        (
            "en",
            {"category": "rain jackets", "brand": "adidas", "gender": "Men", "color": "red"},
            "adidas Men's Red Rain Jackets",
        ),
        ("en", {"category": "Mugs", "color": "blue/white/red"}, "Blue, White & Red Mugs"),
        ("en", {"category": "Posters", "framed": "No", "Frame Hook": "Yes"}, "Unframed Posters with Frame Hook"),
        ("en", {"category": "Tents", "Waterproof": "No", "Poles": "No"}, "Non-Waterproof Tents without Poles"),
        ("en", {"category": "Cookies", "Gluten Free": "No"}, "Cookies, not Gluten Free"),
        ("en", {"category": "Cookies", "without": "No Sugar"}, "Cookies No Sugar"),
        ("en", {"category": "Docks", "Not compatible with": "iPad"}, "Docks, Not Compatible with iPad"),
        ("en", {"category": "Toner", "Replacement for": "HP 12A", "Part No.": "T12"}, "Toner T12 for HP 12A"),
        ("en", {"category": "Bars", "feature": "without nuts, soy"}, "Bars without Nuts, Soy"),
        ("en", {"category": "Toys", "is_handmade": "true"}, "Handmade Toys"),
        ("en", {"category": "Coats", "material": "Faux"}, "Faux Coats"),
        (
            "en",
            {"category": "Cases", "Compatible Brand": "For Apple", "Compatible Model": "iPad 9"},
            "Cases for Apple iPad 9",
        ),
        ("en", {"category": "Juice", "size": "500 ml", "Orchard": "Kent", "mpn": "N/A"}, "500 ml Juice, Kent"),
        (
            "en",
            {"category": "Shoes", "model": "Air 90", "brand": "Nike", "type": "Trail Shoes"},
            "Nike Air 90 Trail Shoes",
        ),
        ("en", {"model": "Air 90", "size": "42"}, "Air 90, Size 42"),
        ("de", {"Kategorie": "Wintermantel", "Farbe": "Dunkelblau"}, "Dunkelblauer Wintermantel"),
        ("de", {"Kategorie": "Damen-Kleid", "Farbe": "ROT"}, "Rotes Damen-Kleid"),
        ("de", {"Kategorie": "Tisch für Kinder", "Farbe": "Weiße"}, "Weißer Tisch für Kinder"),
        ("de", {"category": "hemden & blusen", "color": ["weiß", "lila"]}, "Hemden & Blusen in Weiß und Lila"),
        ("de", {"category": "Sofa", "Marke": "Markenlos", "Material": "leder"}, "Markenloses Sofa aus Leder"),
        ("de", {"category": "Lampe", "Dimmbar": "Nein", "Mit Schalter": "Nein"}, "Nicht dimmbare Lampe ohne Schalter"),
        ("de", {"category": "Schlauch", "feature": "flexibel"}, "Flexibler Schlauch"),
        ("de", {"category": "Bilder", "signed": "No"}, "Unsignierte Bilder"),
        (
            "fr",
            {"Catégorie": "Petites tables", "Couleur": "Violet", "Matière": "PVC"},
            "Petites tables violettes en PVC",
        ),
        ("fr", {"Catégorie": "Robes et manteaux", "Couleur": "Gris"}, "Robes et manteaux gris"),
        ("fr", {"Catégorie": "Vestes", "Couleur": "Bleu marine"}, "Vestes bleu marine"),
        ("fr", {"Catégorie": "jupe", "Couleur": ["Noir", "Orange"]}, "Jupe noire et orange"),
        ("fr", {"Catégorie": "Affiches", "Signé": "Non", "Couleur": "AUCUNE"}, "Affiches non signées"),
        ("fr", {"Catégorie": "Casques", "Sans fil": "Oui", "Micro": "Non"}, "Casques sans fil, sans micro"),
        ("fr", {"Catégorie": "Toiles", "Occultant": "Oui"}, "Toiles occultantes"),
        ("fr", {"brand": "seb", "color": "gris"}, "seb en gris"),
    ],
)
def test_wording(lang, slots, title):
    assert write(lang, slots)["title"] == title


@pytest.mark.parametrize(
    ("lang", "slots", "title"),
    [
        # Answers, however they are spelled.
        ("en", {"category": "Soup", "Dairy Free": "N", "Organic": "y"}, "Organic Soup, not Dairy Free"),
        ("en", {"category": "Soup", "dairy_free": "0", "has_lid": "1"}, "Soup with Lid, not Dairy Free"),
        ("en", {"category": "Soup", "Vegan": "✗"}, "Non-Vegan Soup"),
        ("en", {"category": "Soup", "Suitable for Vegans": "false"}, "Soup, not Suitable for Vegans"),
        ("de", {"category": "Suppe", "Glutenfrei": "J", "Enthält Soja": "N"}, "Glutenfreie Suppe ohne Soja"),
        ("fr", {"category": "Soupe", "Contient des noix": "Non", "Sans sel": "O"}, "Soupe sans sel, sans noix"),
        # These are no answers.
        ("en", {"category": "Soup", "Dairy Free": "Untested"}, "Soup, Dairy Free: Untested"),
        ("en", {"category": "Pendants", "Initial": "N", "size": "Y"}, "Pendants, Size Y, Initial: N"),
        # A name that asks or states.
        ("en", {"category": "Soup", "salt": "No", "Contains soy?": "No"}, "Soup without Salt & Soy"),
        ("en", {"category": "Toys", "Batteries included": "No"}, "Toys without Batteries"),
        ("en", {"category": "Toys", "Batteries required": "No"}, "Toys, Batteries Required: No"),
        ("en", {"category": "Soup", "May contain": "Soy"}, "Soup, May Contain: Soy"),
        ("en", {"category": "Toys", "Unsuitable for": ["Babies", "Dogs"]}, "Toys, Unsuitable for Babies, Dogs"),
        ("en", {"category": "Drills", "Charger": "Not included"}, "Drills, Charger: Not Included"),
        # Nothing falls under another slot's negation.
        ("en", {"category": "Soup", "without": "Salt", "Allergens": "Soy"}, "Soup, Allergens: Soy, without Salt"),
        ("de", {"category": "Suppe", "Frei von": "Salz", "Allergene": "Soja"}, "Suppe, Allergene: Soja, ohne Salz"),
        ("en", {"category": "Soup without Salt", "Allergens": "Soy"}, "Soup without Salt - Allergens: Soy"),
        ("en", {"category": "Drills", "with": ["No Battery", "Case"]}, "Drills with Case & No Battery"),
        # A part is not the whole.
        (
            "en",
            {"category": "Coats", "material": "Wool", "Lining Material": "Silk"},
            "Wool Coats, Lining Material: Silk",
        ),
        ("en", {"category": "Watches", "Strap Colour": ["Red", "Tan"]}, "Watches, Strap Colour: Red, Tan"),
        (
            "de",
            {"category": "Uhr", "Armbandmaterial": "Leder", "Herstellerfarbe": "rot"},
            "Rote Uhr, Armbandmaterial: Leder",
        ),
        ("fr", {"category": "Vestes", "Matière extérieure": "Laine"}, "Vestes en laine"),
        ("en", {"category": "Desks", "Main Material Type": "Oak"}, "Oak Desks"),
        # The words of a quantity or a qualifier may come twice.
        ("en", {"category": "Pipes 1/2 Inch", "size": "2 Inch"}, "2 Inch Pipes 1/2 Inch"),
        ("en", {"category": "Gold Rings", "feature": "Gold Plated"}, "Gold Plated Gold Rings"),
    ],
)
def test_a_title_says_what_its_slots_mean(lang, slots, title):
    assert write(lang, slots)["title"] == title


@pytest.mark.parametrize(
    ("lang", "slots", "title"),
    [
        ("de", {"category": "Stiefel", "Schuhgröße": "EU 39", "gender": "Herren"}, "Stiefel für Herren, Größe EU 39"),
        ("de", {"category": "Shirts", "size": ["M", "XXL"]}, "Shirts, Größe M und XXL"),
        ("de", {"category": "Stiefel", "size": "Gr. 39"}, "Stiefel Gr. 39"),
        ("de", {"category": "Tische", "width": "90 cm", "Tiefe (cm)": "60"}, "Tische, Breite 90 cm, Tiefe 60 cm"),
        ("de", {"category": "Stühle", "Sitzhöhe": "45 cm", "Beine": "4"}, "Stühle, Sitzhöhe 45 cm, Beine: 4"),
        ("de", {"category": "Laptops", "RAM": "8 GB", "Speicher": "1 TB"}, "Laptops, RAM 8 GB, Speicher 1 TB"),
        ("de", {"category": "Akkus", "Spannung": "18 V", "Kapazität": "4 Ah"}, "Akkus 4 Ah 18 V"),
        ("fr", {"category": "Bottes", "Pointure": "39"}, "Bottes, pointure 39"),
        ("fr", {"category": "Jeans", "size": "W32/L34"}, "Jeans, taille W32/L34"),
        ("fr", {"category": "Tables", "Nombre de places": "6"}, "Tables, nombre de places : 6"),
        ("de", {"category": "Räder", "Rahmengröße": "54 cm", "Zoll": "28"}, "Räder, Rahmengröße 54 cm, 28 Zoll"),
        ("de", {"category": "Sägen", "Akku": "Nein", "Spannung": "18 V"}, "Sägen ohne Akku, 18 V"),
        ("de", {"category": "Puzzles", "Altersgruppe": "Ab 6 Jahren"}, "Puzzles ab 6 Jahren"),
        ("fr", {"category": "Chaises", "Lot de": "4"}, "Chaises, lot de 4"),
        ("en", {"category": "Toys", "Age Group": "3-5 Years"}, "Toys for 3-5 Years"),
        ("en", {"category": "Hats", "size": "One Size"}, "Hats One Size"),
    ],
)
def test_a_figure_says_what_it_measures(lang, slots, title):
    assert write(lang, slots)["title"] == title


@pytest.mark.parametrize(
    ("slots", "title"),
    [
        ({"brand": "Apple", "model": "apple iPhone 15"}, "Apple iPhone 15"),
        ({"category": "Leather Boots", "material": "leather"}, "Leather Boots"),
        ({"category": "Women's Shoes", "gender": "Women"}, "Women's Shoes"),
        ({"category": "Running Shoes", "type": "Trail Shoes"}, "Trail Running Shoes"),
        ({"name": "Star Quest: Dawn", "series": "Star Quest"}, "Star Quest: Dawn"),
        # These only look like repeats.
        ({"category": "Ties", "material": "Silk", "Lining Material": "Silk"}, "Silk Ties, Lining Material: Silk"),
        ({"category": "Socks", "brand": "YAK YAK"}, "YAK YAK Socks"),
        ({"category": "Packs", "brand": "Black Diamond", "color": "Black"}, "Black Diamond Black Packs"),
        ({"category": "Sugar Free Gum", "with": "Sugar"}, "Sugar Free Gum with Sugar"),
        ({"category": "Lens Caps", "for": "Lens"}, "Lens Caps for Lens"),
    ],
)
def test_no_word_comes_twice_unless_it_means_something(slots, title):
    assert write("en", slots)["title"] == title


@pytest.mark.parametrize(
    ("slots", "title"),
    [
        (
            {"g:brand": "Esprit", "g:product_type": "Damen > Kleider", "g:color": "Blau", "g:gender": "female"}
            | {"g:age_group": "adult", "g:condition": "new", "g:google_product_category": "2271", "g:gtin": "401"},
            "Esprit Blaue Kleider für Damen",
        ),
        (
            {"Vendor": "Veja", "Type": "Sneakers", "Product Category": "Apparel > Shoes", "Variant Price": "99"}
            | {"Option1 Name": "Color", "Option1 Value": "white", "Published": "TRUE", "Handle": "v-10"},
            "Veja White Sneakers",
        ),
        ({"*Category": "15709", "C:Type": "Boots", "C:Upper Material": "Suede"}, "Suede Boots"),
        (
            {"Produktart": "Hüllen", "Markenkompatibilität": "Für Samsung", "Außenmaterial": "Filz"},
            "Hüllen aus Filz für Samsung",
        ),
        ({"category": "Chaises", "color": "vert"}, "Chaises vertes"),
        ({"category": "Boots", "brand": "Müller"}, "Müller Boots"),
    ],
)
def test_shops_attributes_with_no_language_given(slots, title):
    assert write(None, slots)["title"] == title


@pytest.mark.parametrize(
    ("lang", "slots", "title", "flag"),
    [
        ("de", {"category": "Zorbix", "color": "rot"}, "Zorbix in Rot", "unknown-gender"),
        ("fr", {"category": "Zorbix", "color": "Blanc"}, "Zorbix, coloris blanc", "unknown-gender"),
        ("en", {"brand": "ACME", "color": "red"}, "ACME Red", "no-category"),
        ("en", {"category": "Cars", "attr_17": "4"}, "Cars, 4", "bare-number"),
        ("en", {"category": "Cars", "Story": "word " * 100}, "Cars", "long-value"),
        ("en", {"mpn": "Does not apply"}, "", "empty-input"),
        ("en", {"feature": [f"f{number}" for number in range(101)]}, "", "too-many-values"),
        ("it", {"category": "Scarpe"}, "", "unsupported-language"),
    ],
)
def test_flags(lang, slots, title, flag):
    result = write(lang, slots)
    assert (result["title"], result["flags"]) == (title, [flag])


def test_alternatives_reorder_and_uninflect_but_leave_what_is_governed():
    slots = {"category": "Hemd", "brand": "Boss", "color": "rot", "without": "Kragen"}
    others = write("de", slots, n_best=20)["alternatives"]
    assert {"Boss Hemd in Rot ohne Kragen", "Rotes Boss Hemd ohne Kragen"} <= set(others)
    assert all(other.endswith(" ohne Kragen") for other in others)


def test_settings_extend_the_grammar_and_add_a_language():
    grammar = {
        "roles": {"color": {"names": {"it": ["colore"]}}, "category": {"names": {"it": ["categoria"]}}},
        "languages": {
            "de": {"nouns": {"zorbix": "ns"}, "labels": {"size": "Gr."}},
            "it": {
                "order": ["category", "adjective", "brand"],
                "head": "first",
                "agreeing": ["color"],
                "colors": ["rosso"],
                "nouns": {"scarpe": "fp"},
                "endings": {"fp": {"o$": "e"}},
            },
        },
    }
    model = titlegen.load("rules", {"grammar": grammar})
    assert write("de", {"category": "Zorbix", "color": "rot", "size": "42"}, model)["title"] == "Rotes Zorbix Gr. 42"
    assert write("de", {"category": "Hemd", "color": "rot"}, model)["title"] == "Rotes Hemd"
    assert (
        write(None, {"Categoria": "Scarpe", "Colore": "Rosso", "brand": "Geox"}, model)["title"] == "Scarpe rosse Geox"
    )


@pytest.mark.parametrize(
    ("grammar", "message"),
    [
        ({"roles": {"colour": {}}}, "unknown role 'colour'"),
        ({"languages": {"de": {"order": ["marke"]}}}, "unknown role 'marke'"),
        ({"languages": {"de": {"nouns": {"zorbix": "der"}}}}, "de.nouns.zorbix"),
        ({"languages": {"de": {"stems": {"(": ""}}}}, "de.stems"),
        ({"languages": {"de": {"prefixes": {"without": ""}}}}, "give a word for 'without'"),
    ],
)
def test_a_faulty_grammar_is_refused(grammar, message):
    with pytest.raises(UserError, match=message):
        titlegen.load("rules", {"grammar": grammar})


@given(data=st.data())
@settings(max_examples=300)
def test_any_page_keeps_its_brand_and_invents_nothing(awkward_pages, check_grounded, data):
    check_grounded(RULES, data.draw(awkward_pages), n_best=5)


def test_it_imports_no_numeric_library():
    pages = [{"slots": {"Kategorie": "Hemd", "Farbe": "rot"}}]
    code = f"import sys, titlegen; list(titlegen.load('rules').generate({pages})); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "titlegen.slots.rules.system" in modules
    assert not {"torch", "numpy", "datasets"} & set(modules)
