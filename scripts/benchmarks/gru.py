"""Our attention GRU beside the peer's: the same subwords, sizes, batches, learning rate, steps and beam."""

import shutil
import time
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from operator import attrgetter, itemgetter
from pathlib import Path
from random import Random

import numpy as np
import torch

from benchmarks.commands import Figures, default_rates
from benchmarks.eole import Eole
from data_prep.corpora.linearization import Part, as_tokens
from data_prep.corpora.normalization import NormalizationSettings, Normalizer
from data_prep.corpora.subwords import Subwords, SubwordSettings
from data_prep.files import read_records
from data_prep.records import Record
from nmt.attention_gru import AttentionGRU, NetworkSettings
from nmt.batching import by_length, pad
from nmt.hardware import Precision, default_device, uses_bf16
from nmt.parallel_corpus import Pair, ParallelCorpus
from nmt.training import TrainingSettings, train
from nmt.translator import SearchSettings, Translator
from nmt.vocabulary import END, Vocabulary
from titlegen.evaluation.corpus_metrics import corpus_bleu

SEARCH = SearchSettings(beam_size=5, batch_size=256, length_penalty=1)
PLAIN_SEARCH = SEARCH.model_copy(update={"precision": "fp32", "margin": None})

Decoded = tuple[float, list[list[str]]]  # seconds, and each title's tokens


def beside_peer(options: Namespace) -> Iterator[Figures]:
    peer = Eole(options.out / "peer")
    precision: Precision = "bf16" if uses_bf16("auto", default_device()) else "fp32"
    records = {
        split: [record for path in sorted(options.data.glob(f"slots/*.{split}.jsonl")) for record in read_records(path)]
        for split in ("train", "dev", "test")
    }
    Random(1).shuffle(records["train"])  # the peer reads its corpus in order, and would see one language at a time
    sizes = [(256, 512, 2000, 0.001, options.steps), (620, 1000, 30_000, 0.0002, options.steps // 10)]
    for embedding, hidden, merges, rate, steps in sizes:
        folder = options.out / f"gru-{hidden}"
        pairs = _write_pairs(records, merges, folder)
        network = NetworkSettings(
            embedding_size=embedding, hidden_size=hidden, dropout=0.2, label_smoothing=0, source_shortcut=False
        )
        training = TrainingSettings(epochs=1000, max_steps=steps, learning_rate=rate, schedule="plateau", evaluations=1)
        peer_speed, peer_loss = peer.train(folder, network, training, precision)
        speed, loss, model, vocabulary = _train(pairs, network, training, folder)
        yield {
            "training": f"{embedding}/{hidden}, {merges} merges, {steps} steps, {precision}",
            "tokens_per_second": speed,
            "peer_tokens_per_second": peer_speed,
            "ratio": speed / peer_speed,
            "dev_loss": loss,
            "peer_dev_loss": peer_loss,
        }
        if steps == options.steps:  # an undertrained model writes empty titles very fast
            ours = partial(_translate, model, vocabulary, pairs["test"])
            searches = {
                "peer": partial(peer.translate, folder, SEARCH, precision),
                "ours": partial(ours, SEARCH),
                "ours in fp32, with no margin": partial(ours, PLAIN_SEARCH),
            }
            timed = {name: partial(_decoding, search, records["test"]) for name, search in searches.items()}
            yield from _in_turns(timed | default_rates(options))


def _decoding(search: Callable[[], Decoded], records: list[Record]) -> Figures:
    seconds, titles = search()
    return {
        "titles_per_second": len(titles) / seconds,
        "bleu": corpus_bleu(list(map(Subwords.join, titles)), [record.references for record in records]),
        "tokens_per_title": sum(map(len, titles)) / len(titles),
    }


def _in_turns(runs: Mapping[str, Callable[[], Figures]]) -> Iterator[Figures]:
    """Each one's median of three. They take turns, since a shared machine's speed drifts."""
    rounds = [{name: run() for name, run in runs.items()} for _ in range(3)]
    medians = {name: sorted((one[name] for one in rounds), key=itemgetter("titles_per_second"))[1] for name in runs}
    for name, figures in medians.items():
        yield {
            "decoding": name,
            **figures,
            "ratio": figures["titles_per_second"] / medians["peer"]["titles_per_second"],
        }


def _write_pairs(records: dict[str, list[Record]], merges: int, folder: Path) -> dict[str, list[Pair]]:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    normalizer = Normalizer.learn(NormalizationSettings(subwords=SubwordSettings(merges=merges)), records["train"])

    def tokens(parts: list[Part]) -> list[str]:
        return [token.strip() for token in as_tokens(normalizer.pieces(parts))]

    pairs = {}
    for split, found in records.items():
        sides = (normalizer.pair(record, record.references[0]) for record in found)
        pairs[split] = [Pair(tokens(source), tokens(target)) for source, target in sides]
        for ending, side in (("src", attrgetter("source")), ("tgt", attrgetter("target"))):
            (folder / f"{split}.{ending}").write_text("".join(" ".join(side(p)) + "\n" for p in pairs[split]), "utf-8")
    counts = Counter(token for pair in pairs["train"] for token in (*pair.source, *pair.target))
    (folder / "vocabulary.txt").write_text("".join(f"{token}\t{n}\n" for token, n in counts.most_common()), "utf-8")
    return pairs


def _train(
    pairs: dict[str, list[Pair]], settings: NetworkSettings, training: TrainingSettings, folder: Path
) -> tuple[float, float, AttentionGRU, Vocabulary]:
    corpus = ParallelCorpus(pairs["train"], folder / "pairs.bin")
    examples, vocabulary = corpus.examples(oversample=False), corpus.vocabulary
    torch.manual_seed(training.seed)
    network = AttentionGRU(settings, torch.zeros(len(vocabulary), 0))  # no fastText vectors: the peer has none
    starts, tokens = [], []

    def collate(indices: np.ndarray) -> dict[str, torch.Tensor]:
        starts.append(time.perf_counter())
        batch = examples.collate(indices)
        tokens.append(int(batch["target"].count_nonzero()))
        return batch

    def evaluate() -> float:
        starts.append(time.perf_counter())
        return -_dev_loss(network, vocabulary, pairs["dev"])

    loss = -train(network, replace(examples, collate=collate), evaluate, training, folder / "checkpoints")
    warm = len(tokens) // 5
    return sum(tokens[warm:]) / (starts[-1] - starts[warm]), loss, network, vocabulary


def _dev_loss(network: AttentionGRU, vocabulary: Vocabulary, pairs: list[Pair]) -> float:
    total = count = 0.0
    for indices in by_length([len(pair.source) for pair in pairs], 64):
        source = pad([vocabulary.encode(pairs[index].source) for index in indices]).to(default_device())
        target = pad([[*vocabulary.encode(pairs[index].target), END] for index in indices]).to(default_device())
        total += float(network(source, target)) * int(target.count_nonzero())
        count += int(target.count_nonzero())
    return total / count


def _translate(network: AttentionGRU, vocabulary: Vocabulary, pairs: list[Pair], search: SearchSettings) -> Decoded:
    start = time.perf_counter()
    found = Translator(network, search).translate([vocabulary.encode(pair.source) for pair in pairs], max_length=80)
    tokens = vocabulary.tokens
    titles = [[tokens[token] for token in best.tokens] for best, *_ in found]
    return time.perf_counter() - start, titles
