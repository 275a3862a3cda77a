"""What the estimators see of a hypothesis (thesis tables 3.1, 3.4 and 3.5), and the score that they learn."""

import numpy as np
from numpy.typing import NDArray

from data_prep.records import Record
from titlegen.evaluation.sentence_bleu import Reference, scoring_words
from titlegen.listings.thesis.graph import LARGE_SET, PADDING, Floats, Forest, Indices
from titlegen.listings.thesis.stack_decoder import Hypotheses, log_probability

STATE_FEATURES = ("bigram model", "idf", "average position", "length", "ends a listing")
SET_FEATURES = ("set size", "average listing length")
FEATURES = STATE_FEATURES + SET_FEATURES
POSITION = STATE_FEATURES.index("average position")

# Units that bring the features near to 1.
WORDS = 6.0
NATS = 2.0

Inputs = dict[str, NDArray]  # a model's arguments; each has one row for each hypothesis


def prefix_inputs(forest: Forest, hypotheses: Hypotheses, embeddings: bool) -> Inputs:
    """For the transition estimator: the state at the last word, with the whole prefix's log-probability."""
    last, lengths = forest.targets[hypotheses.last_edges], hypotheses.lengths
    parts = [_states(forest, last, log_probability(forest, hypotheses), lengths), _of_sets(forest, hypotheses.owners)]
    if embeddings:
        total = sum(forest.vectors[nodes] for nodes in forest.targets[hypotheses.paths.T])
        parts += [forest.vectors[last], total / lengths[:, None]]
    return {"features": np.hstack(parts)}  # [hypotheses, 7 or 7 + 2 * dimensions]


def sequence_inputs(forest: Forest, hypotheses: Hypotheses) -> Inputs:
    """For the re-scorer: a state and an embedding for each word, and the set's features apart."""
    lengths = hypotheses.lengths
    paths = hypotheses.paths[:, : lengths.max()]
    nodes = forest.targets[paths]
    so_far = np.broadcast_to(np.arange(1, paths.shape[1] + 1), paths.shape)
    return {
        "states": _states(forest, nodes, forest.log_probabilities[paths], so_far),  # [hypotheses, words, 5]
        "vectors": forest.vectors[nodes],  # [hypotheses, words, dimensions]
        "context": _of_sets(forest, hypotheses.owners),  # [hypotheses, 2]
        "lengths": lengths,
    }


def bleu_scores(forest: Forest, hypotheses: Hypotheses, records: list[Record]) -> Floats:
    """Each hypothesis's BLEU-2, as it would be spelled, against the nearest of its record's references."""
    references = [[Reference(scoring_words(title)) for title in record.references] for record in records]
    paths = forest.targets[hypotheses.paths]
    pieces = {node: scoring_words(forest.spell(forest.node_owners[node], [node])) for node in np.unique(paths).tolist()}
    scores = []
    for owner, nodes in zip(hypotheses.owners.tolist(), paths.tolist(), strict=True):
        words = [piece for node in nodes if node != PADDING for piece in pieces[node]]
        scores.append(max(reference.bleu2(words) for reference in references[owner]))
    return np.array(scores)


def _states(forest: Forest, nodes: Indices, log_probabilities: Floats, lengths: Indices) -> Floats:
    columns = (
        log_probabilities / NATS,
        np.minimum(forest.idf[nodes], np.log(LARGE_SET)),
        forest.positions[nodes] / WORDS,
        lengths / WORDS,
        forest.ends_listing[nodes],
    )
    return np.stack(columns, axis=-1)


def _of_sets(forest: Forest, owners: Indices) -> Floats:
    return np.column_stack([np.minimum(forest.sizes[owners], LARGE_SET) ** -0.5, forest.mean_length[owners] / WORDS])
