"""The report's list of titles, driven in headless Chromium."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import titlegen
from data_prep.files import write_rows
from data_prep.records import parse_records
from titlegen.evaluation import examples
from titlegen.evaluation.report import Section, write_report
from titlegen.flags import CONFIDENCE, MEANINGS

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on the PATH; on Debian: apt-get install chromium")

BRANDS = ("Sonar", "Kanon EOS", "Möwenpick")
NUMBERS = range(600)
MARKUP = '</script></dd><blink onclick="x">$\\bad$ {{ 7*7 }}'


def product(n):
    return f"{BRANDS[n % 3]} X{n} Kit"


# Each property goes by another divisor of the record's number, so a test can work out which records have it.
RECORDS = [
    {
        "id": f"p{n}",
        "lang": "de" if n % 2 else "en",
        "source": "north" if n % 7 else "south",
        "listings": [f"{product(n)} new", product(n)],
    }
    for n in NUMBERS
]
OURS = [
    {
        "title": product(n),
        "confidence": 1 - n / 1000,
        "flags": ["conflict"] * (n % 5 == 0) + ["shortened"] * (n % 11 == 0),
    }
    for n in NUMBERS
]
THEIRS = [{"title": product(n) + " Pro" * (n % 4 == 0)} for n in NUMBERS]


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=CHROMIUM) as browser:
        yield browser


@pytest.fixture
def visit(browser):
    """Opens an address with the network off. No script may fail, and nothing else may be fetched."""
    mishaps = []
    with browser.new_context(offline=True) as context:
        context.set_default_timeout(20_000)
        context.on("weberror", lambda error: mishaps.append(error.error))
        context.on("request", lambda request: request.is_navigation_request() or mishaps.append(request.url))

        def visit(address):
            page = context.new_page()
            page.goto(address)
            return drawn(page)

        yield visit
    assert mishaps == []


@pytest.fixture(scope="module")
def catalogue(tmp_path_factory):
    return report(tmp_path_factory.mktemp("page"), RECORDS, ours=OURS, theirs=THEIRS)


def report(folder, rows, sections=1, **outputs):
    for name, titles in outputs.items():
        write_rows(titles, folder / f"{name}.jsonl")
    section = Section("Shop", list(parse_records(rows)), {name: folder / f"{name}.jsonl" for name in outputs})
    write_report([section] * sections, folder / "report.html")
    return (folder / "report.html").as_uri()


def drawn(page):
    page.wait_for_selector("[aria-busy=true]", state="detached")
    return page


def choose(page, **choices):
    for name, value in choices.items():
        (page.fill if name == "q" else page.select_option)(f"[name={name}]", value)


def chosen(page, name):
    return page.locator(f"[name={name}] option:checked").text_content()


def ids(page):
    """Of every record that matches, page after page."""
    found = page.locator(".id").all_text_contents()
    while (button := page.locator("[data-part=next]")).is_visible() and button.is_enabled():
        button.click()
        found += page.locator(".id").all_text_contents()
    return found


def named(numbers):
    return [f"p{n}" for n in numbers]


def test_filters_combine(visit, catalogue):
    page = visit(catalogue)
    choose(page, q="sonar", view="flagged")
    flagged = [n for n in reversed(NUMBERS) if n % 3 == 0 and (n % 5 == 0 or n % 11 == 0)]  # the least sure first
    assert (page.input_value("[name=q]"), page.text_content("output")) == ("sonar", f"{len(flagged)} of 600 records")
    assert ids(page) == named(flagged)
    choose(page, lang="de", flag="conflict", source="north")
    assert ids(page) == named(n for n in flagged if n % 2 and n % 5 == 0 and n % 7)
    page.click("text=Clear the filters")
    assert page.text_content("output") == "600 of 600 records"


def test_counts_are_totals_and_only_a_page_is_drawn(visit, catalogue):
    page = visit(catalogue)
    choose(page, view="flagged")
    flagged = [n for n in NUMBERS if n % 5 == 0 or n % 11 == 0]
    assert (chosen(page, "view"), page.locator("article").count()) == (f"Flagged ({len(flagged)})", 20)
    assert ids(page) == named(reversed(flagged))


@pytest.mark.parametrize(
    ("query", "count"),
    [("eos kanon", 200), ("MOWENPICK", 200), ("wenpick", 200), ("kanon-eos", 200), ("p599", 1), ("x10 eos", 5)]
    # Not the language, a system, a flag or the page's own words, nor two letters inside a word
    + [(query, 0) for query in ("de", "ours", "conflict", "confidence", "en", "x5.9", "(", "[a-z]*\\")],
)
def test_the_search_reads_the_data_alone(visit, catalogue, query, count):
    page = visit(catalogue)
    choose(page, q=query)
    assert page.text_content("output") == f"{count} of 600 records"


def test_the_search_is_always_at_hand_and_shows_the_input_that_matches(visit, catalogue):
    page = visit(catalogue)
    page.locator("[data-part=next]").scroll_into_view_if_needed()
    expect(page.locator("[name=q]")).to_be_in_viewport()
    choose(page, q="mowen x599")
    assert page.locator("dd mark").all_text_contents() == ["Möwen", "X599"] * 2
    expect(page.locator("article")).to_be_in_viewport()


def test_a_view_can_be_sent_and_survives_back(visit, catalogue):
    def state(page):
        return chosen(page, "view"), page.input_value("[name=q]"), page.locator(".id").all_text_contents()

    page = visit(catalogue)
    choose(page, view="flagged")
    before = state(page)
    page.locator("[name=q]").press_sequentially("sonar")
    page.click("[data-part=next]")
    after = state(page)
    assert state(visit(page.url)) == after != before
    page.goto("about:blank")
    page.go_back()
    assert state(drawn(page)) == after
    page.go_back()  # the page's turn
    page.go_back()  # all of the search
    assert state(page) == before


def test_an_address_from_another_report_gives_menus_that_agree_with_the_list(visit, catalogue):
    page = visit(f"{catalogue}#view=constructor&system=gone&lang=it&page=99")
    assert [chosen(page, name) for name in ("view", "system", "lang")] == ["All records (600)", "All systems", "it (0)"]
    assert ids(page) == []


def test_each_section_keeps_its_own_filters(visit, tmp_path):
    page = visit(report(tmp_path, RECORDS[:30], sections=2, ours=OURS[:30]))
    page.fill("#part-1 [name=q]", "sonar")
    page.click("header >> text=Shop >> nth=1")
    page.click("#part-2 >> text=need a look first")
    assert visit(page.url).locator("output").all_text_contents() == ["10 of 30 records", "6 of 30 records"]


def test_an_unsure_title_names_what_the_sellers_also_say(visit, tmp_path):
    records = [{"listings": ["Kalo Grill red 26.5 in", "KALO Grill Kettle", "Kalo Kettle Grill"]}]
    page = visit(report(tmp_path, records, ours=[{"title": "Kalo Grill", "flags": ["unsure"]}]))
    assert "Sellers also say Kettle · red · 26.5 · in" in page.locator(".line").inner_text()


def test_a_flag_stands_beside_the_system_that_raised_it(visit, tmp_path):
    ours = [{"title": "Phone", "flags": ["conflict"], "disputed": ["64GB / 128GB"]}]
    plain = [{"title": "Phone"}]
    page = visit(report(tmp_path, [{"listings": ["Phone 64GB", "Phone 128GB"]}], a=plain, ours=ours, b=plain))
    lines = {
        line.locator(".names").inner_text(): line.locator(".flag").all_inner_texts()
        for line in page.locator(".line").all()
    }
    assert lines == {"a, b": [], "ours": [f"conflict {MEANINGS['conflict']}", "Disputed: 64GB / 128GB"]}


def test_any_two_systems_side_by_side(visit, tmp_path):
    rows = [
        {"id": n, "listings": ["sonar led tv", "tv 4k sonar vista"], "title": "Sonar Vista LED TV 4K"} for n in "abc"
    ]
    good, poor = {"title": "Sonar Vista LED TV 4K"}, {"title": "4K, Sonar led TV Pro"}
    page = visit(report(tmp_path, rows, base=[poor] * 3, nmt=[good, poor, good], gsd=[poor, good, good]))
    choose(page, system="nmt", against="gsd")
    assert page.locator("[data-part=wins] a").all_text_contents() == [
        "1 nmt wins",
        "1 gsd wins",
        "0 Neither wins",
        "1 Same title",
    ]
    first, second = page.locator("[data-part=about] p").all_inner_texts()
    assert ("NMT" in first, "generative-discriminative" in second) == (True, True)
    page.click("[data-part=wins] >> text=gsd wins")
    assert ids(page) == ["b"]
    assert page.locator(".names").all_text_contents() == ["reference", "nmt", "gsd wins"]
    marks = page.locator(".line").nth(1).locator(".word span")
    assert [(mark.inner_text(), mark.get_attribute("class")) for mark in marks.all()] == [
        ("4K", "moved"),
        ("led", "respelled"),
        ("Pro", "extra unsupported"),
    ]
    assert page.locator(".line").nth(2).locator(".extra").all_inner_texts() == ["Vista"]
    choose(page, system="", view="", q="vista")
    assert "Lacks Vista" in page.inner_text(".line >> nth=1")


def test_a_card_shows_the_nearest_of_many_references_and_the_checklist(visit, tmp_path):
    row = {"listings": ["oak desk"], "title": [*"ABCDE", "Oak L-Desk"], "needs": ["Oak", "Desk"]}
    page = visit(report(tmp_path, [row], ours=[{"title": "Oak"}]))
    assert page.locator(".reference .text").all_inner_texts() == [*"ABCD", "Oak L-Desk"]
    for text in ("5 of 6 references", "Must say Oak, Desk", "Lacks L-Desk", "Faults incomplete"):
        assert text in page.inner_text("article")


def test_two_systems_are_compared_without_references(visit, catalogue):
    page = visit(catalogue)
    choose(page, against="theirs", lang="en", source="south", view="first")
    assert ids(page) == named(n for n in NUMBERS if n % 28 == 0)
    assert set(page.locator(".extra:not(.key *)").all_inner_texts()) == {"Pro"}


def test_a_title_reads_as_written_with_its_sources_shown(visit, tmp_path):
    title = "G-Shock 😀 Cartouche d'encre"
    page = visit(report(tmp_path, [{"listings": ["G-Shock d'encre", "Shock Cartouche"]}], ours=[{"title": title}]))
    places = [word.bounding_box() for word in page.locator(".word").all()]
    page.check("[name=sources]")
    assert page.inner_text(".text") == title
    assert [word.bounding_box()["width"] for word in page.locator(".word").all()] == [box["width"] for box in places]
    assert page.inner_text(".sources") == "from listing 1: G-Shock · d'encre\nfrom listing 2: Cartouche"


def test_the_keyboard_reaches_all_of_a_words_sources_and_the_card_shows_them(visit, tmp_path):
    listings = ["Oak Table"] * 5 + ["Table"] * 300 + ["Round Table"]
    page = visit(report(tmp_path, [{"listings": listings}], ours=[{"title": "Oak Round Table"}]))
    assert "201 of 306 sellers’ listings" in page.inner_text(".input")
    page.focus("[name=sources]")
    for keys, origin, rows in ((["Tab", "Tab"], "listings 1–5", "1 2 3 4 5"), (["ArrowRight"], "listing 306", "306")):
        for key in keys:
            page.keyboard.press(key)
        assert page.evaluate("getComputedStyle(document.activeElement, '::after').content") == f'"from {origin}"'
        assert page.locator(".lit dt").all_text_contents() == rows.split()


def test_tab_reaches_every_control_and_title(visit, catalogue):
    page = visit(f"{catalogue}#system=ours&against=theirs&lang=de&page=2")
    wanted = page.locator("a, button, input, select, summary, .word:first-child").filter(visible=True)
    page.evaluate("addEventListener('focusin', ({ target }) => (target.dataset.reached = ''))")
    page.evaluate("document.body.tabIndex = -1; document.body.focus()")
    for _ in range(wanted.count() + page.locator(".scroll").count()):
        page.keyboard.press("Tab")
    assert wanted.count() > 40
    assert wanted.and_(page.locator(":not([data-reached])")).all_text_contents() == []
    page.press("[data-part=next]", "Enter")
    page.press("[name=q]", "Enter")
    assert (page.input_value("[name=page]"), page.text_content(":focus")) == ("3", "The titles")


@pytest.mark.parametrize("size", [(1280, 720), (390, 844)])
def test_an_editors_first_screen_says_what_to_do(visit, tmp_path, size):
    page = visit(report(tmp_path, RECORDS[:50], ours=OURS[:50]))
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    for text in ("40 can be published", "10 need a look first", MEANINGS["conflict"]):
        expect(page.get_by_text(text).first).to_be_in_viewport()
    assert CONFIDENCE in page.inner_text("main")
    assert page.evaluate("document.documentElement.scrollWidth") <= size[0]
    page.click("text=need a look first")
    assert ids(page) == named(range(45, -1, -5))
    page.click("tr:has-text('shortened') a")
    assert ids(page) == named(range(0, 50, 11))


def test_past_its_size_the_page_keeps_the_flagged_and_least_sure_and_says_so(visit, tmp_path, monkeypatch):
    monkeypatch.setattr(examples, "MOST_RECORDS", 20)
    page = visit(report(tmp_path, RECORDS[:50], ours=OURS[:50]))
    held = [n for n in range(50) if n % 5 == 0 or n % 11 == 0 or n >= 42]
    assert (chosen(page, "view"), ids(page)) == ("All records (50)", named(held))
    choose(page, lang="de")
    assert page.text_content("output") == "25 of 50 records"
    notes = page.locator("[data-part=notes]")
    expect(notes).to_contain_text(f"holds {sum(n % 2 for n in held)} of these 25 records")
    expect(notes).to_contain_text("The rest are in ours.jsonl")
    choose(page, view="flagged")
    expect(notes).to_be_empty()
    choose(page, q="sonar")
    expect(notes).to_contain_text("covers the 20 of 50 records")


def test_large_records_fill_the_page_sooner(visit, tmp_path, monkeypatch):
    monkeypatch.setattr(examples, "MOST_BYTES", 1)
    page = visit(report(tmp_path, RECORDS[:9], ours=OURS[:9]))
    assert ids(page) == ["p5"]
    assert "holds 1 of these 9 records" in page.inner_text("[data-part=notes]")


def test_pages_are_filtered_by_category(visit, tmp_path):
    rows = [{"id": kind, "lang": "de", "slots": {"Kategorie": kind, "Farbe": "rot"}} for kind in ("Hemd", "Hose")]
    page = visit(report(tmp_path, rows, ours=[{"title": "Rotes Hemd"}, {"title": "Hose"}]))
    choose(page, category="Hose")
    assert ids(page) == ["Hose"]
    assert "Omits Farbe: rot" in page.inner_text("article")


def test_a_product_shows_its_old_title_and_what_changed(visit, tmp_path):
    names = {"a": "Mug (Copy)", "b": "Kalo Jug"}
    rows = [{"id": id, "lang": "en", "slots": {"name": name, "brand": "Kalo"}} for id, name in names.items()]
    page = visit(report(tmp_path, rows, ours=list(titlegen.load().generate(rows))))
    page.click("text=Changed: 1 of 2 titles")
    expect(page.locator(".id")).to_have_text(["a"])
    shown = " ".join(page.inner_text("article").split())
    assert all(text in shown for text in ("before Mug (Copy)", "Kalo Mug", "Added brand: Kalo", "Removed Copy"))


def test_users_text_stays_text(visit, tmp_path):
    rows = [{"id": MARKUP, "source": MARKUP, "slots": {MARKUP: MARKUP}, "title": MARKUP, "needs": [MARKUP]}, {"a": 1}]
    titles = [{"title": MARKUP, "flags": [MARKUP, "__proto__"], "disputed": [MARKUP]}, {"title": ""}]
    page = visit(report(tmp_path, rows, ours=titles))
    choose(page, q="blink", flag=MARKUP)
    assert page.locator("blink, [onclick]").count() == 0
    assert page.text_content("article").count("{{ 7*7 }}") >= 9
