"""The records and their titles as data for the page, which filters and draws them in the browser."""

import gzip
import unicodedata
from base64 import b64encode
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar
from urllib.parse import urlencode

import numpy as np
import orjson

from data_prep.formats.categories import last_level
from data_prep.records import Record
from data_prep.roles import known_roles
from data_prep.text.grounding import STYLE, Grounding, Source, ground
from titlegen import flags
from titlegen.evaluation.descriptions import Description
from titlegen.evaluation.figures import confidence_array
from titlegen.evaluation.layout.common import language_name
from titlegen.evaluation.metrics import sentence_scores
from titlegen.evaluation.scored import Scored
from titlegen.evaluation.verdicts import Verdict, judge, winning_rule

MOST_RECORDS = 25_000
MOST_BYTES = 150_000_000  # of JSON, which only very large sets or dozens of systems reach; Chromium fails at 512 MB
MOST_LISTINGS = 200  # besides those needed as a word's source
MOST_REFERENCES = 4  # besides those nearest to a title
LONGEST_TITLE = 1000  # characters; a broken tool's title may have no end

Entry = dict[str, Any]


@dataclass(frozen=True)
class Examples:
    template: ClassVar[str] = "examples"
    prefix: str  # of this section's keys in the page's address
    data: str  # JSON, gzipped and in base 64
    has_references: bool
    winning_rule: str
    is_comparing: bool

    def link(self, **filters: str) -> str:
        return "#" + urlencode({self.prefix + name: value for name, value in filters.items()})


def collect_examples(scored: Scored, section: int, kinds: Mapping[str, Description], files: Sequence[str]) -> Examples:
    """Of a record that the page has no room for, it keeps what the filters read, so that every count is a total."""
    held: dict[int, bytes] = {}
    others, size = Counter[bytes](), 0
    for index in _most_pressing(scored).tolist():
        verdicts = judge(scored, index)
        entry = _filtered_by(scored, index, verdicts)
        if len(held) < MOST_RECORDS and size < MOST_BYTES:
            held[index] = orjson.dumps(_in_full(entry, scored, index, verdicts))
            size += len(held[index])
        else:
            others[orjson.dumps(entry)] += 1
    raised = Counter(flag for system in scored.contenders for title in system.titles for flag in title.flags)
    languages = dict.fromkeys(record.lang or "unknown" for record in scored.records)
    data = {
        "systems": [{"name": system.name, "role": system.role} for system in scored.systems],
        "about": {name: kind.of(name) for name, kind in kinds.items()},
        "flags": {flag: flags.meaning(flag) for flag, _ in raised.most_common()},
        "languages": {code: language_name(code) for code in languages},
        "files": files,
        "records": [orjson.Fragment(held[index]) for index in sorted(held)],
        "others": [orjson.loads(entry) | {"count": count} for entry, count in others.items()],
    }
    packed = b64encode(gzip.compress(orjson.dumps(data), compresslevel=6, mtime=0)).decode()
    has_references = any(record.references for record in scored.records)
    prefix = f"{section}." if section > 1 else ""
    return Examples(
        prefix, packed, has_references, winning_rule(scored.records), has_references or len(scored.systems) > 1
    )


def _most_pressing(scored: Scored) -> np.ndarray:
    """The records' indices: first those that need a look, then the flagged, those that invent, and the least sure."""
    systems = scored.contenders
    is_ready = np.all([system.is_ready for system in systems], axis=0)
    is_flagged = np.any([[bool(title.flags) for title in system.titles] for system in systems], axis=0)
    invents = np.any([system.statistics["invented"][:, 0] for system in systems], axis=0)
    confidence = np.fmin.reduce([confidence_array(system.titles) for system in systems])
    return np.lexsort((confidence, ~invents, ~is_flagged, is_ready))


def _filtered_by(scored: Scored, index: int, verdicts: Sequence[Verdict]) -> Entry:
    """`text` is the same number for the same title. `confidence` and `score` say only whether there is one."""
    record = scored.records[index]
    texts = list(dict.fromkeys(system.titles[index].text for system in scored.systems))
    titles = [
        {
            "text": texts.index((title := system.titles[index]).text),
            "ready": system.is_ready[index],
            "changed": system.is_changed[index],
            "flags": list(dict.fromkeys(title.flags)),
            "faults": verdict.faults,
            "rank": verdict.rank,
            "confidence": None if title.confidence is None else 0,
            "score": None if verdict.score is None else 0,
        }
        for system, verdict in zip(scored.systems, verdicts, strict=True)
    ]
    return {
        "lang": record.lang or "unknown",
        "source": record.source,
        "category": _category(record),
        "titles": titles,
    }


def _category(record: Record) -> str | None:
    by_role = {known_roles().described(name): last_level(values[0]) for name, values in record.slots.items()}
    return by_role.get("category") or by_role.get("type") or by_role.get("taxonomy")


def _in_full(entry: Entry, scored: Scored, index: int, verdicts: Sequence[Verdict]) -> Entry:
    record = scored.records[index]
    written = list(dict.fromkeys(system.titles[index].text for system in scored.systems))
    nearest = [_nearest_reference(text, record.references) for text in written]
    references = list(dict.fromkeys([*record.references[:MOST_REFERENCES], *filter(None, nearest)]))
    texts = [_shown(text) for text in (*written, *references)]
    grounding = ground(record)
    inputs, words = _traced(record, texts, grounding)
    for title, system, verdict in zip(entry["titles"], scored.systems, verdicts, strict=True):
        title |= {"confidence": system.titles[index].confidence, "score": verdict.score}
    # Only a record that is drawn needs these, so they stay a string until then and the page opens sooner.
    details = {
        "words": words,
        "inputCount": len(record.slots or record.listings),
        "references": list(range(len(written), len(texts))),
        "referenceCount": len(set(record.references)),
        "nearest": [text and len(written) + references.index(text) for text in nearest],
        "omits": [[f"{fact.slot}: {fact.text}" for fact in grounding.omitted(text) if text] for text in written],
        "likeness": [verdict.likeness for verdict in verdicts],
        "disputed": [system.titles[index].disputed for system in scored.systems],
        "before": next((_shown(old) for system in scored.systems if (old := system.titles[index].present)), None),
        "added": [system.titles[index].added for system in scored.systems],
        "removed": [system.titles[index].removed for system in scored.systems],
        "needs": record.needs,
        "never": record.never,
        "problem": record.problem,
    }
    return entry | {"id": str(record.id), "inputs": inputs, "texts": texts, "details": orjson.dumps(details).decode()}


def _shown(text: str) -> str:
    """With its accents composed, as the words of its trace are."""
    return unicodedata.normalize("NFC", text if len(text) <= LONGEST_TITLE else f"{text[:LONGEST_TITLE]}…")


def _nearest_reference(title: str, references: Sequence[str]) -> str | None:
    if len(references) == 1:
        return references[0]
    return max(references, key=lambda text: sentence_scores([title], [text]), default=None)


def _traced(record: Record, texts: Sequence[str], grounding: Grounding) -> tuple[list[Any], list[Any]]:
    """The input's rows with their labels, and each text's words with their sources among those rows.

    An unsupported word has None for its sources, and a connecting word an empty list.
    """
    traces = [grounding.trace(text) for text in texts]
    needed = {origin.sources[0] for trace in traces for origin in trace if origin.sources}
    inputs: dict[Source, str] = {name: " | ".join(values) for name, values in record.slots.items()}
    unshown = {**(record.product.facts if record.product else {}), STYLE: record.fixed}
    inputs |= {name: " | ".join(dict.fromkeys(values)) for name, values in unshown.items() if name in needed}
    inputs |= {at: text for at, text in enumerate(record.listings) if at < MOST_LISTINGS or at in needed}
    rows = {source: row for row, source in enumerate(inputs)}
    words = [
        [
            (word, [rows[at] for at in sources if at in rows] if supported else None)
            for word, _, supported, sources in trace
        ]
        for trace in traces
    ]
    return [(source if isinstance(source, str) else source + 1, text) for source, text in inputs.items()], words
