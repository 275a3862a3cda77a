"""A shop platform's export, described as data. The built-in ones are the YAML files beside this one."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Self

from pydantic import PositiveInt

from data_prep.errors import UserError
from data_prep.formats.column_names import IDENTIFIER, key
from data_prep.roles import known_roles
from data_prep.settings import Settings, read_yaml

FOLDER = Path(__file__).parent

_NEVER_LISTS = ("name", "brand", "maker", "model", "size")  # `AC/DC`, `32/34`
_UNKNOWN = ("other", "hidden", "code", "name")

Pattern = re.Pattern[str]
# For a column's whole name, as `key` spells it: `Variant SKU` is `variant sku`. Of several, the first that a file has
# counts, or for an id or a slot the first that a row fills. `{lang}` stands for the run's language.
Columns = tuple[str, ...]


class Pairs(Settings):
    """Attributes whose names are in cells. On a variant's row, they are its options.

    With neither `names` nor `packed`, a cell is one option with no name, which counts if the row has no other.
    """

    names: str | None = None  # columns of names; the nth goes with the nth of `values`
    values: str
    packed: Pattern | None = None  # in place of `names`: finds each `name` and `value` within one cell
    are_options: bool = True


class Variants(Settings):
    group: Columns = ()  # the same in all rows of one product
    parent: Columns = ()  # on a variant's row, points to its product's
    parent_as: dict[str, str] = {}  # by column of the product's row, how that pointer writes it: `{id: "id:{}"}`
    follows: dict[str, Pattern] = {}  # by column, marks a row as a variant of the product above it
    children: Pairs | None = None  # on a product's row, its variants between `|`, each with its id as the first pair
    choices: Pattern | None = None  # found in a value that lists what a buyer can choose
    no_option: str = ""  # the value of an option that a product with no variants has
    share_name: bool = False  # whether a product has one name, and its variants none of their own
    derive_name: bool = False  # whether the platform names a variant by appending its options to the product's name


class Platform(Settings):
    name: str
    signatures: tuple[Columns, ...]  # a file must have all the columns of one of these,
    unless: str = "listings? ?\\d*|slots"  # and none of this
    header_marks: Pattern | None = None  # no part of a column's name, except for a group in it

    id: Columns
    product_id: Columns = ()  # where a product has another id than its variants
    inner_ids: str = ""  # those that no feed would know
    title: Columns
    longest_title: PositiveInt | None = None
    is_feed: bool = False  # whether it takes Google's `structured_title`
    sites: dict[str, Pattern] = {}  # by language, what shows it in the header
    skip: dict[str, Pattern] = {}  # by column, marks a row that is no product

    slots: dict[str, Columns] = {}
    codes: dict[str, dict[Pattern, str]] = {}  # by slot, the words for the platform's codes
    attributes: Pattern | None = None  # finds more slots by its group `name`; `<attribute>` in a signature
    public: bool = False  # whether buyers see all attributes. If not, only those of a known role are read.
    private: Pattern | None = None  # found in the name of an attribute that no title needs
    filters: Columns = ()  # attributes that are only as exact as a filter needs, so that no name gains them unasked
    units: dict[str, str] = {}  # for the codes in a column such as `weight-unit`, beside an amount's own
    pairs: tuple[Pairs, ...] = ()
    between_values: Pattern | None = None
    between_levels: Pattern = re.compile(r"\s*>\s*")  # of a category
    several_categories: bool = False  # whether commas or semicolons part a cell's categories
    variants: Variants = Variants()

    @classmethod
    def load(cls, path: Path) -> Self:
        described = read_yaml(path)
        try:
            return cls.from_layers(described)
        except UserError as error:
            raise UserError(f"{path}: {error}") from None

    def plain(self, header: str) -> str:
        """`g:color` and `couleur [color]` as `color`."""
        return self.header_marks.sub(lambda mark: "".join(mark.groups("")), header) if self.header_marks else header

    def describes(self, attribute: str) -> bool:
        """`Frame Material` describes the product. `Material Supplier` doesn't, unless buyers see it anyway."""
        roles, words = known_roles(), key(attribute)
        if IDENTIFIER.search(words) or (self.private and self.private.search(words)):
            return False
        role = roles.look_up(attribute)[0]
        if self.public:
            return role != "hidden"
        return role not in _UNKNOWN and role in (roles.described(attribute), roles.look_up(words.rpartition(" ")[2])[0])

    def values(self, slot: str, cell: str) -> list[str]:
        if codes := self.codes.get(slot):
            return [next((word for code, word in codes.items() if code.fullmatch(cell)), cell)]
        may_be_list = known_roles().look_up(slot)[0] not in _NEVER_LISTS
        return self.between_values.split(cell) if self.between_values and may_be_list else [cell]

    def recognises(self, header: Sequence[str]) -> bool:
        keys = [key(self.plain(name)) for name in header]
        keys += ["<attribute>"] * bool(self.attributes and any(map(self.attributes.search, header)))
        has_signature = any(_has_all(keys, signature) for signature in self.signatures)
        return has_signature and not any(re.fullmatch(self.unless, name) for name in keys)


def _has_all(keys: list[str], patterns: Columns) -> bool:
    """Each in a column of its own."""
    left = keys.copy()
    for pattern in patterns:
        if (found := next(filter(re.compile(pattern).fullmatch, left), None)) is None:
            return False
        left.remove(found)
    return True


@cache
def built_in() -> dict[str, Platform]:
    """A feed has the fewest columns of its own, so the others have the first claim on a file."""
    platforms = {path.stem: Platform.load(path) for path in sorted(FOLDER.glob("*.yaml"))}
    return dict(sorted(platforms.items(), key=lambda pair: pair[1].is_feed))


@cache
def named(name: str) -> Platform:
    """A built-in platform, or a user's own file."""
    if name.lower() in built_in():
        return built_in()[name.lower()]
    if not Path(name).is_file():
        raise UserError(f"--platform {name}: choose {', '.join(built_in())}, or a YAML file like those in {FOLDER}")
    return Platform.load(Path(name))


def recognised(header: Sequence[str], given: str | None = None) -> Platform | None:
    candidates = [named(given)] if given else built_in().values()
    return next((platform for platform in candidates if platform.recognises(header)), None)
