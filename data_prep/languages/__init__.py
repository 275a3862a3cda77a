"""All that is known of a language is in one folder here. `common` holds what belongs to none, and explains the files."""

import gzip
import os
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml

from data_prep.errors import UserError

FOLDER = Path(__file__).parent
WORDS, FREQUENCIES = "words.yaml", "frequencies.txt.gz"


@dataclass(frozen=True)
class Language:
    folder: Path

    @property
    def code(self) -> str:
        return self.folder.name

    @cached_property
    def words(self) -> dict[str, Any]:
        try:
            return yaml.load((self.folder / WORDS).read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        except yaml.YAMLError as error:
            raise UserError(f"{self.folder / WORDS}: not valid YAML: {error}") from None

    @cached_property
    def frequencies(self) -> dict[str, float]:
        """Zipf values by unaccented word: 3 is once in a million words, and 6 once in a thousand."""
        path = self.folder / FREQUENCIES
        found: dict[str, float] = {}
        for line in gzip.decompress(path.read_bytes()).decode().splitlines() if path.exists() else ():
            zipf, *words = line.split()
            found |= dict.fromkeys(words, float(zipf))
        return found


def unaccented(text: str) -> str:
    """`größe` as `grosse`. Other scripts keep their marks."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFD", text).translate(_WITHOUT_ACCENTS)


_WITHOUT_ACCENTS = str.maketrans({"ß": "ss", "œ": "oe", "æ": "ae"} | dict.fromkeys(map(chr, range(0x300, 0x370))))


def _find() -> dict[str, Language]:
    """English is first, and so wins a tie. A folder in TITLEGEN_LANGUAGES adds a language, or replaces one."""
    found = {"en": Language(FOLDER / "en")}
    for parent in filter(None, (FOLDER, os.environ.get("TITLEGEN_LANGUAGES"))):
        if not (folders := sorted(path.parent for path in Path(parent).glob(f"??/{WORDS}"))):
            raise UserError(f"TITLEGEN_LANGUAGES={parent}: holds no language's folder, such as it/ with {WORDS}")
        found |= {folder.name: Language(folder) for folder in folders}
    return found


COMMON = Language(FOLDER / "common")
KNOWN = _find()
