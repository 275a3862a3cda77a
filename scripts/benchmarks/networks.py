"""Our networks beside the peer's: the same subwords, sizes, kind of attention, batches, rate, steps and beam."""

import shutil
import time
from argparse import Namespace
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from operator import itemgetter

import numpy as np
import torch

from benchmarks import eole, eole_models
from benchmarks.commands import Figures, default_rates
from benchmarks.corpora import SlotCorpus
from benchmarks.eole import Decoded, Eole, Trained
from nmt.batching import by_length, pad
from nmt.hardware import default_device
from nmt.networks.embedded import EmbeddedNetwork
from nmt.networks.gru import AttentionGRU, GruSettings
from nmt.networks.network import Network
from nmt.networks.transformer import Transformer, TransformerSettings
from nmt.training import TrainingSettings, train
from nmt.translator import SearchSettings, Translator
from nmt.vocabulary import END

SEARCH = SearchSettings(beam_size=5, batch_size=256, length_penalty=1)
SEARCHES = {
    "ours": SEARCH,
    "ours, with no margin and the peer's rule for stopping": SEARCH.model_copy(
        update={"margin": None, "stop_early": True}
    ),
    "ours, with no margin and to the end": SEARCH.model_copy(update={"margin": None}),
}
EVALUATIONS = 5


def defaults_beside_peer(options: Namespace) -> Iterator[Figures]:
    """The default systems' whole commands against the peer's fastest decoding, that of a GRU that learns little."""
    peer, corpus = Eole(options.out / "peer"), SlotCorpus(options.data, 2000, options.out / "gru-512")
    settings = _gru_settings(256, 512)
    peer.train(corpus.folder, eole_models.fastest_gru(settings), _training(0.001, options.steps, 1))
    search = partial(peer.translate, corpus.folder, "test", SEARCH)
    yield from _in_turns({"peer": partial(_decoding, search, corpus)} | default_rates(options))


def gru_beside_peer(options: Namespace) -> Iterator[Figures]:
    sizes = [(256, 512, 2000, 0.001, options.steps), (620, 1000, 30_000, 0.0002, options.steps // 10)]
    for embedding, hidden, merges, rate, steps in sizes:
        corpus = SlotCorpus(options.data, merges, options.out / f"additive-gru-{hidden}")
        settings = _gru_settings(embedding, hidden)
        make = partial(AttentionGRU, settings, torch.zeros(len(corpus.vocabulary), 0))  # the peer has no fastText
        name = f"GRU {embedding}/{hidden}, {merges} merges"
        yield from _compare(options, name, corpus, make, eole_models.learning_gru(settings), rate, steps)


def transformer_beside_peer(options: Namespace) -> Iterator[Figures]:
    corpus = SlotCorpus(options.data, 2000, options.out / "transformer")
    settings = TransformerSettings(label_smoothing=0)
    make = partial(Transformer, settings, torch.zeros(len(corpus.vocabulary), 0))
    model = eole_models.transformer(settings)
    yield from _compare(options, "Transformer", corpus, make, model, 0.001, 2 * options.steps)


def _gru_settings(embedding: int, hidden: int) -> GruSettings:
    return GruSettings(
        embedding_size=embedding,
        hidden_size=hidden,
        directions="joined",  # as the peer's are
        attention="bahdanau",
        dropout=0.2,
        label_smoothing=0,
        source_shortcut=False,
    )


def _training(rate: float, steps: int, evaluations: int) -> TrainingSettings:
    return TrainingSettings(
        epochs=1000, max_steps=steps, learning_rate=rate, evaluations=evaluations, schedule="plateau", decay=1
    )


def _compare(
    options: Namespace,
    name: str,
    corpus: SlotCorpus,
    make: Callable[[], EmbeddedNetwork],
    peer_model: eole_models.Config,
    rate: float,
    steps: int,
) -> Iterator[Figures]:
    decodes = steps >= options.steps  # an undertrained model writes empty titles very fast
    peer, training = Eole(options.out / "peer"), _training(rate, steps, EVALUATIONS if decodes else 1)

    def turn() -> tuple[Trained, Trained, EmbeddedNetwork, list[float]]:
        theirs = peer.train(corpus.folder, peer_model, training)
        torch.manual_seed(training.seed)
        network, bleus = make(), []
        ours = _train(network, corpus, training, lambda: bleus.append(_dev_bleu(network, corpus) if decodes else 0))
        return ours, theirs, network, bleus

    # The seeds are fixed, so the turns differ only in their speed.
    turns = sorted((turn() for _ in range(options.turns)), key=lambda one: _ratio(*one[:2]))
    ours, theirs, network, bleus = turns[len(turns) // 2]
    yield {
        "training": f"{name}, {steps} steps, {eole.precision()}",
        "tokens_per_second": ours.tokens_per_second,
        "peer_tokens_per_second": theirs.tokens_per_second,
        "ratio": _ratio(ours, theirs),
        "each_turn": [round(_ratio(*one[:2]), 2) for one in turns],
        "dev_loss": ours.dev_loss,
        "peer_dev_loss": theirs.dev_loss,
    }
    if not decodes:
        return
    peer_bleus = [corpus.bleu("dev", peer.translate(corpus.folder, "dev", SEARCH, step)[1]) for step in theirs.seconds]
    goal = min(max(bleus), max(peer_bleus))
    own, peers = (
        next(seconds for seconds, bleu in zip(run.seconds.values(), scores, strict=True) if bleu >= goal)
        for run, scores in ((ours, bleus), (theirs, peer_bleus))
    )
    yield {"training": name, "dev_bleu": goal, "seconds": own, "peer_seconds": peers, "ratio": peers / own}
    searches = {"peer": partial(peer.translate, corpus.folder, "test", SEARCH)}
    if isinstance(network, Transformer):
        searches["CTranslate2"] = partial(peer.translate_with_ctranslate2, corpus.folder, SEARCH)
    searches |= {label: partial(_translate, network, corpus, "test", search) for label, search in SEARCHES.items()}
    yield from _in_turns({label: partial(_decoding, search, corpus) for label, search in searches.items()})


def _ratio(ours: Trained, theirs: Trained) -> float:
    return ours.tokens_per_second / theirs.tokens_per_second


def _decoding(search: Callable[[], Decoded], corpus: SlotCorpus) -> Figures:
    seconds, titles = search()
    return {
        "titles_per_second": len(titles) / seconds,
        "bleu": corpus.bleu("test", titles),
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


def _train(network: Network, corpus: SlotCorpus, training: TrainingSettings, observe: Callable[[], object]) -> Trained:
    """`observe` is called at each evaluation. A step's time runs from its batch to the next batch or evaluation."""
    starts: list[float] = []
    ends: list[float] = []
    tokens, losses, evaluated = [], [], []

    def end_step() -> None:
        if len(ends) < len(starts):
            ends.append(time.perf_counter())

    def collate(indices: np.ndarray) -> dict[str, torch.Tensor]:
        end_step()
        starts.append(time.perf_counter())
        batch = corpus.examples.collate(indices)
        tokens.append(int(batch["target"].count_nonzero()))
        return batch

    def evaluate() -> float:
        end_step()
        observe()
        losses.append(_dev_loss(network, corpus))
        evaluated.append(len(starts))
        return len(starts)  # so that the last weights are kept, as the peer's are

    shutil.rmtree(corpus.folder / "checkpoints", ignore_errors=True)
    train(network, replace(corpus.examples, collate=collate), evaluate, training, corpus.folder / "checkpoints")
    seconds, warm = np.subtract(ends, starts), len(tokens) // 5
    rate = sum(tokens[warm:]) / seconds[warm:].sum()
    return Trained(float(rate), losses[-1], {step: float(seconds[:step].sum()) for step in evaluated})


def _dev_loss(network: Network, corpus: SlotCorpus) -> float:
    pairs, encode = corpus.pairs["dev"], corpus.vocabulary.encode
    total = count = 0.0
    for indices in by_length([len(pair.source) for pair in pairs], 64):
        source = pad([encode(pairs[index].source) for index in indices]).to(default_device())
        target = pad([[*encode(pairs[index].target), END] for index in indices]).to(default_device())
        total += float(network(source, target)) * int(target.count_nonzero())
        count += int(target.count_nonzero())
    return total / count


def _dev_bleu(network: Network, corpus: SlotCorpus) -> float:
    return corpus.bleu("dev", _translate(network, corpus, "dev", SEARCH)[1])


def _translate(network: Network, corpus: SlotCorpus, split: str, search: SearchSettings) -> Decoded:
    start = time.perf_counter()
    sources = [corpus.vocabulary.encode(pair.source) for pair in corpus.pairs[split]]
    found, tokens = Translator(network, search).translate(sources, eole.MAX_LENGTH), corpus.vocabulary.tokens
    titles = [[tokens[token] for token in best.tokens] for best, *_ in found]
    return time.perf_counter() - start, titles
