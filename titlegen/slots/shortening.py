"""Meet a length limit by leaving out whole facts, the least important first."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence

from data_prep.languages.lexicon import Role
from data_prep.text.lines import TIGHT_GAPS, Line
from data_prep.text.meaning import NEEDS_NEXT, bonds, read_line
from data_prep.text.spans import word_spans
from data_prep.text.words import COMPATIBILITIES
from titlegen.slots.page import Attribute, Page, group_facts
from titlegen.system import Title

# The attributes that a title keeps, each with the text that is kept of it.
Selection = dict[Attribute, str]
Render = Callable[[Selection], str]

_VITAL = frozenset(("caveats", "accessories", "compatibility_alone"))
_FROM_BEHIND = frozenset(("negation_endings", "qualifier_endings"))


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
        yield brands | {head: head.text}  # most often it fits, and the text need not be analysed
        starts = list(shorter_starts(head.text, anywhere=head.role != "category"))
        yield from (brands | {head: start} for start in starts)
        yield from ({head: start} for start in (head.text, *starts) if head.role == "category")
    if brands:
        yield brands
    if head:
        yield from ({head: start} for start in (head.text, *shorter_starts(head.text, anywhere=True)))
    else:
        yield from map(_whole, group_facts(page.attributes))


def shorter_starts(text: str, anywhere: bool) -> Iterator[str]:
    """Ever shorter starts of a value that are still true. Unless `anywhere`, they end where a phrase does.

    Each keeps the later words without which it would name another product: `Case`, `Replica`.
    """
    line = read_line(text)
    spans, needs, vital = word_spans(line, text), bonds(line), ""
    for place in range(len(line.words) - 1, 0, -1):
        word, gap, governor = line.words[place], line.gaps[place], line.governors and line.governors[place]
        is_counted = line.words[place - 1].is_number and needs[place] & NEEDS_NEXT  # `16 Pads`
        if not (governor or is_counted or _VITAL.isdisjoint(word.groups)):
            vital = f" {text[slice(*spans[place])]}{vital}"
        space = text.find(" ", spans[place - 1][1], spans[place][0])
        if space < 0 or needs[place] & NEEDS_NEXT or line.words[place - 1].is_link or _splits_dimensions(line, place):
            continue
        start = text[:space].rstrip(",;:")
        ends_phrase = gap not in TIGHT_GAPS or gap == " / " or word.is_link or word.role is Role.WIDE_NEGATION
        is_closed = all(start.count(opening) == start.count(closing) for opening, closing in ("()", "[]"))
        if is_closed and (ends_phrase or (anywhere and _may_part(line, place))):
            yield start + vital


def _splits_dimensions(line: Line, place: int) -> bool:
    """Those that are no single quantity, since they name their sides: `L 200 x B 160 x H 70 cm`."""
    is_side = len(line.words[place - 1].key) <= 2
    start, end = max(place - 1 - is_side - line.words[place - 1].is_number, 0), place + 1 + is_side
    has_times = any(word.key == "x" for word in line.words[start:end]) or "×" in "".join(line.gaps[start + 1 : end])
    return has_times and any(word.is_number or word.is_measure for word in line.words[start : end + 1])


def _may_part(line: Line, place: int) -> bool:
    """Whether a phrase stays true without its words from this one on."""
    before, word = line.words[place - 1 : place + 1]
    governor = line.governors and line.governors[place]
    # After a German noun, a word in small letters is no more of it: `für Gartenmöbel wasserdicht`.
    ends_object = before.text.istitle() and word.text.islower() and word.language == "de" and not word.is_link
    if governor and (governor.denies or (governor.role in COMPATIBILITIES and not ends_object)):
        return False
    if word.parts and not _FROM_BEHIND.isdisjoint(word.parts[-1].groups):  # it may govern more: `18K Gold Plated`
        return False
    return not (before.is_number or (word.is_number and word.is_model_number))  # `20 Pyramids`, `MS 3089`
