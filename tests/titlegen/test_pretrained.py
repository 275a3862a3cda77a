import shutil

import pytest
import tokenizers
import transformers

import titlegen
from data_prep.records import parse_records
from data_prep.sample.catalogue import pages
from titlegen import pretrained

PAGES = list(pages("de", 8))


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    """An untrained T5, with a tokenizer that knows the pages' words."""
    folder = tmp_path_factory.mktemp("t5")
    words = tokenizers.Tokenizer(tokenizers.models.WordLevel(unk_token="<unk>"))
    words.pre_tokenizer = tokenizers.pre_tokenizers.WhitespaceSplit()
    texts = [text for page in parse_records(PAGES) for text in (pretrained.as_plain_text(page, 1), *page.references)]
    words.train_from_iterator(texts, tokenizers.trainers.WordLevelTrainer(special_tokens=["<pad>", "</s>", "<unk>"]))
    words.post_processor = tokenizers.processors.TemplateProcessing("$A </s>", special_tokens=[("</s>", 1)])
    specials = {"pad_token": "<pad>", "eos_token": "</s>", "unk_token": "<unk>"}
    transformers.PreTrainedTokenizerFast(tokenizer_object=words, **specials).save_pretrained(folder)
    sizes = {"d_model": 32, "d_kv": 8, "d_ff": 32, "num_layers": 1, "num_heads": 2}
    config = transformers.T5Config(vocab_size=words.get_vocab_size() + 5, decoder_start_token_id=0, **sizes)
    transformers.set_seed(0)
    transformers.T5ForConditionalGeneration(config).save_pretrained(folder)
    return folder


def test_it_learns_its_titles_and_the_folder_needs_the_base_model_no_more(base, tmp_path):
    training = {"max_steps": 80, "learning_rate": 0.02, "evaluations": 2, "precision": "fp32"}
    settings = {"model": str(shutil.copytree(base, tmp_path / "base")), "training": training}
    titlegen.train(PAGES, tmp_path / "model", dev=PAGES, system="pretrained", settings=settings)
    shutil.rmtree(tmp_path / "base")
    results = list(titlegen.load(tmp_path / "model").generate(PAGES, n_best=2))
    assert [result["title"] for result in results] == [page["title"] for page in PAGES]
    assert all(result["alternatives"] for result in results)


def test_a_folder_without_a_model_is_named(tmp_path):
    (tmp_path / "empty").mkdir()
    with pytest.raises(titlegen.UserError, match="empty: cannot be opened as an encoder-decoder"):
        titlegen.train(PAGES, tmp_path / "model", system="pretrained", settings={"model": str(tmp_path / "empty")})


def test_without_transformers_the_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(pretrained, "find_spec", lambda _: None)
    with pytest.raises(titlegen.UserError, match=r"titlegen\[pretrained\]"):
        titlegen.train(PAGES, tmp_path, system="pretrained")


def test_a_record_as_plain_text():
    rows = [{"lang": "de", "slots": {"Color": ["rot", "weiß"], "brand": "Kalo"}}, {"listings": ["a", "b", "c", "b"]}]
    texts = [pretrained.as_plain_text(record, 2) for record in parse_records(rows)]
    assert texts == ["de | brand: Kalo | color: rot | color: weiß", "b | a"]
