import random

import numpy as np
import pytest
import sacrebleu
from nltk.translate.bleu_score import SmoothingFunction, sentence_bleu

from data_prep.records import parse_record
from titlegen.evaluation import metrics
from titlegen.evaluation.corpus_metrics import corpus_bleu
from titlegen.evaluation.metrics import Scorer, oracle_title
from titlegen.evaluation.sentence_bleu import title_bleu2

WORDS = ["Sony", "sony", "TV", "4K", "55", "LED", "(black)", "für", "Café", "X-1", "2.5", "Pro"]


def random_corpus(size, longest):
    rng = random.Random(0)

    def text(shortest):
        return " ".join(rng.choices(WORDS, k=rng.randint(shortest, longest)))

    records = [
        parse_record({"listings": [text(1)], "title": [text(1) for _ in range(rng.randint(1, 3))]}) for _ in range(size)
    ]
    return records, [text(0) if rng.random() < 0.7 else record.references[-1] for record in records]


@pytest.mark.parametrize(("lowercase", "size", "longest"), [(False, 200, 7), (True, 200, 7), (False, 6, 30)])
def test_corpus_scores_and_signatures_are_sacrebleus_with_uneven_references(lowercase, size, longest):
    records, titles = random_corpus(size, longest)
    streams = [[(*record.references, None, None)[position] for record in records] for position in range(3)]
    scorer = Scorer(lowercase)
    (statistics,) = scorer.measure(records, [titles])
    originals = {
        "bleu": sacrebleu.BLEU(lowercase=lowercase),
        "chrf1": sacrebleu.CHRF(beta=1, lowercase=lowercase),
        "ter": sacrebleu.TER(case_sensitive=not lowercase),
    }
    expected = {key: original.corpus_score(titles, streams).score for key, original in originals.items()}
    assert {key: scorer.estimate(key, statistics[key]).value for key in expected} == pytest.approx(expected)
    assert scorer.signatures(records) == {key: str(original.get_signature()) for key, original in originals.items()}
    assert corpus_bleu(titles, [record.references for record in records], lowercase) == pytest.approx(expected["bleu"])


def test_sentence_bleu_is_nltks_with_smoothing_4():
    rng = random.Random(1)
    for _ in range(200):
        title, reference = (rng.choices("abcdef", k=rng.randint(2, 7)) for _ in range(2))
        expected = sentence_bleu([reference], title, (0.5, 0.5), SmoothingFunction().method4)
        assert title_bleu2(" ".join(title).upper(), [", ".join(reference)]) == pytest.approx(expected)


def test_the_oracle_is_the_listing_nearest_to_any_reference():
    record = parse_record({"listings": ["new sony tv", "sony bravia", "tv"], "title": ["LG OLED", "Sony Bravia"]})
    assert oracle_title(record) == "sony bravia"


def test_chunks_and_processes_change_nothing(monkeypatch):
    records, titles = random_corpus(30, 5)
    whole = Scorer().measure(records, [titles, titles[::-1]])
    monkeypatch.setattr(metrics, "CHUNK", 14)
    monkeypatch.setattr(metrics, "PARALLEL_FROM", 0)
    monkeypatch.setenv("TITLEGEN_THREADS", "2")
    np.testing.assert_equal(Scorer().measure(records, [titles, titles[::-1]]), whole)
