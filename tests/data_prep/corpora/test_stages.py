from collections import Counter

import pytest

from data_prep.files import read_records, read_rows, write_rows
from data_prep.sample.catalogue import listing_sets, pages
from titlegen.cli import main


def prepare(stage, *arguments, out):
    assert main(["prepare", stage, *map(str, arguments), f"--out={out}"]) == 0
    return out


def test_the_sample_is_seeded_and_says_that_it_is_synthetic(sample):
    rows = list(read_rows(sample / "listings/de.test.jsonl"))
    assert rows == list(listing_sets("de", 20, "test")) != list(listing_sets("de", 20, "test", seed=2))
    assert all(row["synthetic"] for row in rows)


def test_a_split_loses_nothing_and_puts_no_title_on_two_sides(tmp_path):
    rows = [
        {"id": n, "listings": ["x"], "title": f"Title {n % 40}".upper() if n % 3 else f"title {n % 40}"}
        for n in range(200)
    ]
    write_rows(rows, tmp_path / "all.jsonl")
    out = prepare("split", tmp_path / "all.jsonl", out=tmp_path / "split")
    sides = [[record.id for record in read_records(out / f"{name}.jsonl")] for name in ("train", "dev", "test")]
    assert list(map(len, sides)) == [170, 10, 20]
    assert sum(len({number % 40 for number in side}) for side in sides) == 40


def test_oversampling_balances_the_languages(tmp_path):
    write_rows([*pages("en", 100), *pages("fr", 8)], tmp_path / "mix.jsonl")
    drawn = list(read_records(prepare("oversample", tmp_path / "mix.jsonl", out=tmp_path / "epoch.jsonl")))
    assert Counter(record.lang for record in drawn) == {"en": 100, "fr": 100}
    assert set(Counter(record.id.split("#")[0] for record in drawn).values()) == {1, 12, 13}


def test_monolingual_selection_keeps_long_lines_like_the_titles(sample, tmp_path):
    like, unlike = "Bottes noires en cuir pour femme", "Le retour est offert pendant trente jours"
    (tmp_path / "mono.txt").write_text(f"{unlike}\nBottes noires\n{like}\n", encoding="utf-8")
    files = tmp_path / "mono.txt", sample / "slots/fr.train.jsonl"
    both = list(read_records(prepare("monolingual", *files, out=tmp_path / "both.jsonl")))
    assert [(record.lang, *record.texts, *record.references) for record in both] == [
        ("fr", like, like),
        ("fr", unlike, unlike),
    ]
    assert list(read_records(prepare("monolingual", *files, "--set=keep=1", out=tmp_path / "one.jsonl"))) == both[:1]


def test_an_empty_monolingual_file_is_refused(sample, tmp_path, capsys):
    (tmp_path / "mono.txt").touch()
    files = map(str, (tmp_path / "mono.txt", sample / "slots/fr.train.jsonl"))
    assert main(["prepare", "monolingual", *files, f"--out={tmp_path / 'out.jsonl'}"]) == 2
    assert "no line of 5 tokens" in capsys.readouterr().err


@pytest.fixture
def two_pages(tmp_path):
    rows = [{"lang": "en", "slots": {"brand": brand}, "title": f"{brand} Boots"} for brand in ("Ann", "Bob")]
    write_rows(rows, tmp_path / "pages.jsonl")
    return tmp_path / "pages.jsonl"


def test_statistics(two_pages, tmp_path):
    (row,) = read_rows(prepare("statistics", two_pages, out=tmp_path / "figures.jsonl"))
    assert list(row.values()) == ["en", 2, 4, 5, 4, 0.2]


def test_normalized_text(two_pages, tmp_path):
    out = prepare("normalize", two_pages, "--set=normalization=tags", out=tmp_path / "text")
    assert (out / "corpus.src").read_text() == "<en> _brand $brand\n" * 2
    assert (out / "corpus.tgt").read_text() == "$brand Boots\n" * 2


def test_an_input_is_never_overwritten(two_pages, capsys):
    assert main(["prepare", "convert", str(two_pages), f"--out={two_pages}"]) == 2
    assert "choose another --out" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("stage", "name"),
    [
        ("sample", "README.txt"),
        ("sample", "slots/de.train.jsonl"),
        ("shared", "embeddings.bin"),
        ("shared", "subwords.model"),
        ("normalize", "corpus.tgt"),
        ("normalize", "placeholders.json"),
        ("split", "dev.jsonl"),
    ],
)
def test_a_stage_replaces_no_file_of_the_user_s(two_pages, tmp_path, capsys, stage, name):
    theirs = tmp_path / "out" / name
    theirs.parent.mkdir(parents=True)
    theirs.write_text("theirs")
    assert main(["prepare", stage, *([] if stage == "sample" else [str(two_pages)]), f"--out={tmp_path / 'out'}"]) == 2
    assert f"{theirs}: " in capsys.readouterr().err
    assert {path: path.read_text() for path in (tmp_path / "out").rglob("*") if path.is_file()} == {theirs: "theirs"}


def test_a_stage_replaces_its_own_files_until_they_are_edited(tmp_path):
    (tmp_path / "notes.txt").write_text("theirs")
    for size in (3, 2):
        prepare("sample", f"--set=train={size}", out=tmp_path)
        assert len(list(read_rows(tmp_path / "slots/en.train.jsonl"))) == size
    write_rows(pages("en", 9), tmp_path / "slots/en.train.jsonl")
    assert main(["prepare", "sample", f"--out={tmp_path}"]) == 2
    assert len(list(read_rows(tmp_path / "slots/en.train.jsonl"))) == 9


def test_a_stage_leaves_another_s_tokenizer(two_pages, tmp_path):
    out = prepare("shared", two_pages, "--set=embeddings.buckets=10", out=tmp_path / "shared")
    before = (out / "subwords.model").read_bytes()
    assert main(["prepare", "normalize", str(two_pages), "--set=normalization=tags", f"--out={out}"]) == 2
    assert (out / "subwords.model").read_bytes() == before
