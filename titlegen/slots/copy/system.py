"""`copy`, the default trained system for slots."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from data_prep.records import Record
from titlegen.slots.copy.settings import CopySettings
from titlegen.slots.copy.writer import Writer, Written
from titlegen.slots.page import PageReader
from titlegen.slots.rules.system import Rules
from titlegen.slots.shortening import shorten_titles
from titlegen.system import Request, System, Title, Training


class Copy(System[CopySettings]):
    """Training makes one writer for all languages.

    Adapting makes another for the languages of the new titles, and leaves the rest with the writer that they had:
    a network that learns a few dozen English titles forgets its German.
    """

    kinds = ("slots",)
    settings_type = CopySettings
    needs_shared = True
    can_adapt = True

    def __init__(self, settings: CopySettings) -> None:
        super().__init__(settings)
        self._rules = Rules(settings)
        self._use([])

    def _use(self, writers: Sequence[Writer]) -> None:
        """The latest comes first, and has the first claim on a language."""
        self._by_language = {lang: writer for writer in reversed(writers) for lang in writer.style.languages}
        self._writers = [writer for writer in writers if writer in self._by_language.values()]
        self._reader = PageReader(self._rules.grammars, languages=sorted(self._by_language))
        self.languages = frozenset({*self._by_language, *self._rules.grammars.languages})

    def generate(self, records: Sequence[Record], request: Request) -> list[Title]:
        shares: dict[Writer, dict[int, Record]] = defaultdict(dict)
        for index, record in enumerate(records):
            if not record.lang and len(self._writers) > 1:
                record = replace(record, lang=self._reader.read(record).lang)
            shares[self._by_language.get(record.lang or "", self._writers[0])][index] = record
        written: dict[int, Written] = {}
        for writer, share in shares.items():
            written.update(zip(share, writer.write(list(share.values()), request.n_best), strict=True))
        results = [written[index] for index in range(len(records))]
        titles = [result.title for result in results]
        if request.max_chars is not None:
            pages, renders = [result.page for result in results], [result.render for result in results]
            shorten_titles(titles, pages, renders, request.max_chars)
        for title, page, _ in results:
            if (own := self._by_language.get(page.lang)) and (phrases := own.style.phrases.get(page.lang)):
                title.fixed = [phrase.words for phrase in phrases]
        return titles

    def reads(self, column: str) -> bool:
        return self._rules.reads(column) or any(writer.style.says(column) for writer in self._writers)

    def fit(self, training: Training) -> None:
        from titlegen.slots.copy.learning import learn

        earlier = self._writers if training.adapting else []
        self._use([learn(self.settings, self._rules, self.shared.embeddings, training, earlier), *earlier])

    def save(self, folder: Path) -> None:
        for number, writer in enumerate(self._writers):
            writer.save(folder / f"writer-{number:03}")

    def load(self, folder: Path) -> None:
        paths = sorted(folder.glob("writer-*.json"))
        self._use([Writer.load(self.settings, self._rules, self.shared.embeddings, path) for path in paths])
