"""The default with no model: what most sellers agree on, in their order and spelling."""

from collections import Counter
from collections.abc import Sequence

from data_prep.records import Record
from data_prep.settings import Settings
from data_prep.spellings import unify
from titlegen.system import Request, System, Title


class Consensus(System[Settings]):
    kinds = ("listings",)
    needs_training = False

    def generate(self, records: Sequence[Record], request: Request) -> list[Title]:
        return [_agree(record) for record in records]


def _agree(record: Record) -> Title:
    unified = unify(list(dict.fromkeys(record.listings)))
    votes = Counter(key for listing in unified.listings for key in set(listing))
    agreed = {key for key, count in votes.items() if 2 * count > len(unified.listings)} or set(votes)
    backbone = max(unified.listings, key=lambda listing: len(agreed.intersection(listing)))
    keys = [key for key in dict.fromkeys(backbone) if key in agreed]
    return Title(unified.spell(keys), sum(votes[key] for key in keys) / max(1, len(keys) * len(unified.listings)))
