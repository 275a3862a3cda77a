import pytest
from hypothesis import given
from hypothesis import strategies as st

from data_prep.corpora.subwords import Subwords, SubwordSettings

LIBRARIES = ["sentencepiece", "subword-nmt", "none"]
CORPUS = ["Sony Headphones (black), 50mm", "Sony Kopfhörer d'été L@@K", "Sonos Headset black"] * 3


@pytest.fixture(scope="module", params=LIBRARIES)
def subwords(request):
    return Subwords.learn(CORPUS, SubwordSettings(library=request.param, merges=60))


@given(text=st.text() | st.text("So ny@▁￭␛<>/w$½™m²('1"))
def test_round_trip(subwords, text):
    assert Subwords.join(subwords.split(text)) == " ".join(text.split())


def test_a_word_has_the_same_pieces_next_to_punctuation(subwords):
    assert "|".join(subwords.split("black")) in "|".join(subwords.split("(black),"))


def test_a_frequent_word_is_one_piece(subwords):
    assert subwords.split("Sony") == ["▁Sony"]


def test_saved_and_loaded(subwords, tmp_path):
    subwords.save(tmp_path)
    assert Subwords.load(tmp_path).split("Sonic Headband") == subwords.split("Sonic Headband")


@pytest.mark.parametrize("library", LIBRARIES)
@pytest.mark.parametrize("corpus", [[], ["a"], ["ab cd"]])
def test_a_corpus_too_small_for_any_merge(library, corpus):
    assert Subwords.join(Subwords.learn(corpus, SubwordSettings(library=library)).split("ab x")) == "ab x"
