"""A language is one folder. The folders are read on import, so each case is a command of its own."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import titlegen
from data_prep.languages import COMMON, KNOWN
from data_prep.records import parse_record
from data_prep.text.grounding import ground

ROOT = Path(__file__).parents[2]
FOLDERS = ROOT / "tests/languages"


def generate(records, *options, folders=FOLDERS):
    return subprocess.run(
        [sys.executable, "-m", "titlegen", "generate", "-", *options],
        input="".join(json.dumps(record) + "\n" for record in records),
        env=os.environ | {"TITLEGEN_LANGUAGES": str(folders)},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )


def titles(records, *options, **where):
    run = generate([{"lang": "it", **record} for record in records], *options, **where)
    assert run.returncode == 0, run.stderr
    return [json.loads(line)["title"] for line in run.stdout.splitlines()]


def test_a_folder_names_the_noise_and_the_units_of_listings():
    noisy = [{"listings": ["Kalo Moka Classica - nuovo, spedizione gratuita"]}]
    sizes = [{"listings": ["Kalo Bollitore 1,5 litri", "Kalo Bollitore 1500 ml", "Kalo Bollitore 1,5 l"]}]
    clean, kettle = titles(noisy + sizes)
    assert clean == "Kalo Moka Classica"
    assert kettle in sizes[0]["listings"] or kettle == "Kalo Bollitore 1,5 L"
    assert "spedizione" in titles(noisy, folders="")[0]


@pytest.mark.parametrize("limit", [19, 23])
def test_a_limit_parts_no_negation_and_no_quantity_of_a_folder(limit):
    names = {"Kalo Biscotti": "senza Zucchero", "Kalo Bollitore": "1,5 litri"}
    sets = [{"listings": [f"{name} {end}", f"{name} nuovo"]} for name, end in names.items()]
    pages = [{"slots": {"Nome": f"{name} {end}"}} for name, end in names.items()]
    found = titles(sets + pages, f"--max-chars={limit}")
    assert found[2:] == list(names)
    for title, phrase in zip(found, names.values(), strict=False):
        assert title.startswith("Kalo") and len(title) <= limit
        assert len({word in title.lower() for word in phrase.lower().split()}) == 1, title


def test_a_folder_gives_the_grammar_of_slots():
    pages = [
        {"Categoria": "Scarpe", "Marca": "Kalo", "Colore": "Rosso", "Materiale": "Pelle", "Lacci": "No"},
        {"Categoria": "Stivali", "Colore": "nero", "Lacci": "Sì", "Materiale": "Non applicabile"},
    ]
    records = [{"slots": pages[0]}, {"slots": pages[1], "lang": "Italiano"}, {"slots": pages[0], "lang": None}]
    shoes = "Scarpe rosse Kalo in pelle senza lacci"
    assert titles(records) == [shoes, "Stivali neri con lacci", shoes]
    assert titles(records[:1], folders="") == [""]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("it/words.yaml", "negations: [non", "words.yaml: must be YAML"),
        ("it/words.yaml", "- non", "words.yaml: must be YAML with names"),
        ("it/words.yaml", "negation: non", "words.yaml: unknown group 'negation'; the groups are: accessories"),
        ("it/words.yaml", "negations: [non]", "words.yaml: negations: must be entries parted by commas"),
        ("it/words.yaml", "units: {volume: {litri: molti}}", "words.yaml: units: must be"),
        ("it/words.yaml", "values: {si: sì}", "words.yaml: values: unknown kind 'si'"),
        ("it/words.yaml", "marker_pattern: (", "words.yaml: marker_pattern: not a regular expression"),
        ("it/grammar.yaml", "order: [marca]", "grammar.yaml: it: unknown role 'marca'"),
        ("it/grammar.yaml", "head: middle", "grammar.yaml: it.head"),
        ("it/roles.yaml", "colore: {}", "roles.yaml: unknown role 'colore'"),
        ("it/roles.yaml", "color: [colore]", "roles.yaml: color: must be like"),
        ("it/nouns.tsv", "scarpe", "nouns.tsv: must be UTF-8 lines of two columns"),
        ("it/nouns.tsv", "scarpe\tfemminile", "nouns.tsv: scarpe: the class must be"),
        ("it/frequencies.txt.gz", "5.1 scarpe", "frequencies.txt.gz: must be gzipped"),
        ("spanish/words.yaml", "negations: no", "spanish/ is not one"),
    ],
)
def test_a_faulty_folder_gets_one_line_that_names_the_fault(tmp_path, name, content, message):
    shutil.copytree(FOLDERS, tmp_path, dirs_exist_ok=True)
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text(content, encoding="utf-8")
    run = generate(
        [{"lang": "it", "slots": {"category": "Scarpe", "color": "rosso", "feature": "non slip"}}], folders=tmp_path
    )
    assert (run.returncode, run.stdout) == (2, "")
    assert message in run.stderr and "Traceback" not in run.stderr


def test_the_manual_explains_every_group():
    manual = (ROOT / "docs/languages.md").read_text(encoding="utf-8")
    groups = {group for language in (*KNOWN.values(), COMMON) for group in language.words}
    assert {group for group in groups if f"`{group}`" not in manual} == set()


UNKNOWN_SCRIPTS = [
    "सूती कुर्ता नीला",
    "เสื้อยืดผ้าฝ้าย สีน้ำเงิน",
    "قَمِيص قُطْن أَحْمَر",
    "无线耳机 黑色",
    "ソニー・ヘッドホン 黒、軽量",
]


@pytest.mark.parametrize("text", UNKNOWN_SCRIPTS)
def test_an_unknown_script_passes_through_whole(text):
    records = [
        {"listings": [f"Kalo {text}", f"Kalo {text} - free shipping"]},
        {"slots": {"brand": "Kalo", "name": text}},
    ]
    assert [result["title"] for result in titlegen.load().generate(records)] == [f"Kalo {text}"] * 2


def test_a_limit_cuts_no_phrase_of_an_unknown_script():
    text = "चाय चीनी के बिना"  # tea without sugar; the negation comes last
    records = [{"listings": [f"Kalo {text}"]}, {"slots": {"brand": "Kalo", "name": text}}]
    of_listings, of_slots = (result["title"] for result in titlegen.load().generate(records, max_chars=17))
    assert of_listings in ("Kalo", "") and of_slots == text  # a product keeps its name before its brand


def test_values_that_differ_in_their_vowel_signs_are_no_repeats():
    [result] = titlegen.load().generate([{"lang": "en", "slots": {"category": "कील", "color": "काला"}}])
    assert result["title"] == "काला कील"


@pytest.mark.parametrize(
    ("text", "other"),
    [("सूती कुर्ता", "कुर्ती"), ("เสื้อ สีน้ำเงิน", "เสือ"), ("قَمِيص قُطْن", "قَطَن"), ("无线耳机 黑色", "无线耳塞")],
)
def test_words_of_an_unknown_script_are_traced_and_grounded_whole(text, other):
    for row, source in (({"listings": [text]}, 0), ({"slots": {"name": text}}, "name")):
        traced = ground(parse_record(row)).trace(f"{text} {other}")
        expected = [(word, (source,)) for word in text.split()] + [(other, ())]
        assert [(origin.word, origin.sources) for origin in traced] == expected
        assert not traced[-1].supported
