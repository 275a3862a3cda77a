"""Learn a house style from a catalogue's titles, as far as those that are held out bear it out."""

import logging
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from scipy import optimize, sparse, special

from data_prep.text.meaning import read_line
from titlegen.evaluation.sentence_bleu import title_bleu2
from titlegen.listings.consensus.labels import labels
from titlegen.listings.consensus.style import MEASURE, SHOWN, Style, familiarity, habit_keys, plain_senses, traits
from titlegen.listings.consensus.table import Array, Table
from titlegen.listings.consensus.writer import Writer
from titlegen.listings.offers import Offers
from titlegen.system import Request

log = logging.getLogger("titlegen")

FOLDS = 5
# Each has a restraint, which pulls the corrections towards zero, and the style's `likeness`.
SPELLING_ONLY = (np.inf, 0.0)
CHOICES = (SPELLING_ONLY, (20.0, 1.5), (3.0, 3.0))
WORD_SCALE = 4.0  # one word's correction is freer than a general one, since it can do less harm
FAMILIAR_MARGIN = 0.5
CLEAR_HABIT = 0.7


def learn_style(sets: Sequence[Offers], default: Writer, earlier: Style | None = None) -> Style | None:
    """It goes on from the `earlier` one, which stays as it is where the held-out titles show nothing new."""
    start = earlier or Style()
    gains = _held_out_gains(sets, default, start) if len(sets) > 1 else {SPELLING_ONLY: np.zeros(1)}
    # Less one standard error, so that a few lucky titles don't bring in a style.
    sure = {choice: own.mean() - own.std() / len(own) ** 0.5 for choice, own in gains.items()}
    if sure[best := max(sure, key=sure.__getitem__)] <= 0:
        log.info("held out, these titles are written no better in a style of their own, so nothing is changed")
        return earlier and _with_scope(earlier, sets)
    log.info(f"held out, these titles gain {gains[best].mean():.3f} BLEU-2 from their own style")
    return _with_scope(_Lessons(sets, default, start).style(*best), sets)


def _held_out_gains(sets: Sequence[Offers], default: Writer, start: Style) -> dict[tuple[float, float], Array]:
    """For each of `CHOICES`, what each title gains from a style that is learned without it."""
    gains: dict[tuple[float, float], list[Array]] = defaultdict(list)
    for fold in range(min(FOLDS, len(sets))):
        held_out = Table.of(sets[fold::FOLDS])
        lessons = _Lessons([offers for number, offers in enumerate(sets) if number % FOLDS != fold], default, start)
        before = _scores(start.applied_to(default), held_out)
        for choice in CHOICES:
            gains[choice].append(_scores(lessons.style(*choice).applied_to(default), held_out) - before)
    return {choice: np.concatenate(own) for choice, own in gains.items()}


def _scores(writer: Writer, table: Table) -> Array:
    titles = zip(writer.titles(table, Request()), table.sets, strict=True)
    return np.array([title_bleu2(title.text, offers.record.references) for title, offers in titles])


class _Lessons:
    """A logistic regression from an earlier style's logits to what the titles show."""

    def __init__(self, sets: Sequence[Offers], default: Writer, start: Style) -> None:
        table = Table.of(sets)
        states, logits = default.read(table)
        mentions = [pair for column in habit_keys(table) for pair in enumerate(column)]
        counts = Counter(key for _, key in {(table.set_of[row], key) for row, key in mentions})
        self._keys = {key: number for number, key in enumerate(sorted(key for key in counts if counts[key] > 1))}
        rows = [row for row, key in mentions if key in self._keys]
        columns = [self._keys[key] for _, key in mentions if key in self._keys]
        shape = len(table.words), len(self._keys)
        self._words = sparse.csr_array((np.full(len(rows), WORD_SCALE), (rows, columns)), shape)
        self._traits, self._logits = traits(states, logits), start.moved(table, states, logits)[:, SHOWN]
        self._targets = np.array(labels(table)).T[:, SHOWN]
        # A set counts the same however many sellers repeat it.
        self._weights = (self._targets >= 0) * (2 / np.diff(table.set_starts).clip(2))[table.set_of, None]
        words, units = _spellings(sets)
        self._start = replace(start, spellings=start.spellings | words, units=start.units | units)

    def style(self, restraint: float, likeness: float) -> Style:
        if restraint == np.inf:
            return self._start
        split = self._traits.shape[1]

        def loss(flat: Array) -> tuple[float, Array]:
            changes = flat.reshape(-1, len(SHOWN))
            logits = self._logits + self._traits @ changes[:split] + self._words @ changes[split:]
            errors = self._weights * (special.expit(logits) - self._targets)
            value = (self._weights * (np.logaddexp(0, logits) - self._targets * logits)).sum()
            slopes = np.vstack([self._traits.T @ errors, self._words.T @ errors]) + restraint * changes
            return value + restraint * flat @ flat / 2, slopes.ravel()

        zeros = np.zeros((split + len(self._keys)) * len(SHOWN))
        found = optimize.minimize(loss, zeros, jac=True, method="L-BFGS-B", options={"maxiter": 60}).x
        changes, start = found.reshape(-1, len(SHOWN)).round(4), self._start
        words = {
            key: (WORD_SCALE * change + start.words.get(key, 0)).tolist()
            for key, change in zip(self._keys, changes[split:], strict=True)
        }
        general = (changes[:split] + (start.general or 0)).tolist()
        return replace(start, general=general, words=start.words | words, likeness=max(likeness, start.likeness))


def _spellings(sets: Sequence[Offers]) -> tuple[dict[str, str], dict[str, str]]:
    """Each word, and each unit, as the titles mostly write it. A first word's capital says nothing."""
    words, units = defaultdict[str, Counter[str]](Counter), defaultdict[str, Counter[str]](Counter)
    for offers in sets:
        for place, word in enumerate(read_line(offers.record.references[0]).words):
            if word.quantity and (measure := MEASURE.fullmatch(word.text)):
                units[measure[3].lower()][measure[2]] += 1
            elif not word.role and (place or not word.text.istitle()):
                words[word.key][word.text] += 1
    return _habits(words), _habits(units)


def _habits(counts: Mapping[str, Counter[str]]) -> dict[str, str]:
    return {key: text for key, own in counts.items() for text in own if own[text] > CLEAR_HABIT * own.total()}


def _with_scope(style: Style, sets: Sequence[Offers]) -> Style:
    """A set is strange if it is less familiar than nearly all of these are to the others."""
    senses = list(map(plain_senses, sets))
    counts = Counter(sense for own in senses for sense in own)
    shared = {sense for sense, count in counts.items() if count > 1}
    least = FAMILIAR_MARGIN * float(np.quantile([familiarity(own, shared) for own in senses], 0.05))
    languages, vocabulary = {*style.languages, *(offers.language for offers in sets)}, {*style.vocabulary, *counts}
    least = min(least, style.least_familiarity)
    return replace(style, languages=sorted(languages), vocabulary=sorted(vocabulary), least_familiarity=least)
