"""The report's measures, and the statistics of each title from which they are computed."""

import os
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from tqdm import tqdm

from data_prep.records import Record
from data_prep.text.grounding import ground
from titlegen.evaluation import corpus_metrics
from titlegen.evaluation.checklist import FAULTS, Checklist
from titlegen.evaluation.sentence_bleu import Reference, scoring_words
from titlegen.evaluation.significance import Array, Estimate, estimate, ratio

Statistics = dict[str, Array]  # for each metric: (records, statistics), all 0 for a record that it doesn't apply to

CHUNK = 2000  # titles measured at a time
PARALLEL_FROM = 40_000  # titles; for fewer, starting processes costs more than it saves


@dataclass(frozen=True)
class Metric:
    label: str
    scale: str
    format: str
    definition: str
    lower_is_better: bool = False
    width: int = 2  # statistics for each title; a mean or a share has its numerator and denominator


def _fault(label: str, definition: str) -> Metric:
    return Metric(label, "of titles", ".1%", definition, lower_is_better=True)


METRICS = {
    "publishable": Metric(
        "Publishable",
        "by the checklist",
        ".1%",
        "Titles that invent nothing, and in which their record’s checklist finds none of its five faults. "
        "It cannot see a clumsy order of words.",
    ),
    "bleu2": Metric(
        "BLEU-2",
        "sentence, 0 to 1",
        ".3f",
        "Mean sentence BLEU of order 2 with smoothing 4, blind to case and punctuation, from 0 to 1.",
    ),
    "bleu": Metric(
        "BLEU",
        "corpus, 0 to 100",
        ".2f",
        "Corpus BLEU of order 4, from 0 to 100. It is not on BLEU-2’s scale.",
        width=10,
    ),
    "chrf1": Metric(
        "chrF1", "corpus, 0 to 100", ".1f", "Corpus F-score of character n-grams, with β = 1, from 0 to 100.", width=18
    ),
    "ter": Metric(
        "TER",
        "lower is better",
        ".1f",
        "Word edits and shifts that turn the titles into the references, for each 100 reference words.",
        lower_is_better=True,
    ),
    "exact": Metric(
        "Exact",
        "of titles",
        ".1%",
        "Titles with exactly a reference’s words in its order, blind to case and punctuation.",
    ),
    "invented": _fault("Invented", "Titles with a word or number that the input doesn’t support."),
    "omitted": _fault("Omitted", "Titles that lack a word or number of a slot’s value, dummy values aside."),
    "brand_kept": Metric("Brand kept", "of brands", ".1%", "Brands that stand in their title letter for letter."),
    "incomplete": _fault("Incomplete", "Titles that lack a fact that the checklist asks for."),
    "noisy": _fault("Noisy", "Titles that say something that the checklist forbids."),
    "rambling": _fault("Rambling", "Titles that repeat a word, or are much longer than the reference."),
    "broken": _fault("Broken", "Titles with a dangling word or mark, an open bracket, or a number cut off."),
    "misspelled": _fault("Misspelled", "Titles with wrong capitals that show, as in 100G, Usb or EGG."),
}


class Scorer:
    def __init__(self, lowercase: bool = False) -> None:
        self._corpus = {
            "bleu": corpus_metrics.bleu(lowercase),
            "chrf1": corpus_metrics.chrf1(lowercase),
            "ter": corpus_metrics.ter(lowercase),
        }

    def measure(self, records: Sequence[Record], systems: Sequence[Sequence[str]]) -> list[Statistics]:
        """The statistics of each system's titles, which are in the records' order."""
        step = max(1, CHUNK // len(systems))
        starts = range(0, len(records), step)
        chunks = [(records[at : at + step], [titles[at : at + step] for titles in systems]) for at in starts]
        if sum(bool(record.references) for record in records) * len(systems) < PARALLEL_FROM:
            results = (self._measure_chunk(*chunk) for chunk in chunks)
        else:
            from joblib import Parallel, delayed

            parallel = Parallel(int(os.environ.get("TITLEGEN_THREADS", -1)), return_as="generator")
            results = parallel(delayed(self._measure_chunk)(*chunk) for chunk in chunks)
        parts = list(tqdm(results, "scoring", len(chunks), leave=False, disable=None, delay=2))
        return [
            {key: np.concatenate([part[key][:, system] for part in parts]) for key in METRICS}
            for system in range(len(systems))
        ]

    def estimate(self, key: str, statistics: Array) -> Estimate | None:
        """A metric's score with its resamples, or None where it applies to none of the records."""
        if not statistics.any():
            return None
        return estimate(statistics, self._corpus[key].score if key in self._corpus else ratio)

    def signatures(self, records: Sequence[Record]) -> dict[str, str]:
        counts = {len(record.references) for record in records} - {0}
        return {key: metric.signature(counts) for key, metric in self._corpus.items() if counts}

    def _measure_chunk(self, records: Sequence[Record], systems: Sequence[Sequence[str]]) -> dict[str, Array]:
        """For each metric: (records, systems, statistics). A title that systems share is scored once."""
        measured = {key: np.zeros((len(records), len(systems), metric.width)) for key, metric in METRICS.items()}
        for index, (record, *titles) in enumerate(zip(records, *systems, strict=True)):
            distinct = {title: position for position, title in enumerate(dict.fromkeys(titles))}
            for key, rows in self._statistics(record, list(distinct)).items():
                measured[key][index] = [rows[distinct[title]] for title in titles]
        return measured

    def _statistics(self, record: Record, titles: Sequence[str]) -> dict[str, Sequence[Sequence[float]]]:
        """For each metric that applies to the record, a row for each of these titles."""
        rows: dict[str, Sequence[Sequence[float]]] = {}
        if record.references:
            references = [scoring_words(reference) for reference in record.references]
            rows["bleu2"] = [(score, 1) for score in sentence_scores(titles, record.references)]
            rows["exact"] = [(scoring_words(title) in references, 1) for title in titles]
            rows |= {key: metric.statistics(titles, record.references) for key, metric in self._corpus.items()}
        if record.kind:
            grounding = ground(record)
            rows["invented"] = [(not grounding.supports(title), 1) for title in titles]
            if record.kind == "slots":
                rows["omitted"] = [(bool(grounding.omitted(title)), 1) for title in titles]
                rows["brand_kept"] = [(grounding.brands_kept(title), len(grounding.brands)) for title in titles]
        if record.references and record.has_checklist:
            found = list(map(Checklist(record).faults, titles))
            rows["publishable"] = [(not faults, 1) for faults in found]
            rows |= {fault: [(fault in faults, 1) for faults in found] for fault in FAULTS}
        return rows


def sentence_scores(titles: Sequence[str], references: Sequence[str]) -> list[float]:
    """Each title's BLEU-2 against the nearest reference."""
    counted = [Reference(scoring_words(reference)) for reference in references]
    return [max(reference.bleu2(words) for reference in counted) for words in map(scoring_words, titles)]


def oracle_title(record: Record) -> str:
    """The listing nearest to a reference: the best that choosing a listing can do."""
    listings = list(dict.fromkeys(record.listings))
    if not listings or not record.references:
        return ""
    scores = sentence_scores(listings, record.references)
    return listings[scores.index(max(scores))]
