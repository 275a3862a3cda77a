"""What a slot's or a column's name says that it holds. The names are in `roles.yaml`, or a language's own."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path

import yaml
from pydantic import ValidationError

from data_prep.errors import UserError
from data_prep.languages import KNOWN, ROLES, Language, lexicon
from data_prep.settings import Settings

_EXPORT_MARKS = re.compile(r"^\*?(?:[cCg]:|Google Shopping / )?|\s*[(\[].*$")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
# In brackets, and no unit or language: `Name (supplier)`, but not `Size (EU)`.
_REMARK = re.compile(r"[(\[](?!(?:\w{1,4}|inches|\w\w[-_]\w\w)[)\]])")
_SHORTEST_COMPOUND_KEYWORD = 5


class Role(Settings):
    names: dict[str, tuple[str, ...]] = {}
    keywords: tuple[str, ...] = ()
    doubtful: tuple[str, ...] = ()
    labels: dict[str, dict[str, tuple[str, ...]]] = {}


class Roles:
    def __init__(self, added: Mapping[str, Role] | None = None) -> None:
        """`added` has a user's names and keywords, which win over the built-in ones."""
        entries = [*(added or {}).items(), *built_in_roles().items(), *chain(*map(_own_roles, KNOWN.values()))]
        self._names: dict[str, tuple[str, str]] = {}
        self._doubtful = {name_key(name) for _, entry in entries for name in entry.doubtful}
        for role, entry in entries:
            for lang, names in entry.names.items():
                for name in names:
                    self._names.setdefault(name_key(name), (role, lang))
        self.labels: dict[str, dict[str, str]] = {}  # for `width`, each language's word
        self._labelled: dict[str, str] = {}
        for thing, by_language in chain.from_iterable(entry.labels.items() for _, entry in entries):
            for lang, names in by_language.items():
                for name in names:
                    self.labels.setdefault(thing, {}).setdefault(lang, name)
                    self._labelled.setdefault(name_key(name), thing)
        # Bookkeeping first: `Compatible Image URL` is none of the title's business.
        ranked = sorted(entries, key=lambda pair: pair[0] != "hidden")
        self._keywords = [(name_key(keyword), role) for role, entry in ranked for keyword in entry.keywords]
        self.look_up = lru_cache(maxsize=1 << 12)(self._look_up)
        self.labelled = lru_cache(maxsize=1 << 12)(self._labelled_as)

    def _look_up(self, name: str) -> tuple[str, str | None]:
        """A slot name's role, and its language where the whole name is known."""
        key = name_key(name)
        if key in self._names:
            return self._names[key]
        for keyword, role in self._keywords:
            may_end_compound = len(keyword) >= _SHORTEST_COMPOUND_KEYWORD
            if f"{'' if may_end_compound else ' '}{keyword} " in f" {key} ":
                return role, None
        return "other", None

    def _labelled_as(self, name: str) -> str | None:
        """The entry of `labels` that has this name: `width` for `Breite`."""
        return self._labelled.get(name_key(name))

    def names_part(self, name: str) -> bool:
        """Whether it gives the colour or material of a part only: `Lining Material`, but not `Main Material Type`."""
        role, lang = self.look_up(name)
        if lang or role not in ("color", "material"):
            return False
        rest = name_key(name)
        for keyword in sorted((word for word, owner in self._keywords if owner == role), key=len, reverse=True):
            rest = rest.replace(keyword, " ")
        return any(word.isalpha() and word not in _wholes() for word in rest.split())

    def described(self, column: str) -> str | None:
        """The role of a column that is known to describe the product. A keyword is not enough: `Material Supplier`."""
        role, lang = self.look_up(column)
        is_doubtful = name_key(column) in self._doubtful or _REMARK.search(column)
        return role if lang and role != "hidden" and not is_doubtful else None

    def is_bookkeeping(self, column: str) -> bool:
        """Whether it surely holds an id, a price, a link or the like. `Quantity` and `Format` only may."""
        return self.look_up(column) == ("hidden", None)


@cache
def built_in_roles() -> dict[str, Role]:
    """The most important first."""
    text = Path(__file__).with_suffix(".yaml").read_bytes()
    entries = yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return {role: Role.model_validate(entry) for role, entry in entries.items()}


def _own_roles(language: Language) -> Iterator[tuple[str, Role]]:
    path = language.folder / ROLES
    for role, entry in language.roles.items():
        if role not in built_in_roles():
            raise UserError(f"{path}: unknown role {role!r}; the roles are: {', '.join(built_in_roles())}")
        try:
            yield role, Role.model_validate(entry)
        except ValidationError:
            raise UserError(f"{path}: {role}: must be like {{names: {{{language.code}: [NAME]}}}}") from None


@cache
def _wholes() -> set[str]:
    return set(map(name_key, lexicon.entries("wholes", "links")))


@cache
def known_roles() -> Roles:
    return Roles()


def plain_name(name: str) -> str:
    """A slot name as words: `C:hasBackLight` gives `has Back Light`."""
    bare = _EXPORT_MARKS.sub("", name) or name
    return " ".join(
        (bare if " " in bare or bare[0].isupper() else _CAMEL_HUMP.sub(" ", bare)).replace("_", " ").split()
    )


def name_key(name: str) -> str:
    spaced = _CAMEL_HUMP.sub(" ", plain_name(name)).casefold() if name else ""
    unaccented = "".join(char for char in unicodedata.normalize("NFD", spaced) if not unicodedata.combining(char))
    return " ".join(re.findall(r"[^\W_]+", re.sub("(?<=[aou])e", "", unaccented)))  # `Groesse` is `Größe`
