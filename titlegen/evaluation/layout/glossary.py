"""The terms that the page's tables use, and no others."""

from collections.abc import Iterable, Iterator, Sequence

from titlegen.evaluation.layout.common import term_table
from titlegen.evaluation.metrics import METRICS
from titlegen.evaluation.page import Block, Cell, Folded, Part, Table
from titlegen.evaluation.significance import RESAMPLES

SCORES = {metric.label: metric.definition for metric in METRICS.values()}
TERMS = SCORES | {"Surer half": "The half of a system’s titles with the highest confidence."}
INTERVALS = f"The small figures under a score hold the middle 95% of {RESAMPLES:,} bootstrap resamples of the records."


def glossary(parts: Sequence[Part]) -> Iterator[Part]:
    tables = _tables(block for part in parts for block in part.blocks)
    headings = {cell.text for table in tables for cell in table.header if isinstance(cell, Cell)}
    terms = {term: text for term, text in TERMS.items() if term in headings}
    if headings & SCORES.keys():
        terms["Intervals"] = INTERVALS
    if terms:
        yield Part("How to read the figures", [term_table(terms)])


def _tables(blocks: Iterable[Block]) -> Iterator[Table]:
    for block in blocks:
        if isinstance(block, Table):
            yield block
        elif isinstance(block, Folded):
            yield from _tables(block.blocks)
