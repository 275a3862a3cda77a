"""`nmt`: titles as translation from linearized slots or joined listings, with the attention GRU."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import ClassVar

import torch
from pydantic import PositiveInt

from data_prep.corpora.linearization import COPIED, Symbol, as_tokens, is_symbol, slot_label
from data_prep.corpora.normalization import NormalizationSettings, Normalizer
from data_prep.corpora.placeholders import is_placeholder, restore
from data_prep.corpora.subwords import Subwords
from data_prep.errors import UserError
from data_prep.records import Kind, Record
from nmt.attention_gru import AttentionGRU, NetworkSettings
from nmt.checkpoints import load_weights, save_weights
from nmt.hardware import default_device
from nmt.training import TrainingSettings, train
from nmt.translator import SearchSettings, Translator
from nmt.vocabulary import END, Vocabulary
from titlegen.listings.baselines import most_frequent
from titlegen.system import Request, System, Title, Training


class TranslationSettings(NormalizationSettings):
    oversample: bool = True
    max_length: PositiveInt = 256  # tokens on either side; a longer input is cut and flagged `truncated`
    network: NetworkSettings = NetworkSettings()
    search: SearchSettings = SearchSettings()
    training: TrainingSettings = TrainingSettings(
        epochs=15, min_steps=500, max_steps=3000, learning_rate=0.003, evaluations=5
    )


class Translation(System[TranslationSettings]):
    kinds: ClassVar[tuple[Kind, ...]] = ("listings", "slots")
    settings_type = TranslationSettings
    needs_shared = True
    presets = {
        "paper": {
            "subwords": {"merges": 30_000},
            "network": {
                "embedding_size": 620,
                "hidden_size": 1000,
                "dropout": 0.2,
                "label_smoothing": 0,
                "source_shortcut": False,
            },
            "training": {
                "learning_rate": 0.0002,
                "schedule": "plateau",
                "decay": 0.9,
                "evaluations": None,
                "patience": 10,
                "epochs": 1000,
                "max_steps": None,
            },
        }
    }

    def generate(self, records: Sequence[Record], request: Request) -> list[Title]:
        sources = [self._normalizer.pieces(self._normalizer.source(self._view(record))) for record in records]
        kept = [source[: self.settings.max_length] for source in sources]
        encoded = [self._vocabulary.encode(as_tokens(source)) for source in kept]
        found = self._translator.translate(encoded, self._longest_title, request.n_best)
        hypotheses = [(index, hypothesis.tokens) for index, best in enumerate(found) for hypothesis in best]

        tokens = self._vocabulary.tokens
        masked = [(index, ids) for index, ids in hypotheses if not self._placeholders.isdisjoint(ids)]
        attention = iter(
            self._translator.attention([encoded[index] for index, _ in masked], [ids for _, ids in masked])
        )
        texts: list[list[str]] = [[] for _ in records]
        for index, ids in hypotheses:
            target = [tokens[token] for token in ids]
            plain = self._placeholders.isdisjoint(ids)
            texts[index].append(
                Subwords.join(target) if plain else restore(target, kept[index], next(attention).tolist())
            )

        titles = []
        for source, written in zip(sources, texts, strict=True):
            best, *others = dict.fromkeys(written or [""])
            flags = ["truncated"] if len(source) > self.settings.max_length else []
            titles.append(Title(best, flags=flags, alternatives=others))
        return titles

    def reads(self, column: str) -> bool:
        return Symbol(f"_{slot_label(column)}").token in self._vocabulary.ids

    def fit(self, training: Training) -> None:
        from nmt.parallel_corpus import Pair, ParallelCorpus
        from titlegen.evaluation.corpus_metrics import corpus_bleu

        self._normalizer = Normalizer.learn(self.settings, training.train, self.shared.subwords)
        pairs = (
            Pair(source, target, record.lang or "", COPIED in record.slots)
            for record in training.train
            for source, target in self._token_pairs(record)
        )
        corpus = ParallelCorpus(pairs, training.scratch / "pairs.bin")
        if not corpus.longest_target:
            raise UserError(f"every title is longer than max_length, {self.settings.max_length} tokens; raise it")
        self._vocabulary, self._longest_title = corpus.vocabulary, corpus.longest_target
        # Listings carry their own words, but slots are put into words only in a language that was learned.
        self.languages = None if "" in corpus.languages or training.train[0].listings else corpus.languages
        dev = list(training.dev)
        blind = [record.input_only() for record in dev]

        def dev_bleu() -> float:
            self._prepare_search()
            titles = [title.text for title in self.generate(blind, Request())]
            return corpus_bleu(titles, [record.references for record in dev])

        torch.default_generator.manual_seed(self.settings.training.seed)
        self._network = AttentionGRU(self.settings.network, self._fasttext_vectors())
        examples = corpus.examples(self.settings.oversample)
        train(self._network, examples, dev_bleu, self.settings.training, training.checkpoints / "gru")
        self._prepare_search()

    def save(self, folder: Path) -> None:
        self._normalizer.save(folder)
        self._vocabulary.save(folder / "vocabulary.json")
        save_weights(self._network, folder / "gru.safetensors")
        facts = {"longest_title": self._longest_title, "languages": self.languages and sorted(self.languages)}
        (folder / "corpus.json").write_text(json.dumps(facts))

    def load(self, folder: Path) -> None:
        self._normalizer = Normalizer.load(self.settings, folder)
        self._vocabulary = Vocabulary.load(folder / "vocabulary.json")
        facts = json.loads((folder / "corpus.json").read_bytes())
        self._longest_title, self.languages = (
            facts["longest_title"],
            facts["languages"] and frozenset(facts["languages"]),
        )
        vectors = torch.empty(len(self._vocabulary), self.shared.embeddings.dimensions)
        self._network = AttentionGRU(self.settings.network, vectors)
        load_weights(self._network, folder / "gru.safetensors")
        self._network.to(default_device()).eval()
        self._prepare_search()
        self._translator.translate([[END]], 1)  # the cell loads, or compiles: once here, rather than in each worker

    def _view(self, record: Record) -> Record:
        """What the network reads of a record."""
        return record

    def _training_views(self, record: Record) -> list[Record]:
        return [record]

    def _token_pairs(self, record: Record) -> Iterator[tuple[list[str], list[str]]]:
        for view, reference in product(self._training_views(record), record.references):
            source, target = map(as_tokens, map(self._normalizer.pieces, self._normalizer.pair(view, reference)))
            if len(target) < self.settings.max_length:
                yield source[: self.settings.max_length], target

    def _fasttext_vectors(self) -> torch.Tensor:
        """Each token's shared embedding, scaled so that its components are about 1 in size."""
        texts = ["" if is_symbol(token) else Subwords.join([token]) for token in self._vocabulary.tokens]
        vectors = torch.from_numpy(self.shared.embeddings.vectors(texts))
        return torch.nn.functional.normalize(vectors - vectors.mean(0)) * vectors.size(1) ** 0.5

    def _prepare_search(self) -> None:
        ids = self._vocabulary.ids
        self._placeholders = {ids[token] for token in ids if is_placeholder(token)}
        banned = [ids[token] for token in ids if is_symbol(token) and not is_placeholder(token) and ids[token] != END]
        self._translator = Translator(self._network, self.settings.search, banned)


class MostFrequentTranslation(Translation):
    """Thesis 5.8.2: learn from every (listing, reference) pair, and translate the most frequent listing."""

    kinds = ("listings",)

    def _view(self, record: Record) -> Record:
        return replace(record, listings=(most_frequent(record.listings),))

    def _training_views(self, record: Record) -> list[Record]:
        return [replace(record, listings=(listing,)) for listing in record.listings]
