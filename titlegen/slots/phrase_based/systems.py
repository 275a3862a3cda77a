"""`smt`, `ape` and `hybrid` (Mathur et al., section 6.2). As published, each language has a model of its own."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from operator import mul
from pathlib import Path

from pydantic import PositiveInt

from data_prep.corpora.linearization import COPIED, as_pieces, as_tokens, linearize
from data_prep.corpora.ngram_model import END, NgramModel
from data_prep.corpora.subwords import Subwords, SubwordSettings
from data_prep.errors import UserError
from data_prep.records import Record
from data_prep.settings import Settings
from titlegen import registry
from titlegen.slots.phrase_based.decoder import FEATURES, Candidate, StackDecoder
from titlegen.slots.phrase_based.phrase_table import PhraseTable
from titlegen.slots.phrase_based.reordering import moves
from titlegen.system import Request, System, Title, Training

_WHOLE_TOKENS = Subwords(SubwordSettings(library="none"), b"")
MOVES = 2  # of a value, one after the other


class PhraseSettings(Settings):
    longest_phrase: PositiveInt = 4
    options: PositiveInt = 3  # translations kept for a phrase
    order: PositiveInt = 3  # of the language model
    beam: PositiveInt = 10
    max_length: PositiveInt = 60  # source tokens; a longer input is cut and flagged `truncated`
    alternatives: PositiveInt = 20  # of the rules', for `hybrid`
    reorder: bool = False  # `hybrid` also chooses among other orders of the values
    tuning_rounds: PositiveInt = 5
    tuning_records: PositiveInt = 200  # for each language


@dataclass
class _Engine:
    table: PhraseTable
    language_model: NgramModel
    weights: list[float]


class Smt(System[PhraseSettings]):
    """Baseline 1: phrase-based translation from the linearized slots."""

    kinds = ("slots",)
    settings_type = PhraseSettings
    first_weights = tuple(FEATURES.values())

    def generate(self, records: Sequence[Record], request: Request) -> list[Title]:
        titles = []
        for record, source in zip(records, self._sources(records), strict=True):
            if (engine := self._engine_for(record)) is None:
                titles.append(Title("", flags=["unsupported-language"]))
                continue
            candidates = self._candidates(record, source, engine)
            best, *others = dict.fromkeys(Subwords.join(candidate.tokens) for candidate in candidates)
            flags = ["truncated"] if len(source) > self.settings.max_length else []
            titles.append(Title(best, flags=flags, alternatives=others[: request.n_best - 1]))
        return titles

    def fit(self, training: Training) -> None:
        dev = _by_language(training.dev)
        self._engines = {
            lang: self._learn(lang, found, dev[lang]) for lang, found in _by_language(training.train).items()
        }

    def save(self, folder: Path) -> None:
        for number, engine in enumerate(self._engines.values()):
            engine.table.save(folder / f"phrases.{number}.json")
            engine.language_model.save(folder / f"ngrams.{number}.json")
        (folder / "weights.json").write_text(json.dumps({lang: e.weights for lang, e in self._engines.items()}))

    def load(self, folder: Path) -> None:
        self._engines = {}
        for number, (lang, weights) in enumerate(json.loads((folder / "weights.json").read_bytes()).items()):
            table = PhraseTable.load(folder / f"phrases.{number}.json")
            self._engines[lang] = _Engine(table, NgramModel.load(folder / f"ngrams.{number}.json"), weights)

    def _engine_for(self, record: Record) -> _Engine | None:
        if record.lang is None and len(self._engines) == 1:
            return next(iter(self._engines.values()))
        return self._engines.get(record.lang or "", self._engines.get(""))

    def _learn(self, lang: str, records: list[Record], dev: list[Record]) -> _Engine:
        """Monolingual lines serve the language model alone. A language with no dev records keeps the first weights."""
        from titlegen.slots.phrase_based.tuning import tune

        settings = self.settings
        parallel = [record for record in records if COPIED not in record.slots]
        if not parallel:
            raise UserError(f"language {lang!r} has only monolingual lines; add records with slots and a title")
        pairs = zip(parallel, self._sources(parallel), strict=True)
        sides = [(source, _WHOLE_TOKENS.split(title)) for record, source in pairs for title in record.references]
        sources, targets = zip(*sides, strict=True)
        titles = (_WHOLE_TOKENS.split(title) for record in records for title in record.references)
        table = PhraseTable.learn(sources, targets, settings.longest_phrase, settings.options)
        engine = _Engine(table, NgramModel.learn(titles, settings.order), list(self.first_weights))

        dev = dev[:: max(1, len(dev) // settings.tuning_records)]
        blind = [record.input_only() for record in dev]
        inputs = list(zip(blind, self._sources(blind), strict=True))

        def propose(weights: list[float]) -> list[list[Candidate]]:
            return [self._candidates(record, source, replace(engine, weights=weights)) for record, source in inputs]

        if dev:
            engine.weights = tune(
                propose, [record.references for record in dev], engine.weights, settings.tuning_rounds
            )
        return engine

    def _sources(self, records: Sequence[Record]) -> list[list[str]]:
        return [as_tokens(as_pieces(linearize(replace(record, lang=None)), _WHOLE_TOKENS)) for record in records]

    def _candidates(self, record: Record, source: list[str], engine: _Engine) -> list[Candidate]:
        decoder = StackDecoder(engine.table, engine.language_model, engine.weights, self.settings.beam)
        return decoder.decode(source[: self.settings.max_length] or [END])


class PostEditing(Smt):
    """Automatic post-editing: the same engine, from the rules' title to the curated one."""

    def __init__(self, settings: PhraseSettings) -> None:
        super().__init__(settings)
        self._rules = registry.create(registry.UNTRAINED_DEFAULTS["slots"])

    def _sources(self, records: Sequence[Record]) -> list[list[str]]:
        return [_WHOLE_TOKENS.split(title.text) for title in self._rules.generate(records, Request())]


class Hybrid(Smt):
    """The rules propose titles; the language model and the phrase table choose among them."""

    first_weights = (1.0, 1.0, 0.5, -0.5, -2.0)  # language model, words, phrase matches, the rules' rank, moves

    def __init__(self, settings: PhraseSettings) -> None:
        super().__init__(settings)
        self._rules = registry.create(registry.UNTRAINED_DEFAULTS["slots"])

    def _candidates(self, record: Record, source: list[str], engine: _Engine) -> list[Candidate]:
        (title,) = self._rules.generate([record], Request(n_best=self.settings.alternatives))
        expected = {found.target for phrase in _phrases(source, engine) for found in engine.table.translations(phrase)}

        def candidate(tokens: list[str], rank: float, moved: float) -> Candidate:
            fluency, _ = engine.language_model.extend(engine.language_model.start, (*tokens, END))
            matches = len(expected.intersection(_phrases(tokens, engine)))
            return Candidate(tokens, (fluency, len(tokens), matches, rank, moved))

        def cost(one: Candidate) -> float:
            return -sum(map(mul, one.features, engine.weights))

        texts = title.text, *title.alternatives
        candidates = [candidate(_WHOLE_TOKENS.split(text), rank, 0) for rank, text in enumerate(texts)]
        for _ in range(MOVES if self.settings.reorder else 0):
            tokens, (*_, rank, moved) = min(candidates, key=cost)
            candidates += [candidate(other, rank, moved + 1) for other in moves(tokens, record)]
        return sorted(candidates, key=cost)


def _phrases(tokens: list[str], engine: _Engine) -> Iterable[tuple[str, ...]]:
    sizes = range(1, engine.table.longest + 1)
    return (tuple(tokens[start : start + size]) for size in sizes for start in range(len(tokens) - size + 1))


def _by_language(records: Iterable[Record]) -> dict[str, list[Record]]:
    groups = defaultdict(list)
    for record in records:
        groups[record.lang or ""].append(record)
    return groups
