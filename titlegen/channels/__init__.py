"""A sales channel's rules for titles. The built-in ones are the YAML files beside this one."""

import os
import re
from functools import cached_property
from pathlib import Path
from typing import Self

from pydantic import PositiveInt, field_validator

from data_prep.errors import UserError
from data_prep.records import Record
from data_prep.settings import Settings, read_yaml
from data_prep.text.cleaning import clean_text
from data_prep.text.tokenizer import IN_WORD

FOLDER = Path(__file__).parent
_NO_RECORD = Record(0, None)


class Channel(Settings):
    max_chars: PositiveInt | None = None
    banned_words: tuple[str, ...] = ()  # whole words or phrases, in any letter case
    banned_characters: str = ""
    bans_promotion: bool = False  # what the languages' words.yaml list as promotion or shipping, and prices
    bans_shouting: bool = False  # capitals for emphasis
    most_repeats: PositiveInt | None = None  # times that a word may stand in a title

    @field_validator("banned_characters", mode="before")
    @classmethod
    def _list_as_text(cls, given: object) -> object:
        return "".join(map(str, given)) if isinstance(given, list) else given

    @classmethod
    def load(cls, channel: str | os.PathLike[str] | None = None, max_chars: int | None = None) -> Self:
        """A built-in channel by name, or a YAML file. Of two limits, the lower holds."""
        if max_chars is not None and max_chars < 1:
            raise UserError("--max-chars must be at least 1")
        if channel is None:
            return cls(max_chars=max_chars)
        built_in = {path.stem: path for path in sorted(FOLDER.glob("*.yaml"))}
        path = built_in.get(str(channel).lower(), Path(channel))
        if not path.is_file():
            raise UserError(f"--channel {channel}: choose {', '.join(built_in)}, or a YAML file like those in {FOLDER}")
        rules = read_yaml(path)
        try:
            limits = filter(None, (cls.from_layers(rules).max_chars, max_chars))
            return cls.from_layers(rules, {"max_chars": min(limits, default=None)})
        except UserError as error:
            raise UserError(f"{path}: {error}") from None

    @cached_property
    def words(self) -> re.Pattern[str]:
        phrases = sorted(filter(None, map(clean_text, self.banned_words)), key=len, reverse=True)
        choices = "|".join("[ -]".join(map(re.escape, phrase.split())) for phrase in phrases)
        return re.compile(rf"(?<!{IN_WORD})(?:{choices or '(?!)'})(?!{IN_WORD})", re.IGNORECASE)

    @cached_property
    def characters(self) -> re.Pattern[str]:
        banned = "".join(self.banned_characters.split())
        return re.compile(f"[{re.escape(banned)}]+" if banned else "(?!)")

    @cached_property
    def has_rules(self) -> bool:
        return any(self.model_dump().values())

    def faults(self, title: str, record: Record = _NO_RECORD) -> list[str]:
        """A flag for each kind of rule that the title breaks. The record tells its brand from promotion."""
        faults = {
            "too-long": self.max_chars is not None and len(title) > self.max_chars,
            "banned-word": (self.banned_words and self.words.search(title)) or self._breaks_wording(title, record),
            "banned-character": self.banned_characters and self.characters.search(title),
        }
        return [flag for flag, found in faults.items() if found]

    def _breaks_wording(self, title: str, record: Record) -> bool:
        if not (self.bans_promotion or self.bans_shouting or self.most_repeats):
            return False
        from data_prep.text.names import promotions, without_shouting
        from titlegen.channels.removal import brand_in, repeats

        brand = brand_in(title, record)
        return bool(
            (self.bans_promotion and promotions(title, brand))
            or (self.bans_shouting and without_shouting(title, brand) != title)
            or (self.most_repeats and repeats(title, self.most_repeats))
        )

    def _may_promote(self, title: str, record: Record) -> bool:
        """This is no fault in a reviewed title, since a person has judged it."""
        if not self.bans_promotion:
            return False
        from titlegen.channels.removal import likely_promotion

        return bool(likely_promotion(title, record))

    def conform(self, title: str, record: Record) -> str:
        """The title without what is banned, except where that would damage a brand, a model or the meaning."""
        if set(self.faults(title, record)) <= {"too-long"} and not self._may_promote(title, record):
            return title
        from data_prep.text.names import without_shouting
        from titlegen.channels import removal

        text = removal.remove_promotion(title, record) if self.bans_promotion else title
        text = removal.remove_characters(removal.remove_words(text, self.words, record), self.characters, record)
        text = removal.remove_words(text, self.words, record)  # `free | shipping` has become a phrase
        if self.bans_shouting:
            text = without_shouting(text, removal.brand_in(text, record))
        if self.most_repeats:
            text = removal.remove_repeats(text, self.most_repeats, record)
        return text or title

    def enforce(self, title: str, record: Record) -> tuple[str, list[str]]:
        """The title within the rules as far as it can be, and its flags."""
        if not (self.faults(title, record) or self._may_promote(title, record)):
            return title, []
        text, flags = self.conform(title, record), []
        if self.max_chars and len(text) > self.max_chars:
            from titlegen.slots.shortening import shorter_starts

            text = next((start for start in shorter_starts(text, anywhere=True) if len(start) <= self.max_chars), "")
            flags = ["shortened", "cut"]  # a lost word that the lexicon lacks may have qualified the rest
        return text, flags + self.faults(text, record) + ["banned-word"] * self._may_promote(text, record)
