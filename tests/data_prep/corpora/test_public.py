"""The public sets, from small synthetic files in the sources' layouts, which a server on loopback has."""

import hashlib
import io
import json
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from data_prep.corpora.public import sources
from data_prep.corpora.public.download import SETS
from data_prep.files import read_rows
from titlegen.cli import main
from titlegen.recipes.__main__ import main as run_recipe


def zipped(name, text):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(name, text)
    return content.getvalue()


def json_lines(*rows):
    return "".join(f"{json.dumps(row)}\n" for row in rows).encode()


OFFERS = "".join(f"kalo k{n} {word},{n},Kalo K{n}\n" for n in range(60) for word in ("kettle", "red")[: 1 + n % 2])
CAMERAS = [("Kalo ZX10 Kamera", "EUR"), ("Kalo zx-10 schwarz", "EUR"), ("Kalo Tasche für ZX10 Kamera", "EUR")]
GROCERIES = b"name,brand,grammage\n"
FILES = {
    "pricerunner_aggregate.csv": f"Product Title, Cluster ID, Cluster Label\n{OFFERS}".encode(),
    "sortable-products.txt": json_lines({"manufacturer": "Kalo", "family": "Zoom ", "model": "ZX-10"}),
    "sortable-listings.txt": json_lines(*({"title": title, "currency": currency} for title, currency in CAMERAS)),
    "myntra.zip": zipped(
        "styles.csv",
        "gender,articleType,baseColour,productDisplayName\n"
        "Men,Tshirts,Navy Blue,Kalo Men's Striped Navy Blue T-shirt with Pocket\n"
        "Men,Tshirts,Blue,Kalo Blue T-shirt\n",
    ),
    "rewe-north.csv": GROCERIES + 'Venmi Grüner Tee mit Minze 500ml,VENMI,"0,5l (1 l = 2 €)"\n'.encode(),
    "rewe-south.csv": GROCERIES + "Venmi Grüner Tee mit Minze 500ML,VENMI,500ml\nTee 20g,None,20g\n".encode(),
    "cdiscount.zip": zipped(
        "cdiscount_test.csv",
        "Libelle,Marque,Categorie3,Description\n"
        "Robe blanche en lin Orvel,ORVEL,ROBES - JUPES,Une robe pour la plage\n"
        "TAPIS VERT,AUCUNE,TAPIS,Un tapis très doux - Appelez le 01 23 45 67 89 - Vert\n",
    ),
    "e2e-dataset.zip": zipped("trainset.csv", "mr,ref\n"),
}


@pytest.fixture
def server(tmp_path, monkeypatch):
    """The files' own addresses lead to it too, so that no test can leave this machine."""
    folder, asked = tmp_path / "served", []
    folder.mkdir()

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            asked.append(self.path[1:])

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as served:
        served.folder, served.asked, served.url = folder, asked, f"http://127.0.0.1:{served.server_port}"
        assert FILES.keys() == sources.SOURCES.keys()
        for name, content in FILES.items():
            (folder / name).write_bytes(content)
            own = {"url": f"{served.url}/{name}?own", "sha256": hashlib.sha256(content).hexdigest()}
            monkeypatch.setitem(sources.SOURCES, name, own)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.chdir(tmp_path)
        threading.Thread(target=served.serve_forever, args=[0.01], daemon=True).start()
        yield served
        served.shutdown()


def download(*arguments):
    return main(["prepare", "download", *arguments, "--out=DATA"])


def records(folder, pattern):
    return [json.loads(line) for path in sorted(folder.glob(pattern)) for line in path.read_bytes().splitlines()]


@pytest.mark.parametrize("origin", ["their addresses", "a mirror", "a folder"])
def test_every_set_is_derived_and_credited(server, tmp_path, capsys, origin):
    options = {"their addresses": [], "a mirror": [f"--sources={server.url}/"], "a folder": ["--sources=served"]}
    assert download(*options[origin]) == 0
    expected = {"their addresses": [f"{name}?own" for name in FILES], "a mirror": list(FILES), "a folder": []}
    assert server.asked == expected[origin]
    printed, data = capsys.readouterr().out, tmp_path / "DATA"
    assert all(public.credit in printed for public in SETS.values())
    assert (data / "e2e/e2e-dataset.zip").read_bytes() == FILES["e2e-dataset.zip"]
    assert [page["slots"] for page in records(data, "slots/*.jsonl")] == [
        {"brand": "Venmi", "feature": "grün", "name": "Tee", "size": "0,5l", "with": "Minze"},
        {"brand": "Kalo", "category": "Tshirts", "color": "Navy Blue", "gender": "Men", "name": "Striped"}
        | {"with": "Pocket"},
        {"brand": "Orvel", "category": "Robe", "color": "blanc", "material": "lin"},
    ]
    assert (data / "slots/fr.mono.txt").read_text("utf-8") == "Un tapis très doux\n"
    (camera,) = records(data, "listings/cameras-de.*")
    assert (camera["title"], camera["listings"]) == ("Kalo Zoom ZX-10", ["Kalo ZX10 Kamera", "Kalo zx-10 schwarz"])
    sizes = {
        split: {len(row["listings"]) for row in read_rows(data / f"listings/pricerunner.{split}.jsonl")}
        for split in ("train", "test")
    }
    assert sizes == {"train": {1, 2}, "test": {2}}


def test_a_run_that_failed_goes_on_where_it_stopped(server, tmp_path, capsys):
    (server.folder / "rewe-south.csv").rename(tmp_path / "aside")
    assert download("slots") == 2
    assert "rewe-south.csv?own: cannot be fetched" in capsys.readouterr().err
    (tmp_path / "aside").rename(server.folder / "rewe-south.csv")
    server.asked.clear()
    assert download("slots") == 0
    assert server.asked == ["rewe-south.csv?own", "cdiscount.zip?own"]
    assert "slots-en is already in DATA" in capsys.readouterr().err
    assert not (tmp_path / "DATA/listings").exists()


@pytest.mark.parametrize("options", [[], ["--sources=served"]])
def test_a_file_with_another_hash_is_refused(server, tmp_path, capsys, options):
    (server.folder / "e2e-dataset.zip").write_bytes(b"<html>moved</html>")
    assert download("e2e", *options) == 2
    assert "has another SHA-256" in capsys.readouterr().err
    assert not list(tmp_path.glob("DATA/**/*.zip"))


@pytest.mark.parametrize(
    ("arguments", "message"), [(["offers"], "the sets are: pricerunner"), (["--sources=none"], "no such file; save")]
)
@pytest.mark.usefixtures("server")
def test_a_mistake_is_named(capsys, arguments, message):
    assert download(*arguments) == 2
    assert message in capsys.readouterr().err


@pytest.mark.usefixtures("server")
def test_a_user_s_file_is_not_replaced(tmp_path):
    theirs = tmp_path / "DATA/listings/pricerunner.dev.jsonl"
    theirs.parent.mkdir(parents=True)
    theirs.write_text("mine")
    assert download("pricerunner") == 2
    assert theirs.read_text() == "mine"


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("stdin", "options", "status"),
    [
        (io.StringIO("y\n"), [], 2),
        (Terminal("\n"), [], 2),
        (Terminal("y\n"), [], 0),
        (io.StringIO(), ["--download"], 0),
    ],
    ids=["no terminal", "declined", "accepted", "unasked"],
)
def test_a_recipe_offers_to_download_what_it_needs(server, tmp_path, monkeypatch, capsys, stdin, options, status):
    (tmp_path / "trial.yaml").write_text("""
title: Trial
groups:
  - {name: offers, optional: true, tests: {Offers: [listings/offers.test.jsonl]}, systems: {base: {}}}
  - {name: sets, tests: {Sets: [listings/pricerunner.test.jsonl]}, systems: {base: {}}}
""")
    monkeypatch.setattr("sys.stdin", stdin)
    assert run_recipe(["trial.yaml", *options]) == status
    printed = capsys.readouterr()
    assert "CC BY 4.0" in printed.err
    assert server.asked == ([] if status else ["pricerunner_aggregate.csv?own"])
    assert printed.out == ("" if status else f"{tmp_path / 'runs/trial/report.html'}\n")
