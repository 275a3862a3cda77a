"""`consensus` behind the System interface."""

from collections.abc import Sequence

from data_prep.records import Record
from data_prep.settings import Settings
from titlegen.listings.consensus.writer import Writer, shipped_weights
from titlegen.listings.offers import read_offers
from titlegen.system import Request, System, Title


class Consensus(System[Settings]):
    kinds = ("listings",)
    needs_training = False

    def generate(self, records: Sequence[Record], request: Request) -> list[Title]:
        sets = list(map(read_offers, records))
        titles = iter(Writer(shipped_weights()).write([offers for offers in sets if offers], request))
        return [next(titles) if offers else Title("", 0.0, ["no-title"]) for offers in sets]
