"""One set of fastText skip-gram embeddings over all languages' titles (thesis 5.3.1)."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self

import fasttext
import numpy as np
from numpy.typing import NDArray
from pydantic import PositiveInt

from data_prep.settings import Settings
from data_prep.text.spellings import word_key
from data_prep.text.tokenizer import words

_FLOAT = re.compile(r"\d+(?:\.\d+)+")
# With one thread, fastText initialises only a tenth of its matrix. So it runs in a new process, whose allocator
# is told to hand out zeroed memory.
_ZEROED_MEMORY = {"MALLOC_PERTURB_": "255"}
_TRAIN = "import fasttext, json, sys; fasttext.train_unsupervised(**json.loads(sys.argv[1])).save_model(sys.argv[2])"


class EmbeddingSettings(Settings):
    dimensions: PositiveInt = 50
    epochs: PositiveInt = 5
    min_count: PositiveInt = 2
    buckets: PositiveInt = 50_000  # for character n-grams; fastText's own default makes an 800 MB file


def embedding_word(word: str) -> str:
    """The form that is embedded: the word's key, or its class for a number."""
    key = word_key(word)
    return "INT_CD" if key.isdecimal() else "FLOAT_CD" if _FLOAT.fullmatch(key) else key


class Embeddings:
    """Vectors for any word, seen or not, from its character n-grams."""

    FILE = "embeddings.bin"

    def __init__(self, folder: Path) -> None:
        self.path = folder / self.FILE
        self._model = fasttext.load_model(str(self.path))
        self.dimensions: int = self._model.get_dimension()

    @classmethod
    def learn(cls, texts: Iterable[str], settings: EmbeddingSettings, folder: Path) -> Self:
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            corpus = Path(scratch) / "corpus.txt"
            with corpus.open("w", encoding="utf-8") as file:
                file.writelines(" ".join(map(embedding_word, words(text))) + "\n" for text in texts)
                file.write("\n" * settings.min_count)  # line ends count as a word, so the vocabulary is never empty
            arguments = {
                "input": str(corpus),
                "model": "skipgram",
                "dim": settings.dimensions,
                "epoch": settings.epochs,
                "minCount": settings.min_count,
                "bucket": settings.buckets,
                "thread": 1,  # more threads give a different result each time
                "verbose": 0,
            }
            command = [sys.executable, "-c", _TRAIN, json.dumps(arguments), str(folder / cls.FILE)]
            subprocess.run(command, env=os.environ | _ZEROED_MEMORY, check=True)
        return cls(folder)

    def vector(self, token: str) -> NDArray[np.float32]:
        return self._model.get_word_vector(embedding_word(token))

    def vectors(self, tokens: Sequence[str]) -> NDArray[np.float32]:
        """[tokens, dimensions]"""
        return np.array(list(map(self.vector, tokens)), dtype=np.float32).reshape(len(tokens), self.dimensions)

    def neighbours(self, word: str, count: int = 10) -> list[str]:
        return [neighbour for _, neighbour in self._model.get_nearest_neighbors(embedding_word(word), count)]

    def save(self, folder: Path) -> None:
        shutil.copyfile(self.path, folder / self.FILE)
