"""Meet a length limit by leaving out whole facts, the least important first."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence

from data_prep.grounding_words import CONNECTORS
from titlegen.slots.page import COMPATIBILITY, DENIALS, Attribute, Page, group_facts, word_stems
from titlegen.system import Title

# The attributes that a title keeps, each with the text that is kept of it.
Selection = dict[Attribute, str]
Render = Callable[[Selection], str]

_BREAK = re.compile(r"[,;:]? (?:[-–|/&+] )?")


def shorten_titles(titles: Sequence[Title], pages: Sequence[Page], renders: Sequence[Render], limit: int) -> None:
    """Bring each title within the limit. Pages that would come to share one keep what tells them apart, if it fits."""
    too_long = {index for index, title in enumerate(titles) if len(title.text) > limit}
    sharers: dict[str, list[int]] = defaultdict(list)
    for index, title in enumerate(titles):
        if index in too_long:
            whole, title.text = title.text, _fit(pages[index], renders[index], limit)
            if title.confidence is not None:
                title.confidence *= len(title.text) / len(whole)
            title.flags.append("shortened")
        sharers[title.text].append(index)
    for indices in sharers.values():
        distinct = {frozenset(pages[index].attributes) for index in indices}
        if len(distinct) > 1:
            common = frozenset.intersection(*distinct)
            for index in too_long.intersection(indices):
                titles[index].text = _fit(pages[index], renders[index], limit, set(pages[index].attributes) - common)


def _fit(page: Page, render: Render, limit: int, telling: Collection[Attribute] = ()) -> str:
    kept = next((core for core in _cores(page) if len(render(core)) <= limit), {})
    facts = sorted(group_facts(page.attributes), key=lambda fact: not any(attribute in telling for attribute in fact))
    for fact in facts if kept else ():
        fuller = _whole(fact) | kept
        if len(render(fuller)) <= limit:
            kept = fuller
    return render(kept)


def _whole(attributes: Sequence[Attribute]) -> Selection:
    return {attribute: attribute.text for attribute in attributes}


def _cores(page: Page) -> Iterator[Selection]:
    """What a title should have at the least, best first: the brand and the thing itself."""
    brands = _whole([attribute for attribute in page.attributes if attribute.is_brand])
    head = page.head
    if head:
        starts = [head.text, *_starts(head.text, anywhere=head.role != "category")]
        yield from (brands | {head: start} for start in starts)
        yield from ({head: start} for start in starts if head.role == "category")
    if brands:
        yield brands
    if head:
        yield from ({head: start} for start in (head.text, *_starts(head.text, anywhere=True)))
    else:
        yield from map(_whole, group_facts(page.attributes))


def _starts(text: str, anywhere: bool) -> Iterator[str]:
    """Ever shorter starts of a value that are still true. Unless `anywhere`, they end where a phrase does."""
    for match in reversed(list(_BREAK.finditer(text))):
        start, rest = text[: match.start()], text[match.end() :]
        before, after = word_stems(start), word_stems(rest)
        if not before or not after or start.count("(") != start.count(")"):
            continue
        ends_phrase = match[0] != " " or after[0] in CONNECTORS or after[0] in COMPATIBILITY
        dangles = before[-1] in CONNECTORS or before[-1] in DENIALS or before[-1] in COMPATIBILITY
        splits_quantity = match[0] == " " and (before[-1][-1].isdecimal() or after[0][0].isdecimal())
        # Some words govern what stands before them: `Gluten Free`, `iPhone compatible`.
        governed_from_behind = not {"free", "frei", "compatible", "kompatibel"}.isdisjoint(after)
        cuts_governed = not ends_phrase and not (DENIALS | COMPATIBILITY).isdisjoint(before)
        if (anywhere or ends_phrase) and not (dangles or splits_quantity or governed_from_behind or cuts_governed):
            yield start
