import shutil

import pytest
from safetensors.numpy import load_file

import titlegen
from data_prep.sample.catalogue import listing_sets, pages
from titlegen import registry

SMALL = {
    "network": {"embedding_size": 32, "hidden_size": 48},
    "search": {"precision": "fp32"},
    "training": {"max_steps": 200, "batch_size": 32, "learning_rate": 0.02, "evaluations": 1},
}
BARELY = SMALL | {"training": {"max_steps": 3, "evaluations": 1}}
TEST_PAGES = [*pages("en", 20, "test"), *pages("fr", 20, "test")]


@pytest.fixture(scope="module")
def folder(shared, tmp_path_factory):
    out = tmp_path_factory.mktemp("nmt") / "model"
    settings = SMALL | {"normalization": "both", "placeholders": ["brand"]}
    titlegen.train([*pages("en", 400), *pages("fr", 200)], out, system="nmt", settings=settings, shared=shared)
    return out


def titles(model, records, **options):
    return [result["title"] for result in model.generate(records, **options)]


def test_one_model_writes_both_languages(folder):
    right = [
        title == page["title"]
        for title, page in zip(titles(titlegen.load(folder), TEST_PAGES), TEST_PAGES, strict=True)
    ]
    assert sum(right[:20]) >= 12
    assert sum(right[20:]) >= 12


def test_a_placeholder_carries_a_brand_never_seen(folder):
    page = {"lang": "en", "slots": {"brand": "Ω▁$brand & Söhne", "category": "Boots", "color": "Red"}}
    assert titles(titlegen.load(folder), [page]) == ["Ω▁$brand & Söhne Red Boots"]


def test_no_placeholder_is_left_in_any_alternative(folder):
    results = list(titlegen.load(folder).generate(TEST_PAGES, n_best=8))
    assert all(result["alternatives"] for result in results)
    assert not any("$" in text for result in results for text in result["alternatives"])


def test_titles_are_the_same_at_any_batch_size(folder):
    one, some, all_at_once = (
        titles(titlegen.load(folder, {"search": {"batch_size": n}}), TEST_PAGES) for n in (1, 7, 64)
    )
    assert one == some == all_at_once


def test_the_folder_is_complete_and_movable(folder, tmp_path):
    moved = shutil.copytree(folder, tmp_path / "moved", ignore=shutil.ignore_patterns("checkpoints"))
    assert titles(titlegen.load(moved), TEST_PAGES) == titles(titlegen.load(folder), TEST_PAGES)


def test_what_it_cannot_read_is_flagged(folder):
    records = [next(pages("de", 1)), {"lang": "en", "slots": {"category": "Boots " * 300}}]
    assert [result["flags"] for result in titlegen.load(folder).generate(records)] == [
        ["unsupported-language"],
        ["truncated"],
    ]


def test_most_frequent_nmt_reads_only_the_most_frequent_listing(shared, tmp_path):
    settings = SMALL | {"training": SMALL["training"] | {"max_steps": 80}}
    model = titlegen.train(
        listing_sets("en", 100), tmp_path / "m", system="most-frequent-nmt", settings=settings, shared=shared
    )
    kettle, drill = "Kalo AC-10 Kettle Red", "Venmi GK-200 Drill Blue"
    sets = [[kettle], [drill, kettle, kettle], [drill]]
    alone, outvoted, other = titles(model, [{"listings": listings} for listings in sets])
    assert alone == outvoted != other


@pytest.mark.parametrize(
    "changes",
    [
        {"normalization": "none"},
        {"subwords": {"library": "subword-nmt", "merges": 50}, "network": {"attention": "bahdanau", "hidden_size": 16}},
    ],
)
def test_other_settings_train_and_load(shared, tmp_path, changes):
    model = titlegen.train(
        listing_sets("de", 20), tmp_path / "m", system="nmt", settings=BARELY | changes, shared=shared
    )
    assert all(titles(model, listing_sets("de", 3, "test")))


@pytest.mark.parametrize(
    ("system", "network", "training"),
    [
        ("transformer", {"layers": 1, "heads": 2}, {"learning_rate": 0.005, "max_steps": 400}),
        ("nmt", {"cell": "lstm", "layers": 2}, {}),
    ],
)
def test_other_networks_learn_and_fill_their_placeholders(shared, tmp_path, system, network, training):
    settings = SMALL | {"normalization": "both", "placeholders": ["brand"]}
    settings |= {"network": SMALL["network"] | network, "training": SMALL["training"] | training}
    model = titlegen.train(pages("en", 300), tmp_path, system=system, settings=settings, shared=shared)
    page = {"lang": "en", "slots": {"brand": "Ωmega & Söhne", "category": "Boots", "color": "Red"}}
    assert titles(model, [page]) == ["Ωmega & Söhne Red Boots"]


def test_the_paper_preset_has_none_of_our_additions(shared, tmp_path):
    settings = BARELY | {"preset": "paper", "subwords": {"merges": 50}}
    titlegen.train(pages("en", 20), tmp_path, system="nmt", settings=settings, shared=shared)
    weights = load_file(tmp_path / "system/gru.safetensors")
    assert weights["vectors"].size == 0
    assert weights["output_weight"].shape == weights["embedding"].shape
    network = registry.create("nmt", {"preset": "paper"}).settings.network
    assert not any((network.layer_norm, network.sampled_gradient, network.source_shortcut, network.label_smoothing))


def test_the_paper_preset_has_the_published_sizes():
    settings = registry.create("nmt", {"preset": "paper"}).settings
    network, training = settings.network, settings.training
    assert (network.embedding_size, network.hidden_size, network.dropout) == (620, 1000, 0.2)
    assert (training.learning_rate, training.schedule, training.decay, training.patience) == (
        0.0002,
        "plateau",
        0.9,
        10,
    )
    assert (settings.subwords.merges, training.evaluations, training.max_steps) == (30_000, None, None)
