"""Rebuild the English list of things that can be bought; NOTICE.txt says what its source is.

usage: python -m data_prep.languages.build_things WORDNET_FOLDER
"""

import sys
from pathlib import Path

from data_prep.languages import FOLDER, THINGS

ARTIFACT, FOOD = "06", "13"  # WordNet's lexicographer files
SENSES = 2  # a rarer sense is not what a product's name means: a `hero` is also a sandwich


def things(wordnet: Path) -> list[str]:
    def rows(name: str) -> list[list[str]]:
        return [line.split() for line in (wordnet / name).read_text().splitlines() if not line.startswith(" ")]

    # Among a sense's words, a proper noun has a capital.
    common = {
        (offset, word)
        for offset, file, _, count, *rest in rows("data.noun")
        if file in (ARTIFACT, FOOD)
        for word in rest[: 2 * int(count, 16) : 2]
    }
    return [
        word
        for word, _, count, *rest in rows("index.noun")
        if word.isalpha() and len(word) > 2 and any((offset, word) in common for offset in rest[-int(count) :][:SENSES])
    ]


if __name__ == "__main__":
    (FOLDER / "en" / THINGS).write_text("\n".join(things(Path(sys.argv[1]))) + "\n")
