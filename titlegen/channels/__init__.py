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


class Channel(Settings):
    max_chars: PositiveInt | None = None
    banned_words: tuple[str, ...] = ()  # whole words or phrases, in any letter case
    banned_characters: str = ""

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

    def faults(self, title: str) -> list[str]:
        """A flag for each kind of rule that the title breaks."""
        faults = {
            "too-long": self.max_chars is not None and len(title) > self.max_chars,
            "banned-word": self.banned_words and self.words.search(title),
            "banned-character": self.banned_characters and self.characters.search(title),
        }
        return [flag for flag, found in faults.items() if found]

    def conform(self, title: str, record: Record) -> str:
        """The title without what is banned, except where that would damage a brand, a model or the meaning."""
        if not self.words.search(title) and not self.characters.search(title):
            return title
        from titlegen.channels.removal import remove_characters, remove_words

        shorter = remove_characters(remove_words(title, self.words, record), self.characters, record)
        return remove_words(shorter, self.words, record) or title  # `free | shipping` has become a phrase
