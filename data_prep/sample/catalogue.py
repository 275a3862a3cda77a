"""Generate a seeded, synthetic catalogue for both jobs in three languages, laid out as the recipes expect."""

from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import Any

from pydantic import NonNegativeInt, PositiveInt

from data_prep.files import write_rows
from data_prep.settings import Settings, read_yaml

LANGUAGES = ("en", "de", "fr")
_WORDS = read_yaml(Path(__file__).with_name("words.yaml"))
_NOTICE = "This catalogue is synthetic: titlegen generated it. Its products and brands are made up.\n"

Row = dict[str, Any]


class SampleSettings(Settings):
    train: PositiveInt = 400  # records for each job and language
    dev: PositiveInt = 30
    test: PositiveInt = 60
    seed: NonNegativeInt = 1


def write_sample(settings: SampleSettings, folder: Path) -> None:
    for split in ("train", "dev", "test"):
        count = getattr(settings, split)
        for lang in LANGUAGES:
            write_rows(listing_sets(lang, count, split, settings.seed), folder / f"listings/{lang}.{split}.jsonl")
            write_rows(pages(lang, count, split, settings.seed), folder / f"slots/{lang}.{split}.jsonl")
    random = Random(settings.seed)
    titles = (page["title"] for page in pages("fr", settings.train, "monolingual", settings.seed))
    sentences = "".join(random.choice(_WORDS["fr"]["sentences"]).format(title) + "\n" for title in titles)
    (folder / "slots/fr.mono.txt").write_text(sentences, encoding="utf-8")
    (folder / "README.txt").write_text(_NOTICE)


def listing_sets(lang: str, count: int, split: str = "train", seed: int = 1) -> Iterator[Row]:
    return _rows(_listing_set, "product", lang, count, split, seed)


def pages(lang: str, count: int, split: str = "train", seed: int = 1) -> Iterator[Row]:
    return _rows(_page, "page", lang, count, split, seed)


def _rows(make: Callable[[Random, Row], Row], name: str, lang: str, count: int, split: str, seed: int) -> Iterator[Row]:
    random = Random(f"{name} {lang} {split} {seed}")
    for number in range(1, count + 1):
        yield {"id": f"{name}-{lang}-{split}-{number}", "lang": lang, **make(random, _WORDS[lang]), "synthetic": True}


def _made_up_name(random: Random) -> str:
    return "".join(random.sample(_WORDS["syllables"], 2)).capitalize()


def _listing_set(random: Random, words: Row) -> Row:
    letters, number = "".join(random.sample("ACDGKMRSTX", 2)), random.randrange(10, 1000, 10)
    parts = [_made_up_name(random), f"{letters}-{number}", random.choice(words["gadgets"])]
    parts.append(random.choice(words["colors"]))
    power = random.randrange(20, 200, 10)
    listings = [_listing(random, words, parts, power) for _ in range(random.choice([1, 2, 3, 3, 4, 4, 5, 6, 8, 12]))]
    return {"listings": listings, "title": " ".join(parts)}


def _listing(random: Random, words: Row, title: list[str], power: int) -> str:
    """The title as a careless seller might type it."""
    brand, model, gadget, color = title
    parts = [brand, model.replace("-", random.choice(["-", "-", "", " "]))]
    if random.random() < 0.9:
        parts.insert(0 if random.random() < 0.15 else 2, gadget)
    if random.random() < 0.3:
        parts.append(random.choice([f"{power}W", f"{power} W"]))
    if random.random() < 0.8:
        parts.append(random.choice([color, color, f"- {color}", f"({color})"]))
    if random.random() < 0.3:
        parts.insert(0, random.choice(words["before"]))
    if random.random() < 0.5:
        parts.append(random.choice(words["after"]))
    text = " ".join(parts)
    return random.choice([text, text, text, text.lower(), text.upper()])


def _page(random: Random, words: Row) -> Row:
    category, ending = random.choice(list(words["goods"].items()))
    choices = {
        "brand": (0.8, _made_up_name(random)),
        "color": (0.7, random.choice(words["colors"])),
        "material": (0.5, random.choice(words["materials"])),
        "audience": (0.3, random.choice(words["audiences"])),
        "size": (0.3, f"{random.randrange(30, 130, 10)} cm"),
    }
    slots = {name: value for name, (share, value) in choices.items() if random.random() < share}
    slots["category"] = category
    phrases = words["phrases"] | {"color": "{}" + ending}
    realized = dict.fromkeys(choices, "") | {name: phrases.get(name, "{}").format(slots[name]) for name in slots}
    return {"slots": dict(sorted(slots.items())), "title": " ".join(words["title"].format(**realized).split())}
