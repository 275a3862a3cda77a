import numpy as np

from data_prep.corpora.embeddings import Embeddings, EmbeddingSettings
from data_prep.corpora.shared import Shared


def test_numbers_are_two_classes(shared):
    twelve, thousand, half, other_half = Shared.load(shared).embeddings.vectors(["12", "1000", "0.5", "2,5"])
    assert twelve.shape == (50,)
    assert np.array_equal(twelve, thousand)
    assert np.array_equal(half, other_half)
    assert not np.array_equal(twelve, half)


def test_an_unseen_word_lies_near_its_relatives(shared):
    vectors = Shared.load(shared).embeddings.vectors(["Wasserkochers", "Wasserkocher", "Chaises"])
    unseen, relative, stranger = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    assert unseen @ relative > unseen @ stranger


def test_training_is_repeatable_even_on_one_line(tmp_path):
    settings = EmbeddingSettings(buckets=100)
    first, second = (Embeddings.learn(["red boots"], settings, tmp_path).vectors(["boots"]) for _ in range(2))
    assert first.any()
    assert np.array_equal(first, second)
