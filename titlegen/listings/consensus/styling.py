"""Learn a house style from a catalogue's titles, as far as those that are held out bear it out."""

import logging
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import numpy as np
from scipy import optimize, sparse, special

from data_prep.text.meaning import read_line
from titlegen.evaluation.sentence_bleu import title_bleu2
from titlegen.listings.consensus.labels import labels
from titlegen.listings.consensus.style import SHOWN, Style, familiarity, plain_senses, traits
from titlegen.listings.consensus.table import Array, Table
from titlegen.listings.consensus.writer import Writer
from titlegen.listings.offers import Offers
from titlegen.system import Request

log = logging.getLogger("titlegen")

FOLDS = 5
RESTRAINTS = (30.0, 5.0, 1.0)  # how hard the corrections are pulled towards zero
LIKENESSES = (0.0, 3.0)
WORD_SCALE = 4.0  # one word's correction is freer than a general one, since it can do less harm
CAUTION = 0.5  # standard errors that are taken off a gain
FAMILIAR_MARGIN = 0.8


def learn_style(sets: Sequence[Offers], default: Writer) -> Style | None:
    """None where no style writes the held-out titles better than the default does."""
    choices = list(product(RESTRAINTS, LIKENESSES))
    gains: dict[tuple[float, float], list[float]] = defaultdict(list)
    for fold in range(min(FOLDS, len(sets)) if len(sets) > 1 else 0):
        held_out = Table.of(sets[fold::FOLDS])
        lessons = _Lessons([offers for number, offers in enumerate(sets) if number % FOLDS != fold], default)
        before, styles = _scores(default, held_out), {restraint: lessons.style(restraint) for restraint in RESTRAINTS}
        for restraint, likeness in choices:
            writer = replace(styles[restraint], likeness=likeness).applied_to(default)
            gains[restraint, likeness] += list(_scores(writer, held_out) - before)
    sure = {choice: np.mean(own) - CAUTION * np.std(own) / len(own) ** 0.5 for choice, own in gains.items()}
    if not sure or sure[best := max(sure, key=sure.__getitem__)] <= 0:
        log.info("held out, these titles are written no better in a style of their own, so the default stays as it is")
        return None
    log.info(f"held out, these titles gain {np.mean(gains[best]):.3f} BLEU-2 from their own style")
    return _with_scope(replace(_Lessons(sets, default).style(best[0]), likeness=best[1]), sets)


def _scores(writer: Writer, table: Table) -> Array:
    titles = zip(writer.titles(table, Request()), table.sets, strict=True)
    return np.array([title_bleu2(title.text, offers.record.references) for title, offers in titles])


class _Lessons:
    """A logistic regression from the shipped logits to what the titles show."""

    def __init__(self, sets: Sequence[Offers], default: Writer) -> None:
        table = Table.of(sets)
        states, logits = default.read(table)
        counts = Counter(sense for offers in sets for sense in plain_senses(offers))
        self._senses = {sense: n for n, sense in enumerate(sorted(sense for sense in counts if counts[sense] > 1))}
        rows = [row for row, word in enumerate(table.words) if word.sense in self._senses]
        columns = [self._senses[table.words[row].sense] for row in rows]
        shape = len(table.words), len(self._senses)
        self._words = sparse.csr_array((np.full(len(rows), WORD_SCALE), (rows, columns)), shape)
        self._traits, self._logits = traits(states, logits), logits[:, SHOWN]
        self._targets = np.array(labels(table)).T[:, SHOWN]
        # A set counts the same however many sellers repeat it.
        self._weights = (self._targets >= 0) * (2 / np.diff(table.set_starts).clip(2))[table.set_of, None]
        self._spellings = _spellings(sets)

    def style(self, restraint: float) -> Style:
        split = self._traits.shape[1]

        def loss(flat: Array) -> tuple[float, Array]:
            changes = flat.reshape(-1, len(SHOWN))
            logits = self._logits + self._traits @ changes[:split] + self._words @ changes[split:]
            errors = self._weights * (special.expit(logits) - self._targets)
            value = (self._weights * (np.logaddexp(0, logits) - self._targets * logits)).sum()
            slopes = np.vstack([self._traits.T @ errors, self._words.T @ errors]) + restraint * changes
            return value + restraint * flat @ flat / 2, slopes.ravel()

        start = np.zeros((split + len(self._senses)) * len(SHOWN))
        found = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 60}).x
        changes = found.reshape(-1, len(SHOWN)).round(4)
        words = dict(zip(self._senses, (WORD_SCALE * changes[split:]).tolist(), strict=True))
        return Style(changes[:split].tolist(), words, 0.0, self._spellings)


def _spellings(sets: Sequence[Offers]) -> dict[str, str]:
    """Each word as the titles write it, where they agree. A first word's capital says nothing."""
    written = defaultdict(set)
    for offers in sets:
        for place, word in enumerate(read_line(offers.record.references[0]).words):
            if not word.role and (place or not word.text.istitle()):
                written[word.key].add(word.text)
    return {key: texts.pop() for key, texts in written.items() if len(texts) == 1}


def _with_scope(style: Style, sets: Sequence[Offers]) -> Style:
    """A set is strange if it is less familiar than nearly all of these are to the others."""
    senses = list(map(plain_senses, sets))
    counts = Counter(sense for own in senses for sense in own)
    shared = {sense for sense, count in counts.items() if count > 1}
    least = FAMILIAR_MARGIN * float(np.quantile([familiarity(own, shared) for own in senses], 0.05))
    languages = sorted({offers.language for offers in sets})
    return replace(style, languages=languages, vocabulary=sorted(counts), least_familiarity=least)
