"""Titles as translation from linearized slots or joined listings, with any network of `nmt.networks`."""

import json
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, TypeVar

import torch
from pydantic import PositiveInt, create_model

from data_prep.corpora.linearization import COPIED, Part, Symbol, as_tokens, is_symbol, slot_label
from data_prep.corpora.normalization import NormalizationSettings, Normalizer
from data_prep.corpora.placeholders import is_placeholder, restore
from data_prep.corpora.subwords import Subwords
from data_prep.errors import UserError
from data_prep.records import Kind, Record
from data_prep.settings import Settings
from nmt.checkpoints import load_weights, save_weights
from nmt.hardware import default_device
from nmt.networks.embedded import EmbeddedNetwork, EmbeddedSettings
from nmt.networks.gru import AttentionGRU, GruSettings
from nmt.networks.network import Network
from nmt.training import TrainingSettings, train
from nmt.translator import SearchSettings, Translator
from nmt.vocabulary import END, Vocabulary
from titlegen.listings.baselines import most_frequent
from titlegen.system import Request, System, Title, Training


class SequenceSettings(Settings):
    oversample: bool = True
    max_length: PositiveInt = 256  # tokens on either side; a longer input is cut and flagged `truncated`
    search: SearchSettings = SearchSettings()
    training: TrainingSettings = AttentionGRU.default_training


SettingsT = TypeVar("SettingsT", bound=SequenceSettings)


class SequenceToSequence(System[SettingsT]):
    """Training and search. A subclass says how records become tokens, how tokens become text, and which network."""

    kinds: ClassVar[tuple[Kind, ...]] = ("listings", "slots")
    network_name: ClassVar[str]  # of its weights' file and its checkpoints' folder
    _network: Network
    _vocabulary: Vocabulary

    @abstractmethod
    def _source(self, record: Record) -> Sequence[Part]: ...

    @abstractmethod
    def _pairs(self, record: Record) -> Iterator[tuple[list[str], list[str]]]:
        """The source's and the target's tokens of each example that a record gives."""

    @abstractmethod
    def _texts(self, sources: list[Sequence[Part]], targets: list[list[int]]) -> list[str]: ...

    @abstractmethod
    def _new_network(self) -> Network: ...

    def _banned(self) -> list[int]:
        return []

    def generate(self, records: Sequence[Record], request: Request) -> list[Title]:
        sources = list(map(self._source, records))
        kept = [source[: self.settings.max_length] for source in sources]
        encoded = [self._vocabulary.encode(as_tokens(source)) for source in kept]
        found = self._translator.translate(encoded, self._longest_title, request.n_best)
        repeated = [source for source, best in zip(kept, found, strict=True) for _ in best]
        texts = iter(self._texts(repeated, [hypothesis.tokens for best in found for hypothesis in best]))
        titles = []
        for source, hypotheses in zip(sources, found, strict=True):
            best, *others = dict.fromkeys([next(texts) for _ in hypotheses] or [""])
            flags = ["truncated"] if len(source) > self.settings.max_length else []
            titles.append(Title(best, flags=flags, alternatives=others))
        return titles

    def fit(self, training: Training) -> None:
        from nmt.parallel_corpus import Pair, ParallelCorpus
        from titlegen.evaluation.corpus_metrics import corpus_bleu

        longest = self.settings.max_length
        pairs = (
            Pair(source[:longest], target, record.lang or "", COPIED in record.slots)
            for record in training.train
            for source, target in self._pairs(record)
            if len(target) < longest
        )
        corpus = ParallelCorpus(pairs, training.scratch / "pairs.bin", self._vocabulary)
        if not corpus.longest_target:
            raise UserError(f"every title is longer than max_length, {longest} tokens; raise it")
        self._longest_title = corpus.longest_target
        # Listings carry their own words, but slots are put into words only in a language that was learned.
        self.languages = None if "" in corpus.languages or training.train[0].listings else corpus.languages
        dev = list(training.dev)
        blind = [record.input_only() for record in dev]

        def dev_bleu() -> float:
            self._prepare_search()
            titles = [title.text for title in self.generate(blind, Request())]
            return corpus_bleu(titles, [record.references for record in dev])

        torch.default_generator.manual_seed(self.settings.training.seed)
        self._network = self._new_network()
        examples = corpus.examples(self.settings.oversample)
        train(self._network, examples, dev_bleu, self.settings.training, training.checkpoints / self.network_name)
        self._prepare_search()

    def save(self, folder: Path) -> None:
        facts = {"longest_title": self._longest_title, "languages": self.languages and sorted(self.languages)}
        (folder / "corpus.json").write_text(json.dumps(facts))

    def load(self, folder: Path) -> None:
        """A subclass first loads the network."""
        facts = json.loads((folder / "corpus.json").read_bytes())
        self._longest_title = facts["longest_title"]
        self.languages = facts["languages"] and frozenset(facts["languages"])
        self._network.to(default_device()).eval()
        self._prepare_search()

    def _prepare_search(self) -> None:
        self._translator = Translator(self._network, self.settings.search, self._banned())


class TranslationSettings(SequenceSettings, NormalizationSettings):
    network: EmbeddedSettings


class Translation(SequenceToSequence[TranslationSettings]):
    """With a network that learns from scratch, on the shared subwords and embeddings."""

    needs_shared = True
    network_type: ClassVar[type[EmbeddedNetwork]]

    def reads(self, column: str) -> bool:
        return Symbol(f"_{slot_label(column)}").token in self._vocabulary.ids

    def fit(self, training: Training) -> None:
        self._normalizer = Normalizer.learn(self.settings, training.train, self.shared.subwords)
        self._vocabulary = Vocabulary()
        super().fit(training)

    def save(self, folder: Path) -> None:
        self._normalizer.save(folder)
        self._vocabulary.save(folder / "vocabulary.json")
        save_weights(self._network, folder / f"{self.network_name}.safetensors")
        super().save(folder)

    def load(self, folder: Path) -> None:
        self._normalizer = Normalizer.load(self.settings, folder)
        self._vocabulary = Vocabulary.load(folder / "vocabulary.json")
        vectors = torch.empty(len(self._vocabulary), self.shared.embeddings.dimensions)
        self._network = self.network_type(self.settings.network, vectors)
        load_weights(self._network, folder / f"{self.network_name}.safetensors")
        super().load(folder)

    def _source(self, record: Record) -> list[Part]:
        return self._normalizer.pieces(self._normalizer.source(record))

    def _pairs(self, record: Record) -> Iterator[tuple[list[str], list[str]]]:
        for reference in record.references:
            source, target = map(as_tokens, map(self._normalizer.pieces, self._normalizer.pair(record, reference)))
            yield source, target

    def _texts(self, sources: list[Sequence[Part]], targets: list[list[int]]) -> list[str]:
        tokens = self._vocabulary.tokens
        written = [[tokens[token] for token in target] for target in targets]
        masked = [index for index, pieces in enumerate(written) if any(map(is_placeholder, pieces))]
        encoded = [self._vocabulary.encode(as_tokens(sources[index])) for index in masked]
        attention = dict(zip(masked, self._translator.attention(encoded, [targets[i] for i in masked]), strict=True))
        return [
            restore(pieces, sources[index], attention[index].tolist()) if index in attention else Subwords.join(pieces)
            for index, pieces in enumerate(written)
        ]

    def _new_network(self) -> Network:
        texts = ["" if is_symbol(token) else Subwords.join([token]) for token in self._vocabulary.tokens]
        vectors = torch.from_numpy(self.shared.embeddings.vectors(texts))
        # Scaled so that their components are about 1 in size.
        vectors = torch.nn.functional.normalize(vectors - vectors.mean(0)) * vectors.size(1) ** 0.5
        return self.network_type(self.settings.network, vectors)

    def _banned(self) -> list[int]:
        ids = self._vocabulary.ids
        return [ids[token] for token in ids if is_symbol(token) and not is_placeholder(token) and ids[token] != END]


@cache
def translation_with(network: type[EmbeddedNetwork]) -> type[Translation]:
    """The system for a network that the registry names. It has that network's settings and defaults."""
    groups: dict[str, Any] = {
        "network": (network.settings_type, network.settings_type()),
        "training": (TrainingSettings, network.default_training),
    }
    settings = create_model("TranslationSettings", __base__=TranslationSettings, **groups)
    members = {"network_type": network, "network_name": network.__name__.lower(), "settings_type": settings}
    return type(f"{network.__name__}Translation", (Translation,), members)


class GruTranslationSettings(TranslationSettings):
    network: GruSettings = GruSettings()


class GruTranslation(Translation):
    """`nmt`: the attention GRU of Mathur et al."""

    network_type, network_name, settings_type = AttentionGRU, "gru", GruTranslationSettings
    presets = {
        "paper": {
            "subwords": {"merges": 30_000},
            "network": {
                "embedding_size": 620,
                "hidden_size": 1000,
                "dropout": 0.2,
                "label_smoothing": 0,
                "source_shortcut": False,
                "fasttext": False,
                "tied_output": False,
                "layer_norm": False,
                "sampled_gradient": False,
            },
            "search": {"margin": None},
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


class MostFrequentTranslation(GruTranslation):
    """Thesis 5.8.2: learn from every (listing, reference) pair, and translate the most frequent listing."""

    kinds = ("listings",)

    def _source(self, record: Record) -> list[Part]:
        return super()._source(replace(record, listings=(most_frequent(record.listings),)))

    def _pairs(self, record: Record) -> Iterator[tuple[list[str], list[str]]]:
        for listing in record.listings:
            yield from super()._pairs(replace(record, listings=(listing,)))
