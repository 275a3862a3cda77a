"""Tune feature weights on dev by pairwise ranking (Hopkins and May 2011)."""

from collections.abc import Callable, Sequence

import numpy as np
from sacrebleu import BLEU
from sklearn.linear_model import LogisticRegression

from data_prep.corpora.subwords import Subwords
from titlegen.evaluation.corpus_metrics import corpus_bleu
from titlegen.slots.phrase_based.decoder import Candidate

CANDIDATES = 30  # taken from each list in each round
SMALLEST_GAP = 5.0  # in sentence BLEU, for a pair to count


def tune(
    propose: Callable[[list[float]], list[list[Candidate]]],
    references: Sequence[Sequence[str]],
    weights: list[float],
    rounds: int,
) -> list[float]:
    """The weights of the round with the best corpus BLEU. `propose` gives each dev record's candidates, best first."""
    metric = BLEU(effective_order=True)
    pools: list[dict[tuple[float, ...], float]] = [{} for _ in references]
    tried = []
    for _ in range(rounds):
        lists = propose(weights)
        tried.append((corpus_bleu([Subwords.join(found[0].tokens) for found in lists], references), weights))
        for pool, found, wanted in zip(pools, lists, references, strict=True):
            for tokens, features in found[:CANDIDATES]:
                if tuple(features) not in pool:
                    pool[tuple(features)] = metric.sentence_score(Subwords.join(tokens), wanted).score
        gains = np.concatenate([_differences(pool) for pool in pools])
        if not len(gains):
            break
        ranker = LogisticRegression(fit_intercept=False)
        learned = ranker.fit(np.concatenate([gains, -gains]), np.repeat([1, 0], len(gains))).coef_[0]
        # Half a step: the pool shows only the neighbourhood of the weights so far.
        scale = np.abs(weights).sum() / max(np.abs(learned).sum(), 1e-9)
        weights = ((np.array(weights) + scale * learned) / 2).tolist()
    return max(tried, key=lambda attempt: attempt[0])[1]


def _differences(pool: dict[tuple[float, ...], float]) -> np.ndarray:
    """The best candidate's features, less those of each clearly worse one."""
    features, scores = np.array(list(pool)), np.array(list(pool.values()))
    return features[scores.argmax()] - features[scores < scores.max() - SMALLEST_GAP]
