import pytest

import titlegen
from data_prep.errors import UserError
from data_prep.records import parse_record
from titlegen.channels import Channel

RULES = Channel(
    banned_words=(
        *("free shipping", "best", "free", "akku", "ohne", "balance", "leder", "64gb", "top", "bosch", "black"),
        *("faux", "replica", "pro", "pixel", "for", "ml", "hors", "soldes"),
    ),
    banned_characters="!$_*/®&",
)


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Sony A7 Best Camera", "Sony A7 Camera"),
        ("Sony A7 Camera - FREE SHIPPING", "Sony A7 Camera"),
        ("Sony A7 (best) Camera with Free Shipping", "Sony A7 Camera"),
        ("Sony A7, best, Camera", "Sony A7, Camera"),
        ("Acme Stiefel aus Leder für Damen", "Acme Stiefel für Damen"),
        ("Acme Black and White Rugs", "Acme White Rugs"),
        ("Sony® A7! *Camera* Battery/Charger", "Sony A7 Camera Battery Charger"),
        ("Sony Bestseller", "Sony Bestseller"),
        ("Sony A7 Fast Free Shipping", "Sony A7"),
        ("Acme Robe en soldes (M)", "Acme Robe (M)"),
        ("Acme Drill with Best Bits", "Acme Drill with Bits"),
    ],
)
def test_what_is_banned_goes_and_leaves_nothing_hanging(title, expected):
    assert RULES.conform(title, parse_record({"listings": [title]})) == expected
    assert not RULES.faults(expected)


@pytest.mark.parametrize(
    ("title", "brand"),
    [
        ("Best Friends Mug", "Best Friends"),
        ("Joghurt ja! 150g", "ja!"),
        ("Bosch GSR Schrauber", None),
        ("JOOP! Hemd", None),
        ("New Balance 574", None),
        ("Makita Schrauber ohne Akku", None),
        ("Acme Sugar Free Syrup", None),
        ("Apple iPhone 64GB", None),
        ("Acme Top-Lader", None),
        ("Philips HR2052/91", None),
        ("Acme AB_123 Mat 10*20", None),
        ("Amazon $50 Card", None),
        ("Drill Decker & Sons", None),
        ("Acme Faux Fur Coat", None),
        ("Acme Replica Helmet", None),
        ("Apple iPad 11 Pro", None),
        ("Acme Stand for Google Pixel", None),
        ("Acme Cola 24 x 330 ml", None),
        ("Acme Perceuse hors batterie", None),
    ],
)
def test_a_brand_a_model_or_the_meaning_is_flagged_and_not_damaged(title, brand):
    record = parse_record({"slots": {"brand": brand}} if brand else {"listings": [title]})
    assert RULES.conform(title, record) == title
    assert RULES.faults(title)


KALO = parse_record({"slots": {"brand": "Kalo"}})


@pytest.mark.parametrize(
    ("channel", "title", "expected", "flags"),
    [
        ("google", "Kalo Mug Buy 3 Get 1 Free!", "Kalo Mug", []),
        ("google", "SALE -25% Kalo Mug", "Kalo Mug", []),
        ("google", "Kalo Camera with Free Shipping", "Kalo Camera", []),
        ("google", "Kalo Tasse Sonderangebot blau", "Kalo Tasse blau", []),
        ("google", "KALO RAIN JACKET XL", "Kalo Rain Jacket XL", []),
        ("google", "Kalo Black Friday Shirt", "Kalo Black Friday Shirt", ["banned-word"]),
        ("google", "I ❤ NY Mug", "I ❤ NY Mug", ["banned-character"]),
        ("amazon", "USB C to USB C Cable with USB A Plug", "USB C to USB C Cable with USB A Plug", ["banned-word"]),
        ("amazon", "Salt Mill, Nut Mill and Spice Mill Set", "Salt Mill, Nut Mill and Spice Mill Set", ["banned-word"]),
        ("google", "Kalo Shipping Crate USB, 30% Cotton", "Kalo Shipping Crate USB, 30% Cotton", []),
        ("google", "Kalo Carnet de facture", "Kalo Carnet de facture", []),
        ("amazon", "Kalo Dog Bed Dog Mat Dog Blanket", "Kalo Dog Bed Dog Mat Blanket", []),
        ("amazon", "Steel Pan, Iron Pan, Copper Pan", "Steel Pan, Iron Pan, Copper Pan", ["banned-word"]),
        ("amazon", "Box of Tea of Kent of 9 cm x 9 cm x 9 cm", "Box of Tea of Kent of 9 cm x 9 cm x 9 cm", []),
        ("ebay", "SALE -25% Kalo Mug", "SALE -25% Kalo Mug", []),
    ],
)
def test_the_built_in_channels(channel, title, expected, flags):
    text, raised = Channel.load(channel).enforce(title, KALO)
    assert (text, sorted(set(raised))) == (expected, flags)


def test_a_brand_is_no_promotion_or_shouting_and_a_reviewer_settles_a_doubt():
    google, title = Channel.load("google"), "BEST PRICE Mattress"
    assert google.enforce(title, parse_record({"slots": {"brand": "BEST PRICE"}})) == (title, [])
    assert not google.faults("Kalo Black Friday Shirt")
    assert google.faults("Kalo Shirt - Free Shipping") == ["banned-word"]


@pytest.mark.parametrize(
    ("title", "limit", "expected"),
    [
        ("Überwurf für Gartenmöbel wasserdicht 200 x 160 x 70 cm", 48, "Überwurf für Gartenmöbel"),
        ("Regal Eiche L 200 x B 160 x H 70 cm braun", 30, "Regal Eiche"),
        ("Kalo Ring 18K Gold Plated", 20, "Kalo Ring"),
        ("Kalo Drill without Battery Pack", 27, "Kalo Drill"),
    ],
)
def test_a_title_that_is_too_long_keeps_whole_facts(title, limit, expected):
    assert Channel(max_chars=limit).enforce(title, KALO) == (expected, ["shortened", "cut"])


def test_generation_meets_a_users_channel(tmp_path):
    (tmp_path / "shop.yaml").write_text("max_chars: 32\nbanned_words: [wireless]\nbanned_characters: ['!']\n")
    records = [
        {"listings": ["Sony WH-1000XM4 Wireless Headphones Noise Cancelling Black"]},
        {"lang": "de", "slots": {"brand": "ja!", "category": "Joghurt"}},
    ]
    first, second = titlegen.load().generate(records, channel=tmp_path / "shop.yaml", n_best=3)
    assert first["title"].startswith("Sony WH-1000XM4")
    assert all(
        len(title) <= 32 and "Wireless" not in title for title in [first["title"], *first.get("alternatives", [])]
    )
    assert "ja!" in second["title"] and "banned-character" in second["flags"]


@pytest.mark.parametrize(("name", "limit"), [("google", 150), ("eBay", 80), ("amazon", 75), ("amazon-media", 200)])
def test_the_lower_limit_holds(name, limit):
    assert [Channel.load(name, given).max_chars for given in (None, 50, 500)] == [limit, 50, limit]


def test_a_wrong_channel_is_refused(tmp_path):
    with pytest.raises(UserError, match="amazon, ebay, google"):
        Channel.load("etsy")
    (tmp_path / "shop.yaml").write_text("length: 30\n")
    with pytest.raises(UserError, match=r"shop\.yaml.*max_chars"):
        Channel.load(tmp_path / "shop.yaml")
