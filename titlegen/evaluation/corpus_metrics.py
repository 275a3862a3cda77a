"""sacrebleu's BLEU, chrF1 and TER, taken apart into statistics for each title, so that they can be resampled."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from rapidfuzz.distance import Levenshtein
from sacrebleu.metrics import BLEU, CHRF, TER
from sacrebleu.metrics.base import Metric
from sacrebleu.metrics.lib_ter import translation_edit_rate

from titlegen.evaluation.significance import Array

TER_BEAM = 25  # sacrebleu's edit distance is exact up to this many words


class CorpusMetric:
    """The one place that reaches into sacrebleu, by the same methods as its own significance tests."""

    def __init__(self, metric: Metric) -> None:
        self._metric = metric

    def statistics(self, titles: Iterable[str], references: Sequence[str]) -> list[list[float]]:
        """For each of one record's titles, the counts that sum to the corpus's."""
        metric = self._metric
        prepared = metric._extract_reference_info([metric._preprocess_segment(text) for text in references])
        return [metric._compute_segment_statistics(metric._preprocess_segment(title), prepared) for title in titles]

    def score(self, totals: Array) -> Array:
        """Not a number for a resample that drew no record with a reference."""
        scores = [self._metric._compute_score_from_stats(row).score for row in totals.tolist()]
        return np.where(totals.any(axis=1), scores, np.nan)

    def signature(self, reference_counts: set[int]) -> str:
        self._metric.num_refs = min(reference_counts) if len(reference_counts) == 1 else -1
        return str(self._metric.get_signature())


def bleu(lowercase: bool) -> CorpusMetric:
    return CorpusMetric(BLEU(lowercase=lowercase))


def chrf1(lowercase: bool) -> CorpusMetric:
    return CorpusMetric(CHRF(beta=1, lowercase=lowercase))


def ter(lowercase: bool) -> CorpusMetric:
    return CorpusMetric(_QuickTER(case_sensitive=not lowercase))


def corpus_bleu(titles: Iterable[str], references: Iterable[Sequence[str]], lowercase: bool = False) -> float:
    """Corpus BLEU, from 0 to 100. Each title has its own references, however many."""
    metric = bleu(lowercase)
    rows = [metric.statistics([title], own)[0] for title, own in zip(titles, references, strict=True)]
    return float(metric.score(np.sum(rows, axis=0, keepdims=True))[0]) if rows else 0.0


class _QuickTER(TER):
    """The same scores, without the slow search for shifts where that cannot change them."""

    def _compute_segment_statistics(self, hypothesis: str, ref_kwargs: dict[str, Any]) -> list[float]:
        words, references = hypothesis.split(), ref_kwargs["ref_words"]
        fewest = float("inf")
        for floor, is_exact, reference in sorted((*_fewest_edits(words, other), other) for other in references):
            if floor < fewest:
                fewest = min(fewest, floor if is_exact else translation_edit_rate(words, reference)[0])
        return [fewest, sum(map(len, references)) / len(references)]


def _fewest_edits(words: list[str], reference: list[str]) -> tuple[int, bool]:
    """A lower bound on TER's edits, and whether it is known to be reached."""
    longest = max(len(words), len(reference))
    unshifted = Levenshtein.distance(words, reference)
    # A shift costs an edit, and cannot mend a word that only one side has.
    shifted = 1 + longest - (Counter(words) & Counter(reference)).total() if unshifted > 1 else 1
    return min(unshifted, shifted), unshifted <= shifted and longest < TER_BEAM
