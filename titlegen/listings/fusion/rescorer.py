"""The discriminative model: it estimates the BLEU-2 of each title that the decoder proposes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import torch
from torch import Tensor, nn
from torch.nn import functional

from titlegen.evaluation.sentence_bleu import Reference, scoring_words
from titlegen.listings.fusion.batches import UNKNOWN
from titlegen.listings.fusion.candidates import Candidates
from titlegen.listings.fusion.search import Found

FEATURES = 18
NEGLIGIBLE = 0.01  # of the best hypothesis's probability
RANKING_SHARPNESS = 5.0

Tokens = tuple[int, ...]


@dataclass(slots=True)
class Proposals:
    """The decoder's belief about one set's reference: its hypotheses, each with its share of their probability."""

    candidates: Candidates
    found: Found
    additions: Sequence[str]
    beliefs: list[tuple[Tokens, float, Reference]] = field(init=False)
    titles: dict[Tokens, float] = field(init=False)  # the hypotheses without added words, as candidates
    mass: float = field(init=False)
    _texts: dict[Tokens, Reference] = field(init=False, default_factory=dict)
    _expectations: dict[Tokens, float] = field(init=False, default_factory=dict)

    def __post_init__(self) -> None:
        first, best = len(self.additions) + 1, self.found.hypotheses[0].score
        weighed = [(tuple(tokens), math.exp(score - best)) for tokens, score in self.found.hypotheses]
        total = sum([weight for _, weight in weighed])
        self.mass = total * math.exp(best)
        self.beliefs, self.titles = [], {}
        for tokens, weight in weighed:
            title = tuple([token - first for token in tokens if token > first])
            self.titles[title] = self.titles.get(title, 0.0) + weight / total
            if weight > NEGLIGIBLE:
                self.beliefs.append((tokens, weight / total, self.text(tokens)))

    def tokens(self, title: Tokens) -> Tokens:
        first = len(self.additions) + 1
        return tuple([one + first for one in title])

    def words(self, tokens: Tokens) -> list[str]:
        first, forms = len(self.additions) + 1, self.candidates.forms
        return [forms[one - first].text if one > first else self.additions[one - 1] if one else "?" for one in tokens]

    def text(self, tokens: Tokens) -> Reference:
        """What the measure sees of the decoder's tokens."""
        if tokens not in self._texts:
            scored = []
            for text in self.words(tokens):
                scored += [text] if text.isalnum() or text == "?" else scoring_words(text)
            self._texts[tokens] = Reference(scored)
        return self._texts[tokens]

    def expected_bleu(self, tokens: Tokens) -> float:
        if tokens not in self._expectations:
            own = self.text(tokens)
            self._expectations[tokens] = sum([weight * other.bleu2_of(own) for _, weight, other in self.beliefs])
        return self._expectations[tokens]

    def features(self, titles: Sequence[Tokens]) -> list[list[float]]:
        """[titles, FEATURES]"""
        candidates, relevance, share = self.candidates, self.found.relevance, self.found.share
        expected_length = unknown = 0.0
        for tokens, weight, reference in self.beliefs:
            expected_length += weight * reference.length
            unknown += weight * tokens.count(UNKNOWN)
        of_set = [self.mass, math.log(self.mass + 1e-4) / 4, 1 / len(candidates.listings), unknown / 2]
        of_set.append(candidates.offers.variants.is_unclear)
        rows = []
        for title in titles:
            tokens, probability = self.tokens(title), self.titles.get(title, 0.0)
            relevances, shares = [relevance[one] for one in title], [share[one] for one in title]
            codes = [share[one] for one in title if candidates.forms[one].word.is_code]
            length, made = self.text(tokens).length, [candidates.sources[one] for one in title].count(None)
            rows.append(
                [
                    self.expected_bleu(tokens),
                    probability,
                    math.log(probability + 1e-3) / 4,
                    length / 4,
                    (expected_length - length) / 2,
                    min(relevances),
                    sum(relevances) / len(title),
                    self.found.total_relevance - sum(relevances),
                    min(shares),
                    sum(shares) / len(title),
                    max(codes) if codes else 0.0,
                    min(len(codes), 3) / 2,
                    made / 2,
                    *of_set,
                ]
            )
        return rows


class Rescorer(nn.Module):
    """It corrects the decoder's own expectation, and untrained leaves that as it is."""

    shift: Tensor  # of the logit, so that confidence is right on average on dev
    familiar: Tensor  # a set that is less familiar than this goes to the default

    def __init__(self, width: int = 32) -> None:
        super().__init__()
        output = nn.Linear(width, 1)
        nn.init.zeros_(output.weight)
        nn.init.zeros_(output.bias)
        self.correction = nn.Sequential(nn.Linear(FEATURES, width), nn.Tanh(), output)
        self.register_buffer("shift", torch.zeros(()))
        self.register_buffer("familiar", torch.zeros(()))

    def logits(self, features: Tensor) -> Tensor:
        return (0.02 + 0.96 * features[..., 0]).logit() + self.correction(features)[..., 0]

    def estimate(self, features: Tensor) -> Tensor:
        return (self.logits(features) + self.shift).sigmoid()

    def forward(self, features: Tensor, scores: Tensor) -> Tensor:
        """`scores` is each title's true BLEU-2, [sets, titles], and negative for padding."""
        logits, present = self.logits(features), scores >= 0
        choice = (RANKING_SHARPNESS * logits).masked_fill(~present, -torch.inf).softmax(1)
        # The titles that may be chosen are the ones whose estimate must be right.
        weights = (choice.detach() + present / present.sum(1, keepdim=True)) / 2
        estimating = functional.binary_cross_entropy_with_logits(logits, scores.clamp(min=0), weights, reduction="sum")
        return (estimating - (choice * scores).sum()) / len(scores)

    def calibrate(self, features: Tensor, scores: Tensor, prior_sets: float = 5.0) -> None:
        """Shift the estimates until their mean meets that of the chosen titles' scores. Few sets shift them less."""
        logits, shift = self.logits(features).detach(), torch.zeros_like(self.shift)
        for _ in range(20):
            estimates = (logits + shift).sigmoid()
            slope = (scores - estimates).sum() - prior_sets * shift / 8
            shift += (slope / ((estimates * (1 - estimates)).sum() + prior_sets / 8)).clamp(-1, 1)
        self.shift = shift
