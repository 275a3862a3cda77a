"""What every trained system in a comparison shares: the tokenizer's subwords and the embeddings."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from data_prep.corpora.embeddings import Embeddings, EmbeddingSettings
from data_prep.corpora.subwords import Subwords, SubwordSettings
from data_prep.errors import UserError
from data_prep.records import Record
from data_prep.settings import Settings


class SharedSettings(Settings):
    subwords: SubwordSettings = SubwordSettings()
    embeddings: EmbeddingSettings = EmbeddingSettings()


@dataclass(frozen=True)
class Shared:
    subwords: Subwords
    embeddings: Embeddings

    @classmethod
    def build(cls, corpora: Iterable[Iterable[Record]], settings: SharedSettings, folder: Path) -> Self:
        """Learn both from corpora, each of which is read twice, and save them in `folder`."""
        corpora = list(corpora)
        folder.mkdir(parents=True, exist_ok=True)
        subwords = Subwords.learn(all_texts(corpora), settings.subwords)
        subwords.save(folder)
        return cls(subwords, Embeddings.learn(all_texts(corpora), settings.embeddings, folder))

    def save(self, folder: Path) -> None:
        self.subwords.save(folder)
        self.embeddings.save(folder)

    @classmethod
    def load(cls, folder: Path) -> Self:
        for name in (Subwords.FILE, Embeddings.FILE):
            if not (folder / name).is_file():
                raise UserError(f"{folder}: {name} is missing; `titlegen prepare shared` builds such a folder")
        return cls(Subwords.load(folder), Embeddings(folder))


def all_texts(corpora: Iterable[Iterable[Record]]) -> Iterator[str]:
    """Every input text and reference; a text that a record repeats counts once."""
    for corpus in corpora:
        for record in corpus:
            yield from dict.fromkeys((*record.texts, *record.references))
