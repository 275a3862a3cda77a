"""Browse pages as shops have them: categories of several words, paths, price ranges and audiences."""

import pytest

import titlegen

RULES = titlegen.load("rules")


def write(lang, category, **slots):
    return next(RULES.generate([{"lang": lang, "slots": {"category": category, **slots}}]))


@pytest.mark.parametrize(
    ("lang", "category", "slots", "title"),
    [
        ("de", "Taschen für Laptops", {"color": "rot", "material": "Filz"}, "Rote Taschen aus Filz für Laptops"),
        ("de", "Körbe fürs Auto", {"color": "grau"}, "Graue Körbe fürs Auto"),
        ("de", "Spiele im Freien", {"material": "Holz"}, "Spiele im Freien aus Holz"),
        ("de", "Optische Mäuse", {"color": "rot", "brand": "Markenlos"}, "Markenlose optische Mäuse in Rot"),
        ("de", "Vorschaltgeräte & Starter", {"color": "rot"}, "Rote Vorschaltgeräte & Starter"),
        ("de", "Hygrostate", {"color": "weiß"}, "Weiße Hygrostate"),
        ("de", "Ingwer", {"color": "rot"}, "Roter Ingwer"),
        ("de", "Kamin- & Ofenroste", {"color": "schwarz"}, "Schwarze Kamin- & Ofenroste"),
        ("de", "Stühle", {"color": "rosa", "material": "Samt"}, "Stühle aus Samt in Rosa"),
        ("fr", "Paniers pour chats", {"color": "Gris", "material": "Osier"}, "Paniers gris en osier pour chats"),
        ("fr", "Paniers pour chats", {"brand": "Kalo"}, "Paniers pour chats Kalo"),
        ("fr", "Tables en verre", {"color": "Noir"}, "Tables noires en verre"),
        ("fr", "Poêles à granulés", {"color": "Blanc"}, "Poêles à granulés blancs"),
        ("fr", "Poêles à crêpes", {"color": "Noir"}, "Poêles à crêpes noires"),
        ("fr", "Plastifieuses", {"color": "Blanc"}, "Plastifieuses blanches"),
        ("fr", "Porte-serviettes", {"color": "Doré"}, "Porte-serviettes dorés"),
        ("fr", "Protège-tibias", {"color": "Noir"}, "Protège-tibias noirs"),
        ("fr", "Echarpes", {"color": "Vert"}, "Echarpes vertes"),
        ("fr", "Robes de chambre et peignoirs", {"color": "Blanc"}, "Robes de chambre et peignoirs, coloris blanc"),
        ("fr", "Tables", {"Taille": "Grande", "color": "Blanc"}, "Grandes tables blanches"),
        ("fr", "Robes", {"Longueur": "Court", "color": "Noir"}, "Robes courtes noires"),
        ("fr", "Jeans", {"Taille": "Haute"}, "Jeans, taille haute"),
        ("de", "Hemden", {"Ärmellänge": "Kurz"}, "Hemden, Ärmellänge: kurz"),
        ("de", "Müsli", {"Bio": "Ja"}, "Bio-Müsli"),
        ("de", "Kleider", {"Anlass": "Hochzeit"}, "Kleider, Anlass: Hochzeit"),
        ("fr", "Pantalons", {"Coupe": "Ajustée", "Genre": "Mixte"}, "Pantalons mixtes ajustés"),
        ("fr", "Livres", {"Genre": "Policier"}, "Livres, Policier"),
        ("de", "Camping", {"color": "grün", "material": "Holz"}, "Camping, Farbe: Grün, Material: Holz"),
        ("fr", "Randonnée et escalade", {"color": "Vert"}, "Randonnée et escalade, coloris : vert"),
        ("fr", "Distributeurs de serviettes", {"color": "Rouge"}, "Distributeurs de serviettes, coloris rouge"),
        ("fr", "Distributeurs de serviettes", {"color": "Noir"}, "Distributeurs de serviettes noirs"),
        ("fr", "Housses pour sièges pour vélo", {"color": "Noir"}, "Housses noires pour sièges pour vélo"),
        ("en", "Beds", {"size": "king"}, "King Beds"),
    ],
)
def test_a_word_stands_by_the_noun_that_it_speaks_of(lang, category, slots, title):
    assert write(lang, category, **slots)["title"] == title


@pytest.mark.parametrize(
    ("lang", "category", "slots", "title"),
    [
        ("de", "Socken für Babys", {"gender": "Kinder"}, "Socken für Babys"),
        ("de", "Socken für Babys", {"gender": "Jungen"}, "Socken für Babys (Jungen)"),
        ("de", "Armbänder", {"gender": "Damen", "for": "Pixel Watch"}, "Armbänder für Pixel Watch (Damen)"),
        ("de", "Jacken", {"gender": "female", "age_group": "kids"}, "Jacken für Mädchen"),
        ("en", "Coats", {"gender": "male", "age_group": "kids"}, "Boys' Coats"),
        ("de", "Herrenhemden", {"gender": "Herren"}, "Herrenhemden"),
        ("de", "Ledergürtel", {"material": "Leder"}, "Ledergürtel"),
        ("de", "Betten mit Lattenrost", {"with": "Matratze"}, "Betten mit Lattenrost und Matratze"),
        ("fr", "Tables en bois", {"material": "Chêne"}, "Tables en bois (chêne)"),
        ("en", "Cases for Tablets", {"for": "iPad Air"}, "Cases for Tablets (iPad Air)"),
    ],
)
def test_no_preposition_or_audience_comes_twice(lang, category, slots, title):
    assert write(lang, category, **slots)["title"] == title


@pytest.mark.parametrize(
    ("lang", "slots", "title"),
    [
        ("en", {"free from": "Soy, Eggs"}, "X without Soy & Eggs"),
        ("en", {"Soy": "No", "Contains": "Eggs"}, "X with Eggs, without Soy"),
        ("fr", {"Sans": "soja; lait"}, "X sans soja et sans lait"),
        ("fr", {"Sans fil": "Non"}, "X avec fil"),
        ("de", {"Kapuze": "Ohne", "Futter": "Mit"}, "X mit Futter, ohne Kapuze"),
        ("de", {"Räder": "Ja", "Lüfter": "Ja", "Großes Fach": "Ja"}, "X mit Rädern, Lüfter und großem Fach"),
        ("de", {"Netzkabel": "Ja", "Gehäuse": "Ja"}, "X mit Netzkabel und Gehäuse"),
        ("de", {"material": "Recycelte Baumwolle"}, "X aus recycelter Baumwolle"),
    ],
)
def test_lists_and_answers(lang, slots, title):
    assert write(lang, "X", **slots)["title"] == title


@pytest.mark.parametrize(
    ("lang", "path", "title"),
    [
        ("de", "Herrenmode > Jacken", "Jacken für Herren"),
        ("de", "Damen > Damenjacken", "Damenjacken"),
        ("de", "Damen & Herren > Jacken", "Jacken"),
        ("de", "Jacken > Kinder", "Jacken für Kinder"),
        ("de", "Katzenbedarf > Näpfe", "Näpfe für Katzen"),
        ("de", "Grills & Zubehör > Zubehör", "Zubehör für Grills"),
        ("de", "Herren > Accessoires", "Accessoires für Herren"),
        ("de", "Kinder > Hosen > Sonstige", "Hosen für Kinder"),
        ("de", "Röcke > Lang", "Lange Röcke"),
        ("de", "Hemden > Kurzarm", "Kurzarm-Hemden"),
        ("de", "Regale > Metall", "Regale aus Metall"),
        ("de", "Monitore > 27 Zoll", "Monitore 27 Zoll"),
        ("fr", "Mode femme > Jupes > Courtes", "Jupes courtes pour femme"),
        ("fr", "Tondeuses > Pièces détachées", "Pièces détachées pour tondeuses"),
        ("fr", "Jardin > Tables", "Tables de jardin"),
        ("de", "Sport > Tennis > Schuhe", "Tennis-Schuhe"),
        ("de", "Kabel > Netzwerkkabel", "Netzwerkkabel"),
        ("de", "Instrumente > Cellos", "Cellos"),
        ("de", "Zahnbürsten > Elektrisch", "Elektrische Zahnbürsten"),
        ("fr", "Vêtements > Hauts", "Hauts"),
        ("fr", "Fleurs > Roses", "Roses"),
        ("en", "Men's Clothing > Shirts > Short Sleeve", "Men's Short Sleeve Shirts"),
        ("en", "Food > Hot Dogs > Buns", "Buns"),
        ("en", "Home > Accessories", "Accessories"),
        ("en", "Shoes > Sale", "Shoes, Sale"),
    ],
)
def test_a_last_level_gets_what_it_needs_of_its_parents(lang, path, title):
    assert write(lang, path)["title"] == title


@pytest.mark.parametrize(
    ("lang", "price", "title"),
    [
        ("de", "Bis 50 €", "Sofas bis 50 €"),
        ("de", "< 50 €", "Sofas unter 50 €"),
        ("de", "50-100", "Sofas, Preis 50-100"),
        ("fr", "Moins de 50 €", "Sofas à moins de 50 €"),
        ("en", "$50 to $100", "Sofas, $50 to $100"),
        ("en", "$49.99", "Sofas"),
        ("de", "1.299,- €", "Sofas"),
    ],
)
def test_a_price_shows_only_as_a_range(lang, price, title):
    assert write(lang, "Sofas", price=price)["title"] == title


def test_a_slot_wins_over_the_path_and_a_named_product_is_no_browse_page():
    assert write("de", "Damen > Jacken", gender="Unisex")["title"] == "Unisex-Jacken"
    assert write("en", "Women > Coats", name="Aria", price="$50-$100")["title"] == "Aria Coats"
    assert write("en", "Coats", cost_price="$50-$100")["title"] == "Coats"


def test_confidence_falls_with_each_guess():
    pages = [
        write("de", "Jacken", color="rot"),
        write("de", "Herren > Jacken", color="rot"),
        write("de", "Jacken", color="rot", Verschluss="Knopf"),
        write("de", "Zorbix", color="rot", Verschluss="Knopf"),
        write("de", None, color="rot", Verschluss="Knopf"),
    ]
    confidences = [page["confidence"] for page in pages]
    assert confidences == sorted(set(confidences), reverse=True) and 0 < confidences[-1] < confidences[0] <= 1
