"""Training, in the thesis's order: the transition estimator, the decoder's choices on dev, the re-scorer."""

import logging
from collections.abc import Callable, Iterable, Iterator
from itertools import product
from typing import get_args

import numpy as np
from datasets import Dataset

from data_prep.errors import UserError
from data_prep.records import Record
from nmt.training import train
from titlegen.listings.baselines import usual_length
from titlegen.listings.thesis.examples import as_examples, sample_examples, write_examples
from titlegen.listings.thesis.features import Inputs, bleu_scores, sequence_inputs
from titlegen.listings.thesis.graph import Floats, Forest, Indices, Length, SetLength, in_batches
from titlegen.listings.thesis.regressors import Regressor
from titlegen.listings.thesis.stack_decoder import Hypotheses, decode, log_probability, shortlist
from titlegen.listings.thesis.system import Thesis
from titlegen.system import Training

log = logging.getLogger("titlegen")

SAMPLING_BEAM = 2


def fit_estimator(system: Thesis, training: Training) -> None:
    """Learn from prefixes drawn from the graphs, then also from those that the decoder reaches with what it learned."""
    settings = system.settings.estimator
    dev = [(batch, system.forest(batch)) for batch in in_batches(training.dev)]

    def evaluate() -> float:
        return _mean_bleu((batch, forest, system.decode(forest)) for batch, forest in dev)

    system.estimator = estimator = system.new_estimator()
    tables: list[Dataset] = []
    for number in range(1, settings.rounds + 1):
        name = f"estimator-{number}"
        tables.append(prefix_examples(system, training, name, sampled=number == 1))
        if isinstance(estimator, Regressor):
            sample = sample_examples(tables, estimator.max_examples, settings.training.seed)
            estimator.fit(sample["features"], sample["bleu"], settings.training.seed)
        else:
            train(estimator, as_examples(tables), evaluate, settings.training, training.checkpoints / name)


def prefix_examples(system: Thesis, training: Training, name: str, sampled: bool) -> Dataset:
    settings = system.settings
    random = np.random.default_rng(settings.estimator.training.seed)

    def noisy_log_probability(forest: Forest, hypotheses: Hypotheses) -> Floats:
        return log_probability(forest, hypotheses) + random.gumbel(size=len(hypotheses))

    def prefixes(forest: Forest) -> Hypotheses:
        if sampled:
            met = decode(forest, noisy_log_probability, 0.0, SAMPLING_BEAM, settings.decoder.max_words)
        else:
            met = system.decode(forest)
        # Short prefixes are few, and every title goes through them, so they are the last to be left out.
        return met.best(settings.estimator.prefixes, met.lengths * random.random(len(met)))

    return _examples(system, training, name, prefixes, system.estimator_inputs)


def choose_on_dev(system: Thesis, training: Training) -> None:
    """Replace the decoder's `auto` settings with those under which it writes the best dev titles."""
    decoder = system.settings.decoder
    lengths: list[Length] = (
        [decoder.length] if decoder.length != "auto" else [usual_length(training.train), *get_args(SetLength)]
    )
    restrictions = [decoder.eos_restriction] if decoder.eos_restriction != "auto" else [True, False]
    forests = [(batch, system.forest(batch)) for batch in in_batches(training.dev)]
    decoded = [(batch, forest, system.decode(forest)) for batch, forest in forests]
    scores = {
        choice: _mean_bleu(
            (batch, forest, shortlist(forest, met, *choice, decoder.candidates)) for batch, forest, met in decoded
        )
        for choice in product(lengths, restrictions)
    }
    length, restriction = max(scores, key=scores.__getitem__)
    log.info(f"decoder: length {length}, eos_restriction {restriction}, dev {scores[length, restriction]:.4f}")
    chosen = decoder.model_copy(update={"length": length, "eos_restriction": restriction})
    system.settings = system.settings.model_copy(update={"decoder": chosen})


def fit_rescorer(system: Thesis, training: Training) -> None:
    system.rescorer = system.new_rescorer()
    if system.rescorer is None:
        return
    forests = [(batch, system.forest(batch)) for batch in in_batches(training.dev)]
    dev = [(batch, forest, system.candidates(forest)) for batch, forest in forests]

    def evaluate() -> float:
        return _mean_bleu((batch, forest, system.rescore(forest, candidates)) for batch, forest, candidates in dev)

    def candidates(forest: Forest) -> Hypotheses:
        return system.candidates(forest).best(2 * system.settings.decoder.candidates)

    examples = as_examples([_examples(system, training, "rescorer", candidates, sequence_inputs)])
    train(system.rescorer, examples, evaluate, system.settings.rescorer.training, training.checkpoints / "rescorer")


def _examples(
    system: Thesis,
    training: Training,
    name: str,
    find: Callable[[Forest], Hypotheses],
    inputs: Callable[[Forest, Hypotheses], Inputs],
) -> Dataset:
    def labelled() -> Iterator[tuple[Indices, Inputs]]:
        for batch in in_batches(training.train):
            forest = system.forest(batch)
            if hypotheses := find(forest):
                yield hypotheses.owners, inputs(forest, hypotheses) | {"bleu": bleu_scores(forest, hypotheses, batch)}

    table = write_examples(labelled(), training.scratch / f"{name}.arrow")
    if not table:
        raise UserError("no training listing has a word in it; check that `listings` holds the sellers' titles")
    return table


def _mean_bleu(batches: Iterable[tuple[list[Record], Forest, Hypotheses]]) -> float:
    """Of each set's best-scoring hypothesis."""
    total, sets = 0.0, 0
    for records, forest, hypotheses in batches:
        total += bleu_scores(forest, hypotheses.best(1), records).sum()
        sets += len(records)
    return total / sets
