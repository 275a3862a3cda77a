"""The shipped writer behind the System interface: `consensus` as it is, and `styled` in a house style."""

from collections.abc import Sequence
from itertools import compress, islice
from operator import not_
from pathlib import Path

from safetensors.numpy import load_file, save_file

from data_prep.errors import UserError
from data_prep.records import Record
from data_prep.settings import Settings
from titlegen.listings.consensus.style import Style
from titlegen.listings.consensus.writer import WEIGHTS, Writer, shipped_weights
from titlegen.listings.offers import Offers, read_offers
from titlegen.system import Request, System, Title, Training

STYLE = "style.json"
MOST_LESSONS = 1000  # a style has too few numbers to gain from more titles
STRANGER_CONFIDENCE = 0.5  # of the default's own, since the title is not in the style that was asked for


class ConsensusSettings(Settings):
    details: bool = False  # keep every useful word, however long the title gets


class Consensus(System[ConsensusSettings]):
    kinds = ("listings",)
    settings_type = ConsensusSettings
    needs_training = False

    def __init__(self, settings: ConsensusSettings) -> None:
        super().__init__(settings)
        self._default = Writer(shipped_weights(), settings.details)

    def generate(self, records: Sequence[Record], request: Request) -> list[Title]:
        sets = list(map(read_offers, records))
        titles = iter(self._write([offers for offers in sets if offers], request))
        return [next(titles) if offers else Title("", 0.0, ["no-title"]) for offers in sets]

    def _write(self, sets: list[Offers], request: Request) -> list[Title]:
        return self._default.write(sets, request)


class Styled(Consensus):
    needs_training = True
    can_adapt = True

    style: Style | None = None  # where the titles showed none

    def _write(self, sets: list[Offers], request: Request) -> list[Title]:
        if not self.style:
            return super()._write(sets, request)
        known = list(map(self.style.knows, sets))
        styled = iter(self.style.applied_to(self._default).write(list(compress(sets, known)), request))
        others = iter(hand_over(list(compress(sets, map(not_, known))), request))
        return [next(styled if knows else others) for knows in known]

    def fit(self, training: Training) -> None:
        from titlegen.listings.consensus.styling import learn_style

        records = islice(training.train, 0, None, max(1, len(training.train) // MOST_LESSONS))
        if not (sets := [offers for record in records if (offers := read_offers(record))]):
            raise UserError("no training record has a word left once promotion, condition and shipping are removed")
        self.style = learn_style(sets, self._default, self.style)

    def save(self, folder: Path) -> None:
        """A style corrects the weights that it was learned on, so it keeps its own copy of them."""
        if self.style:
            self.style.save(folder / STYLE)
            save_file(dict(self._default.weights), folder / WEIGHTS.name)

    def load(self, folder: Path) -> None:
        if (folder / STYLE).exists():
            self.style = Style.load(folder / STYLE)
            self._default = Writer(load_file(folder / WEIGHTS.name), self.settings.details)


def hand_over(sets: Sequence[Offers], request: Request) -> list[Title]:
    """The default's titles for sets that are unlike those that a model was trained on."""
    titles = Writer(shipped_weights()).write(sets, request)
    for title in titles:
        title.confidence = STRANGER_CONFIDENCE * (title.confidence or 0.0)
        title.flags += ["fallback"] * bool(title.text)
    return titles
