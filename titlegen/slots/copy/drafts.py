"""Change a title's pieces after the search: add the slots that the network doesn't know, or leave some out."""

from collections.abc import Sequence

from titlegen.slots.copy.connectors import SPACE, Piece, is_tight, joins, render
from titlegen.slots.morphology import upper_first
from titlegen.slots.page import Attribute, Page, group_facts
from titlegen.slots.rules.composition import word_fact
from titlegen.slots.shortening import Selection
from titlegen.slots.wording import Wording


def add_unknown(pieces: Sequence[Piece], unknown: Sequence[Attribute], page: Page, wording: Wording) -> list[Piece]:
    """Give them the grammar's wording: before the category if the grammar puts them there, else last."""
    pieces = list(pieces)
    worded = [(*word_fact(fact, wording), fact[0]) for fact in group_facts(unknown)]
    for phrase, text, attribute in sorted(worded, key=lambda item: wording.rank(item[0].place)):
        head = next((place for place, piece in enumerate(pieces) if piece.attribute == page.head), None)
        leads = wording.rank(phrase.place) <= wording.rank("category")
        if leads and (head is not None or attribute.is_brand):
            place = 0 if head is None or attribute.is_brand else head
            connector = pieces[place].connector
            pieces[place : place + 1] = Piece(attribute, connector, text), pieces[place]._replace(connector=SPACE)
        else:
            pieces.append(Piece(attribute, SPACE if phrase.prefix or phrase.place == "phrase" else ", ", text))
    return pieces


def render_part(pieces: Sequence[Piece], kept: Selection, capitalize: bool = False) -> str:
    """The title with some values only. A connector that joined a value to a dropped one becomes a plain space.

    `capitalize` is for a style whose values may have stood after a fixed phrase.
    """
    part: list[Piece] = []
    follows = False
    for attribute, connector, text in pieces:
        if attribute in kept:
            is_orphan = not follows and (joins(connector) or is_tight(connector))
            is_cut = kept[attribute] != attribute.text
            part.append(Piece(attribute, SPACE if is_orphan else connector, kept[attribute] if is_cut else text))
        follows = attribute in kept
    return upper_first(render(part)) if capitalize and part and not part[0].attribute.is_brand else render(part)
