import json
from html.parser import HTMLParser

import pytest

from titlegen.cli import main

MARKUP = '</dd><blink onclick="x">$\\bad$ {{ 7*7 }}'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += "" if self.lasttag in ("script", "style") else data


def write(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    numbers = range(12)
    records = [{"id": n, "listings": ["new tv", f"sony x{n} led tv"], "title": f"Sony X{n} LED TV"} for n in numbers]
    write(tmp_path / "test.jsonl", records)
    write(tmp_path / "ours.json", [{"id": n, "title": f"sony x{n} led tv", "confidence": n / 12} for n in numbers])
    (tmp_path / "theirs.txt").write_text("Sony Radio\n" * 12)
    return tmp_path


def report(folder, *arguments):
    assert main(["report", "--test", "test.jsonl", *arguments, "--out", "out/report.html"]) == 0
    (section,) = json.loads((folder / "out/report.json").read_text())["sections"]
    return Page((folder / "out/report.html").read_text(encoding="utf-8")), section


def test_the_page_shows_the_jsons_figures_and_needs_no_other_file(folder):
    page, section = report(folder, "mine=ours.json", "theirs.txt", "--note", "synthetic data")
    assert list(section["scores"]) == ["mine", "theirs", "oracle"]
    assert "mine leads with BLEU-2 1.000" in page.text
    assert (
        f"theirs with {section['scores']['theirs']['bleu2']['value']:.3f}; the difference is significant" in page.text
    )
    assert "Quality against the share published" in page.text
    assert "synthetic data" in page.text
    assert all(value.startswith(("data:", "#")) for name, value in page.attributes if name in ("src", "href"))


def test_lowercase_makes_the_corpus_scores_blind_to_case(folder):
    cased, lowered = (report(folder, "ours.json", *flag)[1]["scores"]["ours"] for flag in ([], ["--lowercase"]))
    assert [cased[key]["value"] for key in ("bleu", "ter")] == [0, 100]
    assert [lowered[key]["value"] for key in ("bleu", "chrf1", "ter")] == [100, 100, 0]


def test_users_text_stays_text(folder):
    slots = {MARKUP: MARKUP}
    write(folder / "test.jsonl", [{"id": MARKUP, "slots": slots, "title": MARKUP}, {"id": 2, "slots": slots}])
    write(folder / "a.jsonl", [{"id": given, "title": MARKUP, "flags": [MARKUP]} for given in (MARKUP, 2)])
    page, _ = report(folder, "<blink>$\\bad$=a.jsonl", "--title", MARKUP, "--note", MARKUP)
    assert "blink" not in page.tags
    assert "onclick" not in dict(page.attributes)
    assert page.text.count(MARKUP) >= 5


def test_a_production_run_with_bad_records_is_reported_and_traced(folder):
    write(folder / "test.jsonl", [{"listings": ["tv", "sony tv"]}, {"listings": []}, {"colour": "red"}])
    (folder / "a.txt").write_text("Sony TV Pro\n\n\n")
    page, section = report(folder, "a.txt", "--provenance", "words.jsonl")
    assert section["systems"]["a"]["coverage"] == pytest.approx(1 / 3, abs=1e-5)
    assert "BLEU" not in page.text
    first = json.loads((folder / "words.jsonl").read_text().split("\n")[0])
    assert [(word["word"], word["from"]) for word in first["words"]] == [("Sony", [2]), ("TV", [1, 2]), ("Pro", [])]


def test_the_page_leaves_out_what_says_nothing_about_the_run(folder):
    write(folder / "test.jsonl", [{"lang": lang, "listings": ["sony tv"]} for lang in ("en", "de")])
    (folder / "a.txt").write_text("Sony TV\nSony\n")
    (folder / "b.txt").write_text("Sony TV\nSony Radio\n")
    faithful, inventive = (report(folder, name)[0].text for name in ("a.txt", "b.txt"))
    for text in ("Faithfulness to the input", "German · 1 record", "How to read the figures", "Invented"):
        assert (text in faithful, text in inventive) == (False, True)
    assert "50.0% of b’s titles have a word or number that their input lacks" in inventive
    for text in ("Green marks", "Omitted", "Publishable", "Why they need a look", "quartiles"):
        assert text not in inventive


def test_green_has_one_meaning(folder):
    report(folder, "ours.json", "theirs.txt")
    html = (folder / "out/report.html").read_text(encoding="utf-8")
    differences = Page(html.partition("Paired differences")[2].partition("</details>")[0])
    assert [value for name, value in differences.attributes if name == "class"][2:5] == ["better", "worse", "worse"]


def test_a_language_that_no_system_writes_and_a_tie_are_said_in_words(folder):
    write(folder / "test.jsonl", [{"lang": lang, "slots": {"name": "TV"}, "title": "TV"} for lang in ("en", "it")])
    write(folder / "a.jsonl", [{"title": "TV"}, {"title": "", "flags": ["unsupported-language"]}])
    page, _ = report(folder, "a=a.jsonl", "b=a.jsonl")
    assert "No system writes this language" in page.text
    assert "a and b share the lead" in page.text


def test_a_system_that_wrote_nothing_scores_nothing(folder):
    (folder / "a.txt").write_text("\n" * 12)
    _, section = report(folder, "a.txt")
    assert [section["scores"]["a"][key]["value"] for key in ("bleu2", "bleu", "chrf1", "ter")] == [0, 0, 0, 100]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("ours.json --out ours.html", "ours.json: the report would overwrite"),
        ("ours.json --provenance test.jsonl", "test.jsonl: the report would overwrite"),
        ("ours.json --out report.json", "ends in .html"),
        ("a=ours.json a=theirs.txt", "two outputs are named 'a'"),
        ("a=", "is not NAME=OUTPUT"),
        ("a=absent.jsonl", "absent.jsonl"),
    ],
)
def test_a_mistake_ends_with_one_message_and_changes_no_file(folder, capsys, arguments, message):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert main(["report", "--test", "test.jsonl", *arguments.split()]) == 2
    assert message in capsys.readouterr().err
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize(
    "content",
    [b'[{"id": 1}]', b'{"format": 1, "title": "Spring", "sections": [{"name": "Shoes"}]}', b"{}\n{}\n", b"", b"\xff"],
)
def test_the_figures_replace_no_file_of_the_users(folder, capsys, content):
    (folder / "catalogue.json").write_bytes(content)
    assert main(["report", "--test", "test.jsonl", "ours.json", "--out", "catalogue.html"]) == 2
    assert "catalogue.json: is no report's figures" in capsys.readouterr().err
    assert (folder / "catalogue.json").read_bytes() == content
    assert not (folder / "catalogue.html").exists()


def test_a_page_that_nobody_named_replaces_only_a_report(folder):
    command = ["report", "--test", "test.jsonl", "ours.json"]
    (folder / "report.html").write_text("theirs")
    assert main(command) == 2
    assert (folder / "report.html").read_text() == "theirs"
    assert main([*command, "--out", "report.html"]) == main(command) == 0


def test_a_report_replaces_its_own_figures(folder):
    report(folder, "ours.json")
    (folder / "out/report.html").unlink()
    assert "theirs" in report(folder, "theirs.txt")[1]["scores"]
