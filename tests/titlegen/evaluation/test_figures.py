import pytest

from data_prep.errors import UserError
from data_prep.records import parse_records
from titlegen.evaluation.descriptions import DESCRIPTIONS
from titlegen.evaluation.figures import section_figures
from titlegen.evaluation.scored import score
from titlegen.evaluation.verdicts import judge
from titlegen.registry import SYSTEMS
from titlegen.system import Title

LISTINGS = [
    {"lang": "en", "listings": ["sony tv", "new sony tv"], "title": "Sony TV"},
    {"lang": "en", "listings": ["bosch fridge"], "title": "Bosch Fridge White"},
    {"lang": "de", "listings": ["lg oled", "oled"], "title": "LG OLED"},
    {"lang": "de", "listings": ["aeg herd"]},
]
TITLES = [
    Title("Sony TV", 0.9),
    Title("Bosch Fridge", 0.3, suggestions=["Bosch Fridge White", "Bosch Fridge Red"]),
    Title("", None, ["no-title"]),
    Title("SONY TV", 0.95),
]
BOSCH = 0.606531  # exp(1 - 3/2): all words right, one missing


def scored(rows, **outputs):
    return score(list(parse_records(rows)), outputs)


def values(scores):
    return {key: figures["value"] for key, figures in scores.items()}


def test_scores_cover_the_records_that_they_apply_to():
    figures = section_figures(scored(LISTINGS, ours=TITLES))
    ours = values(figures["scores"]["ours"])
    assert (figures["records"], figures["with_references"]) == (4, 3)
    assert (ours["bleu2"], ours["exact"], ours["invented"]) == pytest.approx(((1 + BOSCH) / 3, 1 / 3, 1 / 4), abs=1e-5)
    assert "omitted" not in ours
    assert figures["by_language"]["en"]["scores"]["ours"]["bleu2"]["value"] == pytest.approx((1 + BOSCH) / 2, abs=1e-5)
    assert {size: group["scores"]["ours"]["bleu2"]["value"] for size, group in figures["by_size"].items()} == {
        "1": BOSCH,
        "2": 0.5,
    }


def test_the_oracle_and_accepted_suggestions_are_scored_but_never_the_best():
    figures = section_figures(scored(LISTINGS, ours=TITLES))
    accepted = values(figures["scores"]["ours + suggestions"])
    assert (accepted["bleu2"], accepted["invented"]) == pytest.approx((2 / 3, 1 / 2))
    assert figures["scores"]["oracle"]["bleu2"]["value"] == pytest.approx((2 + BOSCH) / 3)
    assert figures["best"]["bleu2"] == "ours"


def test_records_without_references_leave_the_intervals_alone_and_malformed_ones_the_languages():
    rows = [LISTINGS[0], {"lang": "en", "listings": ["tv"]}, {"colour": "red"}]
    figures = section_figures(scored(rows, ours=TITLES[:3]))
    assert figures["scores"]["ours"]["chrf1"] == {"value": 100, "low": 100, "high": 100, "p": 1}
    assert (figures["malformed"], figures["languages"], figures["by_language"]) == (1, ["en"], {})


def test_an_output_may_not_take_the_oracles_name():
    with pytest.raises(UserError, match="'oracle'"):
        scored(LISTINGS, oracle=TITLES)


def test_the_surest_titles_are_published_first():
    ours = section_figures(scored(LISTINGS, ours=TITLES))["systems"]["ours"]
    assert [point["lowest_confidence"] for point in ours["publishing"][::9]] == [0.9, 0.3, None]
    assert ours["publishing"][0]["bleu2"] == 1
    assert ours["bleu2_confident_half"] == pytest.approx((1 + BOSCH) / 2, abs=1e-5)


def test_figures_without_references():
    figures = section_figures(scored([{"listings": row["listings"]} for row in LISTINGS], ours=TITLES))
    ours = figures["systems"]["ours"]
    assert list(figures["systems"]) == ["ours"]
    assert values(figures["scores"]["ours"]) == {"invented": 0.25}
    assert (ours["coverage"], ours["flagged"], ours["flags"]) == (0.75, 0.25, {"no-title": 1})
    assert (ours["duplicated"], ours["most_repeated"]) == (0.5, {"Sony TV": 2})
    assert (ours["length"]["median"], ours["length"]["max"]) == (7, 12)
    assert ours["confidence"]["histogram"] == [0, 0, 0, 1, 0, 0, 0, 0, 0, 2]


def test_slots_count_omissions_and_brands_and_a_language_leaves_out_who_lacks_it():
    rows = [
        {"lang": "en", "slots": {"brand": "iRobot", "category": "Mops"}, "title": "iRobot Mop"},
        {"lang": "de", "slots": {"color": "rot", "category": "Mantel"}, "title": "Roter Mantel"},
    ]
    english = [Title("iRobot Mop"), Title("", flags=["unsupported-language"])]
    figures = section_figures(scored(rows, english=english, joint=[Title("Irobot Mop"), Title("Roter Mantel")]))
    shares = {name: (each["omitted"]["value"], each["brand_kept"]["value"]) for name, each in figures["scores"].items()}
    assert shares == {"english": (0.5, 1), "joint": (0, 0)}
    assert (figures["best"]["omitted"], figures["best"]["brand_kept"]) == ("joint", "english")
    assert list(figures["by_language"]["de"]["scores"]) == ["joint"]


def test_the_checklist_scores_the_records_that_have_one():
    rows = [LISTINGS[0] | {"needs": ["Sony"]}, LISTINGS[1] | {"needs": ["White"], "never": ["Fridge"]}, *LISTINGS[2:]]
    figures = section_figures(scored(rows, ours=TITLES))
    ours = values(figures["scores"]["ours"])
    assert [ours[key] for key in ("publishable", "incomplete", "noisy", "invented")] == [0.5, 0.5, 0, 0.25]
    assert figures["systems"]["ours"]["publishing"][0]["publishable"] == 1
    assert figures["systems"]["ours"]["publishable_confident_half"] == 0.5
    assert "publishable" not in figures["by_language"]["de"]["scores"]["ours"]


@pytest.mark.parametrize(
    ("more", "winner", "loser"),
    [
        ({"title": "Sony Vista LED TV"}, "Sony Vista TV", "Sony TV"),
        ({"title": "Sony Vista LED TV", "needs": ["TV"]}, "Sony TV", "Sony Vista LED"),
        ({}, "Sony", "Sony Vista TV Pro"),
        ({}, "Sony Vista TV", "Sony LED TV"),
        ({}, "Radio", ""),
    ],
)
def test_which_title_wins(more, winner, loser):
    row = {"listings": ["sony vista led tv", "sony vista tv", "sony tv"], **more}
    doubtful = Title(winner, 0.1, ["conflict"])
    first, second, *_ = judge(scored([row], first=[doubtful], second=[Title(loser, 0.9)]), 0)
    assert first.rank < second.rank


def test_every_system_is_described():
    assert DESCRIPTIONS.keys() == SYSTEMS.keys()
