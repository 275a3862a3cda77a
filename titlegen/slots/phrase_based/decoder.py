"""Stack search over source coverage, with recombination and future costs (Koehn 2010, chapter 6)."""

import heapq
import math
from collections.abc import Sequence
from operator import itemgetter, mul
from typing import NamedTuple

from data_prep.corpora.ngram_model import END, Gram, NgramModel
from titlegen.slots.phrase_based.alignment import Sentence
from titlegen.slots.phrase_based.phrase_table import Phrase, PhraseTable

# A candidate's features, in order, each with the weight that tuning starts from.
FEATURES = {
    "language_model": 0.5,
    "distortion": -0.1,
    "direct": 0.5,
    "inverse": 0.2,
    "rarity": -0.2,
    "words": 1.0,
    "phrases": -0.2,
}


class Candidate(NamedTuple):
    tokens: Sequence[str]
    features: Sequence[float]


class _Option(NamedTuple):
    start: int
    end: int
    covers: int  # one bit for each source position
    target: Phrase
    features: tuple[float, ...]  # all but the first two, which depend on what comes before
    score: float


class _Hypothesis(NamedTuple):
    outlook: float  # the score, and the best that the uncovered words could add
    score: float
    covered: int
    end: int
    context: Gram
    path: tuple[_Option, ...]


class StackDecoder:
    def __init__(self, table: PhraseTable, language_model: NgramModel, weights: Sequence[float], beam: int) -> None:
        self._table, self._model, self._beam = table, language_model, beam
        self._model_weight, self._distortion_weight, *self._phrase_weights = weights

    def decode(self, source: Sentence) -> list[Candidate]:
        """Complete translations, best first."""
        options = self._options(source)
        future = _FutureScores(len(source), options, self._model, self._model_weight)
        stacks: list[dict[tuple[object, ...], _Hypothesis]] = [{} for _ in range(len(source) + 1)]
        stacks[0][()] = _Hypothesis(0.0, 0.0, 0, 0, self._model.start, ())
        for size, stack in enumerate(stacks[:-1]):
            for _, score, covered, end, context, path in heapq.nlargest(self._beam, stack.values(), itemgetter(0)):
                for option in options:
                    if not covered & option.covers:
                        new_size, new_covered = size + option.end - option.start, covered | option.covers
                        complete = new_size == len(source)
                        fluency, new_context = self._model.extend(context, option.target + (END,) * complete)
                        new_score = score + option.score + self._model_weight * fluency
                        new_score += self._distortion_weight * abs(option.start - end)
                        # Complete hypotheses are not recombined: they are the n-best list.
                        key = (*path, option) if complete else (new_covered, option.end, new_context)
                        rival = stacks[new_size].get(key)
                        if rival is None or new_score > rival.score:
                            outlook = new_score + future[new_covered]
                            stacks[new_size][key] = _Hypothesis(
                                outlook, new_score, new_covered, option.end, new_context, (*path, option)
                            )
        return [self._candidate(found.path) for found in sorted(stacks[-1].values(), key=lambda found: -found.score)]

    def _options(self, source: Sentence) -> list[_Option]:
        options = []
        for start in range(len(source)):
            for end in range(start + 1, min(start + self._table.longest, len(source)) + 1):
                for target, *scores in self._table.translations(tuple(source[start:end])):
                    features = (*scores, len(target), 1)
                    score = sum(map(mul, features, self._phrase_weights))
                    options.append(_Option(start, end, (1 << end) - (1 << start), target, features, score))
        return options

    def _candidate(self, path: tuple[_Option, ...]) -> Candidate:
        tokens = [token for option in path for token in option.target]
        fluency, _ = self._model.extend(self._model.start, (*tokens, END))
        ends = (0, *(option.end for option in path))
        distortion = sum(abs(option.start - end) for option, end in zip(path, ends, strict=False))
        return Candidate(
            tokens, (fluency, distortion, *map(sum, zip(*(option.features for option in path), strict=True)))
        )


class _FutureScores(dict[int, float]):
    """For a coverage, the best score of the words still uncovered, leaving their order aside."""

    def __init__(self, length: int, options: list[_Option], model: NgramModel, model_weight: float) -> None:
        self[(1 << length) - 1] = 0.0
        self._starting: list[list[tuple[int, float]]] = [[] for _ in range(length)]
        for option in options:
            alone = option.score + model_weight * model.extend(("",) * len(model.start), option.target)[0]
            self._starting[option.start].append((option.covers, alone))

    def __missing__(self, covered: int) -> float:
        first_gap = (~covered & (covered + 1)).bit_length() - 1
        fitting = (
            score + self[covered | covers] for covers, score in self._starting[first_gap] if not covered & covers
        )
        self[covered] = max(fitting, default=-math.inf)
        return self[covered]
