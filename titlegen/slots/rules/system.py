"""`rules`, the default for slots where there is no model."""

from collections.abc import Sequence
from functools import partial

from data_prep.records import Record
from data_prep.settings import Settings
from titlegen.slots.grammar import Grammars, GrammarSettings
from titlegen.slots.page import Page, PageReader
from titlegen.slots.rules.composition import alternatives, compose, word_fact
from titlegen.slots.rules.confidence import confidence
from titlegen.slots.shortening import Selection, shorten_titles
from titlegen.slots.wording import Wordings
from titlegen.system import Request, System, Title


class RulesSettings(Settings):
    grammar: GrammarSettings = GrammarSettings()


class Rules(System[RulesSettings]):
    kinds = ("slots",)
    settings_type = RulesSettings
    needs_training = False

    def __init__(self, settings: RulesSettings) -> None:
        super().__init__(settings)
        self.grammars = Grammars(settings.grammar)
        self.wordings = Wordings(self.grammars)
        self.languages = frozenset(self.grammars.languages)
        self._reader = PageReader(self.grammars)

    def generate(self, records: Sequence[Record], request: Request) -> list[Title]:
        pages = [self._reader.read(record) for record in records]
        titles = [self.write(page, request.n_best) for page in pages]
        if request.max_chars is not None:
            shorten_titles(titles, pages, [partial(self.render, page) for page in pages], request.max_chars)
        return titles

    def reads(self, column: str) -> bool:
        return self.grammars.is_named(column)

    def write(self, page: Page, n_best: int = 1) -> Title:
        wording = self.wordings.of(page)
        text, lacks_gender = compose(page.attributes, wording)
        flags = page.flags + ["unknown-gender"] * lacks_gender + self.doubts(page, labels=True)
        title = Title(text, confidence(page.attributes, flags, wording) if text else None, flags)
        if n_best > 1:
            others = dict.fromkeys(other for other in alternatives(page.attributes, wording) if other != text)
            title.alternatives = list(others)[: n_best - 1]
        return title

    def doubts(self, page: Page, labels: bool = False) -> list[str]:
        """What is wrong with any title for this page. `labels` says that it names its figures as the grammar does."""
        flags = ["no-category"] if page.attributes and not page.head else []
        wording = self.wordings.of(page)
        numbers = [item for item in page.attributes if item.role == "other" and wording.is_bare_number(item)]
        if numbers and not (labels and all(word_fact([item], wording)[0].prefix for item in numbers)):
            flags.append("bare-number")
        return flags

    def render(self, page: Page, kept: Selection) -> str:
        attributes = [attribute._replace(text=kept[attribute]) for attribute in page.attributes if attribute in kept]
        return compose(attributes, self.wordings.of(page))[0]
