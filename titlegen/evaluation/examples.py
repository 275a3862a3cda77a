"""Records worth a look, with the systems' titles side by side, their differences marked and each word's source."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import ClassVar

import numpy as np

from data_prep.records import Record
from data_prep.text.grounding import Grounding, Origin, Source, ground
from titlegen.evaluation.figures import confidence_array
from titlegen.evaluation.metrics import sentence_scores
from titlegen.evaluation.scored import Scored, ScoredSystem
from titlegen.evaluation.significance import SEED, Array, ratio

# However many records there are, the page stays small.
MOST_RECORDS = 400
FEWEST_RECORDS = 60
MOST_TITLES = 1500
MOST_LISTINGS = 12  # besides those needed as a word's source
MOST_REFERENCES = 4
LONGEST_TITLE = 1000  # characters; a broken tool's title may have no end


@dataclass(frozen=True)
class Piece:
    """A word with its marks, or the text between two words."""

    text: str
    marks: str = ""  # `extra`, `moved`, `respelled`, `unsupported`
    sources: Sequence[Source] = ()


@dataclass(frozen=True)
class Line:
    """A reference, or a title with every system that wrote it."""

    names: list[str]
    pieces: list[Piece]
    is_reference: bool = False
    score: float | None = None
    notes: Sequence[tuple[str, str]] = ()  # such as ("lacks", "White")


@dataclass(frozen=True)
class Example:
    record: Record
    inputs: dict[Source, str]
    hidden_inputs: int
    lines: list[Line]


@dataclass(frozen=True)
class Examples:
    template: ClassVar[str] = "examples"
    examples: list[Example]
    views: dict[str, list[int]]  # for each way to choose, positions in `examples`
    records: int
    has_references: bool
    is_comparing: bool


def choose_examples(scored: Scored) -> Examples:
    total = len(scored.records)
    room = min(MOST_RECORDS, max(FEWEST_RECORDS, MOST_TITLES // len(scored.systems)))
    views = {name: order for name, order in _views(scored) if len(order)}
    if total <= room:
        views = {"All records": np.arange(total), **views}
    else:
        views = {"A random sample": np.random.default_rng(SEED).permutation(total), **views}
        views = {name: order[: room // len(views)] for name, order in views.items()}
    chosen = list(dict.fromkeys(np.concatenate(list(views.values())).tolist()))
    positions = {index: position for position, index in enumerate(chosen)}
    has_references = any(record.references for record in scored.records)
    return Examples(
        [_example(scored, index) for index in chosen],
        {name: [positions[index] for index in order.tolist()] for name, order in views.items()},
        total,
        has_references,
        is_comparing=has_references or len(scored.systems) > 1,
    )


def _views(scored: Scored) -> Iterator[tuple[str, np.ndarray]]:
    """Each way to choose records, with their indices in order of interest."""
    systems = scored.contenders

    def each(key: str) -> Array:  # (systems, records)
        return np.array([ratio(system.statistics[key]) for system in systems])

    scores = each("bleu2")
    confidences = np.array([confidence_array(system.titles) for system in systems])
    flagged = np.array([[bool(title.flags) for title in system.titles] for system in systems])
    yield "Where the systems differ most", _highest(np.ptp(scores, axis=0))
    yield "Lowest scores", _highest(1 - scores.mean(axis=0))
    yield "Least sure", _highest(1 - np.fmin.reduce(confidences))
    yield "Flagged", _highest(flagged.sum(axis=0))
    yield "With invented words", _highest(each("invented").sum(axis=0))
    yield "With omitted slots", _highest(each("omitted").sum(axis=0))
    yield "With a changed brand", _highest((1 - each("brand_kept")).sum(axis=0))


def _highest(values: Array) -> np.ndarray:
    order = np.argsort(-values, kind="stable")
    return order[values[order] > 0]


def _example(scored: Scored, index: int) -> Example:
    record = scored.records[index]
    grounding = ground(record)
    writers: dict[str, list[ScoredSystem]] = defaultdict(list)
    for system in scored.systems:
        text = system.titles[index].text
        if {"system": True, "suggestions": text not in writers, "oracle": bool(text)}[system.role]:
            writers[text].append(system)
    lines = [
        Line(["reference"], _pieces(text, grounding.trace(text), None), is_reference=True)
        for text in record.references[:MOST_REFERENCES]
    ]
    for text, systems in writers.items():
        lines.append(_title_line(text, systems, index, grounding, _model_title(text, record, next(iter(writers)))))

    inputs: dict[Source, str] = {name: " | ".join(values) for name, values in record.slots.items()}
    needed = {piece.sources[0] for line in lines for piece in line.pieces if piece.sources}
    inputs |= {at: text for at, text in enumerate(record.listings) if at < MOST_LISTINGS or at in needed}
    return Example(record, inputs, len(record.slots or record.listings) - len(inputs), lines)


def _model_title(title: str, record: Record, first_title: str) -> str:
    """What a title is compared with: the nearest reference, or else the first system's title."""
    return max(record.references, key=lambda text: sentence_scores([title], [text]), default=first_title)


def _title_line(text: str, systems: list[ScoredSystem], index: int, grounding: Grounding, model: str) -> Line:
    shown = text if len(text) <= LONGEST_TITLE else f"{text[:LONGEST_TITLE]}…"
    origins = grounding.trace(shown)
    model_words = [origin.word for origin in grounding.trace(model[:LONGEST_TITLE])]
    said = {origin.word.casefold() for origin in origins}
    titles = {system.name: system.titles[index] for system in systems}
    confidences = {name: title.confidence for name, title in titles.items() if title.confidence is not None}
    notes = {
        "lacks": " ".join(word for word in model_words if text and word.casefold() not in said),
        "omits": ", ".join(f"{fact.slot}: {fact.text}" for fact in grounding.omitted(text) if text),
        "flags": ", ".join(dict.fromkeys(flag for title in titles.values() for flag in title.flags)),
        "confidence": ", ".join(
            f"{value:.2f} ({name})" if len(titles) > 1 else f"{value:.2f}" for name, value in confidences.items()
        ),
    }
    score, has_reference = systems[0].statistics["bleu2"][index]
    return Line(
        list(titles),
        _pieces(shown, origins, model_words),
        score=float(score) if has_reference else None,
        notes=[(label, note) for label, note in notes.items() if note],
    )


def _pieces(text: str, origins: Sequence[Origin], model_words: Sequence[str] | None) -> list[Piece]:
    words = [origin.word for origin in origins]
    differences = _differences(words, words if model_words is None else model_words)
    pieces, end = [], 0
    for origin, difference in zip(origins, differences, strict=True):
        marks = f"{difference} {'' if origin.supported else 'unsupported'}".strip()
        pieces += [Piece(text[end : origin.start]), Piece(origin.word, marks, origin.sources)]
        end = origin.start + len(origin.word)
    return [piece for piece in (*pieces, Piece(text[end:])) if piece.text]


def _differences(words: Sequence[str], model: Sequence[str]) -> list[str]:
    """How each word differs from the model title, if it does."""
    ours, theirs = [word.casefold() for word in words], [word.casefold() for word in model]
    blocks = SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks()
    aligned = {block.a + step: block.b + step for block in blocks for step in range(block.size)}
    unaligned = [word for position, word in enumerate(theirs) if position not in aligned.values()]
    marks = []
    for position, word in enumerate(ours):
        if position in aligned:
            marks.append("" if words[position] == model[aligned[position]] else "respelled")
        elif word in unaligned:
            unaligned.remove(word)
            marks.append("moved")
        else:
            marks.append("extra")
    return marks
