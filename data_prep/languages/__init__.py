"""All that is known of a language is in one folder here, and what belongs to none in `common`."""

import gzip
import os
import re
import unicodedata
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml

from data_prep.errors import UserError
from data_prep.languages.nouns import NOUN_CLASSES

FOLDER = Path(__file__).parent
WORDS, GRAMMAR, ROLES, FREQUENCIES = "words.yaml", "grammar.yaml", "roles.yaml", "frequencies.txt.gz"
THINGS = "things.txt"

_TYPED = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_AS_TEXT = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # to which `no` and `off` are words
_FORMS = {
    "text": "entries parted by commas",
    "classes": "names, each with entries parted by commas",
    "units": "what is measured, each with its units and their sizes",
}


@dataclass(frozen=True)
class Language:
    folder: Path

    @property
    def code(self) -> str:
        return self.folder.name

    @property
    def name(self) -> str:
        return self.words.get("called", self.code).split(",")[0].strip()

    @cached_property
    def words(self) -> dict[str, Any]:
        return self._yaml(WORDS, _AS_TEXT)

    @cached_property
    def grammar(self) -> dict[str, Any]:
        return self._yaml(GRAMMAR)

    @cached_property
    def roles(self) -> dict[str, Any]:
        return self._yaml(ROLES)

    @cached_property
    def nouns(self) -> dict[str, str]:
        """Each noun's gender (m, f, n) and number (s, p), such as `fp`."""
        nouns = self._table("nouns.tsv")
        if not NOUN_CLASSES.issuperset(nouns.values()):
            wrong = next(noun for noun in nouns if nouns[noun] not in NOUN_CLASSES)
            classes = ", ".join(sorted(NOUN_CLASSES))
            raise UserError(f"{self.folder / 'nouns.tsv'}: {wrong}: the class must be one of {classes}")
        return nouns

    @cached_property
    def things(self) -> Collection[str]:
        """Nouns that may say what a product is. Where there is no list of them, any noun may."""
        return frozenset(self._lines(THINGS)) or self.nouns

    @cached_property
    def heads(self) -> list[str]:
        """Words that mostly say what a product is. Unlike `things`, it leaves out the doubtful ones."""
        return self._lines("heads.txt")

    @cached_property
    def brands(self) -> list[str]:
        return self._lines("brands.txt")

    @cached_property
    def feminines(self) -> dict[str, str]:
        """`blanche` for `blanc`."""
        return self._table("feminines.tsv")

    @cached_property
    def frequencies(self) -> dict[str, float]:
        """Zipf values by unaccented word: 3 is once in a million words, and 6 once in a thousand."""
        found: dict[str, float] = {}
        with self._reading(FREQUENCIES, "gzipped lines of a Zipf value and its words") as content:
            for line in gzip.decompress(content).decode().splitlines():
                zipf, *words = line.split()
                found |= dict.fromkeys(words, float(zipf))
        return found

    def _yaml(self, name: str, loader: Any = _TYPED) -> dict[str, Any]:
        with self._reading(name, "YAML with names and their values") as content:
            return {**(yaml.load(content, loader) or {})}

    def _lines(self, name: str) -> list[str]:
        with self._reading(name, "UTF-8 text with an entry on each line") as content:
            return list(filter(None, map(str.strip, content.decode("utf-8-sig").split("\n"))))

    def _table(self, name: str) -> dict[str, str]:
        with self._reading(name, "UTF-8 lines of two columns") as content:
            cells = content.decode("utf-8-sig").split()
            return dict(zip(cells[::2], cells[1::2], strict=True))

    @contextmanager
    def _reading(self, name: str, form: str) -> Iterator[bytes]:
        """A file that the folder lacks is empty."""
        path = self.folder / name
        try:
            yield path.read_bytes() if path.exists() else b""
        except (yaml.YAMLError, ValueError, TypeError, EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise UserError(f"{path}: must be {form}: {error}") from None


def unaccented(text: str) -> str:
    """`größe` as `grosse`. Other scripts keep their marks."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFD", text).translate(_WITHOUT_ACCENTS)


_WITHOUT_ACCENTS = str.maketrans({"ß": "ss", "œ": "oe", "æ": "ae"} | dict.fromkeys(map(chr, range(0x300, 0x370))))


def _form(group: Any) -> str | None:
    if not isinstance(group, dict):
        return "text" if isinstance(group, str) else None
    if all(isinstance(listed, str) for listed in group.values()):
        return "classes"
    sizes = (size for units in group.values() for size in (units.values() if isinstance(units, dict) else [""]))
    return "units" if all(re.fullmatch(r"\d*\.?\d+", str(size)) for size in sizes) else None


def _check(language: Language, built_in: list[Language]) -> None:
    """Its groups must be those that the built-in folders have, in the same form."""
    path = language.folder / WORDS
    models = {name: group for one in built_in for name, group in one.words.items()}
    for name, group in language.words.items():
        if name not in models:
            raise UserError(f"{path}: unknown group {name!r}; the groups are: {', '.join(sorted(models))}")
        if _form(group) != (form := _form(models[name])):
            raise UserError(f"{path}: {name}: must be {_FORMS[str(form)]}")
    kinds = {kind for one in built_in for kind in one.words.get("values", ())}
    if unknown := language.words.get("values", {}).keys() - kinds:
        raise UserError(f"{path}: values: unknown kind {min(unknown)!r}; the kinds are: {', '.join(sorted(kinds))}")
    try:
        re.compile(language.words.get("marker_pattern", ""))
    except re.error as error:
        raise UserError(f"{path}: marker_pattern: not a regular expression: {error}") from None


def _find() -> dict[str, Language]:
    """English is first, and so wins a tie. A folder in TITLEGEN_LANGUAGES adds a language, or replaces one."""
    built_in = [Language(path.parent) for path in sorted(FOLDER.glob(f"??/{WORDS}"))]
    own: list[Language] = []
    if parent := os.environ.get("TITLEGEN_LANGUAGES"):
        own = [Language(folder) for folder in sorted(Path(parent).glob("[!.]*/"))]
        wrong = [one.code for one in own if not (re.fullmatch("[a-z]{2}", one.code) and (one.folder / WORDS).is_file())]
        if wrong or not own:
            fault = f"{wrong[0]}/ is not one" if wrong else "it has none"
            raise UserError(
                f"TITLEGEN_LANGUAGES={parent}: must hold folders that are named by a language's two-letter code "
                f"and have a {WORDS}, such as it/{WORDS}; {fault}"
            )
    for language in own:
        _check(language, [*built_in, COMMON])
    return {one.code: one for one in (Language(FOLDER / "en"), *built_in, *own)}


COMMON = Language(FOLDER / "common")
KNOWN = _find()
