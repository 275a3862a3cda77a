"""A reference title as the candidates that the decoder should choose."""

from os.path import commonprefix

from data_prep.text.grounding import atoms
from titlegen.listings.fusion.candidates import Candidates
from titlegen.listings.fusion.house_style import pieces_of
from titlegen.listings.variants import SHORTEST_STEM

LONGEST_FORM = 5  # pieces


def align(reference: str, candidates: Candidates) -> list[int | str]:
    """The reference as candidates, and as its own pieces where the listings lack them."""
    index = {" ".join(pieces_of(form.text)): number for number, form in enumerate(candidates.forms)}
    pieces = pieces_of(reference)
    aligned: list[int | str] = []
    start = 0
    while start < len(pieces):
        ends = range(min(start + LONGEST_FORM, len(pieces)), start, -1)
        exact = ((index.get(" ".join(pieces[start:end])), end) for end in ends)
        respelled = ((index.get("".join(pieces[start:end])), end) for end in ends)
        nearest = ((_nearest_code(pieces[start], index, candidates), end) for end in [start + 1])
        options = (option for group in (exact, respelled, nearest) for option in group)
        found, end = next(((one, end) for one, end in options if one and one not in aligned), (None, start + 1))
        aligned.append(found or pieces[start])
        start = end
    return aligned


def _nearest_code(piece: str, index: dict[str, int], candidates: Candidates) -> int | None:
    """The listed word that the piece is a variant of. A title is better with that than with no model number."""
    if piece.isalpha() or piece.isdecimal():
        return None
    parts = atoms(piece)
    best, most = None, SHORTEST_STEM - 1
    for key, number in index.items():
        if not (word := candidates.sources[number]):
            continue
        if atoms(key) == parts:
            return number
        shared = len(commonprefix([piece, key.replace(" ", "")]))  # noqa: RUF071
        if word.is_code and shared > most:
            best, most = number, shared
    return best
