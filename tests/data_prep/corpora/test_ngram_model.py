import math

import pytest

from data_prep.corpora.ngram_model import END, NgramModel

SENTENCES = [sentence.split() for sentence in ("red leather boots", "red wool hat", "blue leather boots", "boots")]


@pytest.mark.parametrize("order", [1, 2, 3])
@pytest.mark.parametrize("history", [[], ["red"], ["red", "leather"], ["never", "seen"]])
def test_probabilities_sum_to_one(order, history):
    model = NgramModel.learn(SENTENCES, order)
    _, context = model.extend(model.start, history)
    outcomes = {word for sentence in SENTENCES for word in sentence} | {END, "unknown"}
    assert sum(math.exp(model.log_probability(context, word)) for word in outcomes) == pytest.approx(1)


def test_order_matters_also_after_loading(tmp_path):
    NgramModel.learn(SENTENCES).save(tmp_path / "model.json")
    model = NgramModel.load(tmp_path / "model.json")
    assert model.perplexity(["blue", "wool", "hat"]) < model.perplexity(["hat", "wool", "blue"])
