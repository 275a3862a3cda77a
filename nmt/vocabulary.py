"""One vocabulary for source and target."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Self

PAD, UNKNOWN, START, END = range(4)
# A subword never holds a space, so a leading one keeps symbols apart from any text.
SPECIALS = (" <pad>", " <unk>", " <s>", " </s>")


class Vocabulary:
    def __init__(self, tokens: Iterable[str] = SPECIALS) -> None:
        self.ids = {token: index for index, token in enumerate(tokens)}

    def __len__(self) -> int:
        return len(self.ids)

    @property
    def tokens(self) -> list[str]:
        return list(self.ids)

    def add(self, tokens: Iterable[str]) -> list[int]:
        return [self.ids.setdefault(token, len(self.ids)) for token in tokens]

    def encode(self, tokens: Iterable[str]) -> list[int]:
        return [self.ids.get(token, UNKNOWN) for token in tokens]

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(self.tokens))

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(json.loads(path.read_bytes()))
