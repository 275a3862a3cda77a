"""Choose the monolingual lines most like the curated titles, and copy them to both sides (Mathur et al., 6.1)."""

import heapq
from collections.abc import Iterable, Iterator
from typing import Any

from pydantic import PositiveInt

from data_prep.corpora.linearization import COPIED
from data_prep.corpora.ngram_model import NgramModel
from data_prep.errors import UserError
from data_prep.records import Record
from data_prep.settings import Settings
from data_prep.text.cleaning import clean_text
from data_prep.text.tokenizer import tokenize


class MonolingualSettings(Settings):
    keep: PositiveInt = 500_000
    min_tokens: PositiveInt = 5
    order: PositiveInt = 3


def select_lines(lines: Iterable[str], titles: Iterable[str], settings: MonolingualSettings) -> list[str]:
    """The lines of lowest perplexity, lowest first. Only those kept are held in memory."""
    model = NgramModel.learn(map(_tokens, titles), settings.order)
    tokenized = ((line, _tokens(line)) for line in map(clean_text, lines))
    scored = ((model.perplexity(tokens), line) for line, tokens in tokenized if len(tokens) >= settings.min_tokens)
    return [line for _, line in heapq.nsmallest(settings.keep, scored)]


def copied_rows(lines: Iterable[str], curated: list[Record], settings: MonolingualSettings) -> Iterator[dict[str, Any]]:
    """Training records, in the curated records' language, whose input and title are the same line."""
    titles = [title for record in curated for title in record.references]
    languages = {record.lang for record in curated if record.references}
    if len(languages) != 1:
        raise UserError("the curated records must have titles, all in the language of the monolingual lines")
    (lang,) = languages
    if not (selected := select_lines(lines, titles, settings)):
        raise UserError(f"the monolingual file has no line of {settings.min_tokens} tokens or more; check the export")
    for number, line in enumerate(selected, 1):
        yield {"id": f"copied-{lang}-{number}", "lang": lang, "slots": {COPIED: line}, "title": line}


def _tokens(text: str) -> list[str]:
    return [token.strip().lower() for token in tokenize(text)]
