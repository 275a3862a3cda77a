"""A product's name with what it lacks, and the title that they make."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from data_prep.languages import lexicon
from titlegen.slots import senses
from titlegen.slots.products.facts import Fact
from titlegen.slots.products.name import measures, read_name
from titlegen.slots.shortening import shorter_starts
from titlegen.slots.wording import Wording

TRUTH = ("condition", "for", "without")  # without these, a title would name another product
LINKED = ("for", "with", "in", "of")  # roles whose values follow a preposition


@dataclass(slots=True)
class Draft:
    """`brand`, `kind` and `facts` are only those that `name` lacks, unlike `vital`."""

    wording: Wording
    name: str
    brand: str = ""
    kind: str = ""
    facts: list[Fact] = field(default_factory=list)
    vital: list[Fact] = field(default_factory=list)  # those that tell variants apart, or keep the title true
    spare: list[Fact] = field(default_factory=list)  # those that only a template shows
    slots: dict[str, str] = field(default_factory=dict)  # where `brand` and `kind` come from
    flags: list[str] = field(default_factory=list)
    opening: str = ""  # the brand, where the name starts with it
    needs_brand: bool = False  # whether the user gave it, so that it stays letter for letter
    has_fixed: bool = True  # whether there is room for a template's own text

    def head(self) -> str:
        """The name with its kind: after it, or in a language that puts it first, after the brand."""
        name = self.name
        if not self.kind:
            return name
        if self.wording.grammar.head == "first":
            return f"{self.opening} {self.kind} {name.removeprefix(self.opening).strip()}".strip()
        end = min((at for mark in (" - ", " – ", " | ", ", ", " (") if (at := name.find(mark)) > 0), default=len(name))
        return f"{name[:end]} {self.kind}{name[end:]}"

    def title(self) -> str:
        head = f"{self.brand} {self.head()}" if self.brand else self.head()
        if not self.facts:
            return head
        return head + (" " if self._runs_on(head) else separator(head, self.facts[0].text)) + listed(self.facts)

    def _runs_on(self, head: str) -> bool:
        """`Popcorn 90 g` and `Case for Phone 12` need no dash, unless a variant is meant."""
        first = self.facts[0]
        if separator(head, first.text) != " - " or senses.falls_under(head, first.text):
            return False
        is_amount = (
            len(self.facts) == 1 and first not in self.vital and measures(first.words) and first.text == first.plain
        )
        return bool(is_amount) or (first.role in LINKED and bool(lexicon.role_of(first.text.split()[0])))


def separator(head: str, following: str) -> str:
    """As the name parts its own details. A dash between two numbers would read as a range."""
    if " | " in head:
        return " | "
    has_parts = " - " in head or " – " in head or ", " in head or (head[-1:].isdecimal() and following[:1].isdecimal())
    return ", " if has_parts and not senses.falls_under(head, following) else " - "


def listed(facts: Sequence[Fact]) -> str:
    return ", ".join([fact.text for fact in facts])


def fitted(draft: Draft, render: Callable[[Draft], str], limit: int, may_cut: bool) -> Draft:
    """Within the limit by whole facts. Nothing is added at the cost of the name, except what is vital."""
    facts = [fact for fact in draft.facts if fact in draft.vital]
    bare = replace(draft, brand=draft.brand * draft.needs_brand, kind="", facts=facts, spare=[], has_fixed=False)
    if len(render(bare)) > limit:
        return next((shorter for shorter in _shorter(bare, may_cut) if len(render(shorter)) <= limit), bare)

    def grown(fuller: Draft) -> Draft:
        return fuller if len(render(fuller)) <= limit else bare

    bare = grown(replace(bare, brand=draft.brand))
    bare = grown(replace(bare, kind=draft.kind))
    for fact in draft.facts:
        bare = grown(replace(bare, facts=[one for one in draft.facts if one is fact or one in bare.facts]))
    bare = grown(replace(bare, spare=draft.spare))
    return grown(replace(bare, has_fixed=True))


def _shorter(bare: Draft, may_cut: bool) -> Iterator[Draft]:
    """With fewer of the name's phrases, and else, flagged for a look, with a phrase cut or with no options."""
    had_condition = "condition" in read_name(bare.name).groups
    for vital in (bare.vital, [fact for fact in bare.vital if fact.role in TRUTH]):
        for anywhere in (False, True):
            for text in [bare.name, *(shorter_starts(bare.name, anywhere) if may_cut else ())]:
                name = read_name(text)
                facts = [fact for fact in vital if fact in bare.facts or not name.says(fact)]
                is_cut = anywhere or vital != bare.vital or had_condition != ("condition" in name.groups)
                yield replace(bare, name=text, facts=facts, flags=[*bare.flags, "shortened", *["cut"] * is_cut])
    if bare.brand:
        yield replace(bare, brand="", flags=[*bare.flags, "shortened"])
