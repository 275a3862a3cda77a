"""Find the template that a shop's titles follow. It can move a name's parts, but never learns to copy or drop one."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice

from data_prep.errors import UserError
from data_prep.languages import lexicon
from data_prep.records import Record
from data_prep.roles import name_key
from titlegen.slots.products.drafter import Drafter, everything
from titlegen.slots.products.facts import Fact
from titlegen.slots.products.filling import fill_product, placed_texts
from titlegen.slots.products.name import peeled
from titlegen.slots.products.template import Template

log = logging.getLogger("titlegen")

MOST_EXAMPLES = 2000
FEWEST_EXAMPLES = 5
CANDIDATES = 12
FIXED_SHARE = 0.8  # of the titles, which a phrase must open or close
FOLLOWED_SHARE = 0.3  # of the titles, which the template must give letter for letter

_SET_OFF = re.compile(r" [-–—|] ")


def learn_templates(drafter: Drafter, records: Iterable[Record]) -> dict[str, str]:
    """By language, where the titles have a style that the default lacks."""
    examples = defaultdict(list)
    for record in islice((record for record in records if drafter.name_slot(record)), MOST_EXAMPLES):
        examples[drafter.draft(record).wording.lang].append(record)
    learned = {lang: text for lang, found in examples.items() if (text := _best(drafter, found))}
    for lang in examples:
        log.info(
            f"the template for {lang}: {learned[lang]}"
            if lang in learned
            else f"the titles in {lang} follow no template, so the default's stays"
        )
    return learned


def _best(drafter: Drafter, records: Sequence[Record]) -> str | None:
    if len(records) < FEWEST_EXAMPLES:
        return None
    fixed = list(_fixed_phrases(records))
    patterns = Counter(_pattern(drafter, record, fixed) for record in records)
    fullest = sorted(patterns, key=lambda text: (text.count("{"), patterns[text]), reverse=True)[:CANDIDATES]
    scores = {}
    for text in dict.fromkeys([*fullest, *(text for text, _ in patterns.most_common(CANDIDATES))]):
        with suppress(UserError):  # a title may have braces of its own
            template = Template(text)
            drafts = (drafter.draft(record, partial(placed_texts, template)) for record in records)
            scores[text] = sum(
                fill_product(template, one) in record.references for one, record in zip(drafts, records, strict=True)
            )
    best = max(scores, key=scores.__getitem__, default="{name}")
    by_default = sum(drafter.draft(record).title() in record.references for record in records)
    if all(record.present_title in record.references for record in records):
        # These titles are the input too, so any template that changes nothing gives them. Only a fuller one tells.
        return (
            _completed(best) if best != "{name}" and patterns["{name}"] < (1 - FOLLOWED_SHARE) * len(records) else None
        )
    return best if scores.get(best, 0) > max(by_default, FOLLOWED_SHARE * len(records)) else None


def _completed(text: str) -> str:
    """That a shop's titles lack the brand or a colour is no wish to leave it out."""
    end = text.replace("{brand}", "[brand]").rindex("}") + 1
    end += text[end : end + 1] == ")"
    separator = " - " if text[:end].endswith("{name}") else ", "
    text = f"{text[:end]}{separator}{{details}}{text[end:]}"
    return text if "{brand}" in text else text.replace("{name}", "{brand} {name}")


def _fixed_phrases(records: Sequence[Record]) -> Iterator[str]:
    """The longest start and end that most titles share, and that no slot gives."""
    for is_end in (False, True):
        counts = Counter(phrase for record in records for phrase in _ends(record, is_end))
        common = [phrase for phrase, count in counts.items() if count >= FIXED_SHARE * len(records)]
        yield from sorted(common, key=len)[-1:]


def _ends(record: Record, is_end: bool) -> Iterator[str]:
    """In a title that is its own input, a shared word may be what the shop sells. There a phrase must be set off."""
    title, said = record.references[0], " ".join(list(record.texts)[1:]).casefold()
    is_own = title == record.present_title
    for mark in (_SET_OFF if is_own else re.compile(" ")).finditer(title):
        phrase = (title[mark.end() :] if is_end else title[: mark.start()]).strip(" -–—|,")
        is_given = phrase.casefold() in said or (not is_own and phrase in (record.present_title or ""))
        if phrase and not is_given and len(phrase) < len(title) - len(phrase) + 20:
            yield phrase


def _pattern(drafter: Drafter, record: Record, fixed: list[str]) -> str:
    """The record's title with fields in place of its values."""
    name_slot, title = drafter.name_slot(record) or "", record.references[0]
    bare = drafter.draft(replace(record, slots={**record.slots, name_slot: ("x",)}), everything)
    fields = {phrase: phrase for phrase in fixed} | {bare.brand: "{brand}"}
    for fact in (*bare.spare, *bare.facts):
        fields |= _forms(fact, bare.wording.lang)
    _, before, after = peeled(title, fields)
    small = {text.lower(): field for text, field in fields.items() if text}
    values = re.compile("|".join(map(re.escape, sorted(small, key=len, reverse=True))) or "(?!)", re.IGNORECASE)
    before, after = (
        [values.sub(lambda found: small[found[0].lower()], piece, count=1) for piece in side]
        for side in (before, after)
    )
    return "".join([*before, "{name}", *after])


def _forms(fact: Fact, lang: str) -> dict[str, str]:
    field = name_key(fact.slot) if fact.role == "other" else fact.role
    labels = [label.capitalize() for label in lexicon.listed(lang, "size_labels")] if fact.role == "size" else []
    forms = {f"{label} {fact.plain}": f"{label} {{{field}}}" for label in labels}
    return forms | {fact.plain: f"{{{field}:plain}}", fact.text: f"{{{field}}}"}
