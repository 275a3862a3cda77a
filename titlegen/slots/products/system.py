"""`products`, the default for slots: a product keeps its name, and a page, which has none, goes to `rules`."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from pydantic import field_validator

from data_prep.formats.column_names import key
from data_prep.records import Record, parse_language
from data_prep.settings import Settings
from titlegen.slots.page import Page, PageReader
from titlegen.slots.paths import PATH_MARK
from titlegen.slots.products.draft import Draft, fitted
from titlegen.slots.products.drafter import Drafter
from titlegen.slots.products.filling import field_of, fill_page, fill_product, placed_texts
from titlegen.slots.products.template import Template
from titlegen.slots.rules.system import Rules, RulesSettings
from titlegen.slots.shortening import Selection, shorten_titles
from titlegen.system import Request, System, Title, Training

# How sure each kind of change is. These order the review sheet, and are no measured chances.
SURENESS = {"fact": 0.98, "brand": 0.95, "cleaning": 0.85, "kind": 0.8, "flag": 0.5}


class Style(Settings):
    """A template, for the records of a language or of a category, or for all."""

    text: str
    lang: str | None = None
    category: str | None = None  # any level of a record's


class ProductsSettings(RulesSettings):
    templates: tuple[Style, ...] = ()  # the first that fits a record counts

    @field_validator("templates", mode="before")
    @classmethod
    def _text_as_style(cls, given: object) -> object:
        styles = given if isinstance(given, list | tuple) else [given]
        return [{"text": style} if isinstance(style, str) else style for style in styles]


class Products(System[ProductsSettings]):
    kinds = ("slots",)
    settings_type = ProductsSettings
    needs_training = False

    def __init__(self, settings: ProductsSettings) -> None:
        super().__init__(settings)
        self._rules = Rules(settings)
        self._reader = PageReader(self._rules.grammars)
        self.drafter = Drafter(self._rules)
        self.languages = self._rules.languages
        self._use(settings.templates)

    def _use(self, styles: Sequence[Style]) -> None:
        self.settings = self.settings.model_copy(update={"templates": tuple(styles)})
        self._templates = [(style, Template(style.text)) for style in styles]
        self._template_for = lru_cache(maxsize=1 << 12)(self._choose_template)

    def inputs(self, records: Sequence[Record]) -> Sequence[Record]:
        return records

    def reads(self, column: str) -> bool:
        role = self._rules.grammars.look_up(column)[0]
        is_placed = any(
            field_of(column, "" if role == "other" else role, one.fields) == key(column) for _, one in self._templates
        )
        return is_placed or self._rules.reads(column)

    def generate(self, records: Sequence[Record], request: Request) -> list[Title]:
        titles, pages = {}, {}
        for at, record in enumerate(records):
            draft = self.drafter.draft(record) if self.drafter.name_slot(record) else None
            if page := self.drafter.as_fragment(record, draft) if draft else record:
                pages[at] = page
            elif draft:
                titles[at] = self._product(record, draft, request.max_chars)
        titles.update(zip(pages, self._pages(list(pages.values()), request), strict=True))
        for at in pages:
            if slot := self.drafter.name_slot(records[at]):
                titles[at].present = " ".join(records[at].slots[slot])
        return [titles[at] for at in range(len(records))]

    def _template(self, record: Record, lang: str | None) -> Template | None:
        look_up = self._rules.grammars.look_up
        paths = [
            values[0] for slot, values in record.slots.items() if look_up(slot)[0] in ("category", "type", "taxonomy")
        ]
        return self._template_for(lang, tuple(paths))

    def _choose_template(self, lang: str | None, paths: tuple[str, ...]) -> Template | None:
        levels = {key(level) for path in paths for level in PATH_MARK.split(path)}
        for style, template in self._templates:
            if (not style.lang or parse_language(style.lang) == lang) and (
                not style.category or key(style.category) in levels
            ):
                return template
        return None

    def _product(self, record: Record, draft: Draft, max_chars: int | None) -> Title:
        render: Callable[[Draft], str] = Draft.title
        present = record.present_title or " ".join(record.slots[self.drafter.name_slot(record) or ""])
        template = self._template(record, draft.wording.lang) if self._templates else None
        if template:
            draft, render = self.drafter.draft(record, partial(placed_texts, template)), partial(fill_product, template)
        # A platform's own limit only holds additions back, since the present title shows what it takes.
        longest = max(record.product.longest, len(present)) if record.product and record.product.longest else math.inf
        text = render(draft)
        if len(text) > (limit := min(max_chars or math.inf, longest)):
            draft = fitted(draft, render, int(limit), may_cut=limit == max_chars)
            text = render(draft)
        if not template and text.replace(", ", " - ") == present.replace(", ", " - ") and len(present) <= limit:
            text = present  # a variant's own title that says it all, with other marks
        changes = {"fact": draft.facts, "brand": draft.brand, "kind": draft.kind, "flag": draft.flags}
        kinds = [kind for kind, found in changes.items() if found] + ["cleaning"] * (draft.name not in present)
        title = Title(text, math.prod(SURENESS[kind] for kind in kinds) if text != present else 1.0, list(draft.flags))
        title.present = present
        title.sources = [(draft.slots["brand"], draft.brand), (draft.slots["kind"], draft.kind)]
        title.sources += [
            (fact.slot, fact.text if fact.text in text else fact.plain) for fact in (*draft.facts, *draft.spare)
        ]
        title.fixed = template.fixed if template else []
        return title

    def _pages(self, records: Sequence[Record], request: Request) -> list[Title]:
        if not self._templates:
            return self._rules.generate(records, request)
        pages = [self._reader.read(record) for record in records]
        titles = [self._rules.write(page, request.n_best) for page in pages]
        templates = [self._template(record, page.lang) for record, page in zip(records, pages, strict=True)]
        renders = [partial(self._render_page, *pair) for pair in zip(pages, templates, strict=True)]
        for page, title, template, render in zip(pages, titles, templates, renders, strict=True):
            if template:
                title.text, title.alternatives = render({one: one.text for one in page.attributes}), []
                title.fixed = template.fixed
        if request.max_chars is not None:
            shorten_titles(titles, pages, renders, request.max_chars)
        return titles

    def _render_page(self, page: Page, template: Template | None, kept: Selection) -> str:
        if not (template and kept):
            return self._rules.render(page, kept)
        attributes = [one._replace(text=kept[one]) for one in page.attributes if one in kept]
        return fill_page(template, attributes, self._rules.wordings.of(page))

    def fit(self, training: Training) -> None:
        from titlegen.slots.products.learning import learn_templates

        learned = learn_templates(self.drafter, training.train)
        self._use([*self.settings.templates, *(Style(text=text, lang=lang) for lang, text in learned.items())])
