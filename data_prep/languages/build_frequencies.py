"""Rebuild each language's word frequencies from the package wordfreq; NOTICE.txt has its credits.

usage: python -m data_prep.languages.build_frequencies
"""

import gzip
from collections import defaultdict
from collections.abc import Mapping

from data_prep.languages import COMMON, FREQUENCIES, KNOWN, Language, unaccented

RAREST, RAREST_FOREIGN = 2.5, 3.8
FAMILIAR = 3.3  # a word this frequent in a known language is not foreign, though German `Leder` is common in Danish
FOREIGN = ("cs", "da", "es", "fi", "hu", "it", "lt", "lv", "nb", "nl", "pl", "pt", "ro", "sk", "sl", "sv", "tr")


def frequencies(code: str, rarest: float) -> dict[str, float]:
    from wordfreq import get_frequency_list

    found: dict[str, float] = {}
    for centibels, words in enumerate(get_frequency_list(code)):
        if (zipf := round(9 - centibels / 100, 1)) >= rarest:
            for word in filter(str.isalpha, map(unaccented, words)):
                found.setdefault(word, zipf)
    return found


def write(table: Mapping[str, float], language: Language) -> None:
    by_zipf = defaultdict(list)
    for word, zipf in sorted(table.items()):
        by_zipf[zipf].append(word)
    text = "".join(f"{zipf} {' '.join(by_zipf[zipf])}\n" for zipf in sorted(by_zipf))
    (language.folder / FREQUENCIES).write_bytes(gzip.compress(text.encode(), mtime=0))


def main() -> None:
    known = {code: frequencies(code, RAREST) for code in KNOWN}
    foreign: dict[str, float] = {}
    for code in FOREIGN:
        for word, zipf in frequencies(code, RAREST_FOREIGN).items() if code not in KNOWN else ():
            if zipf > foreign.get(word, 0) and all(table.get(word, 0) < FAMILIAR for table in known.values()):
                foreign[word] = zipf
    write(foreign, COMMON)
    for code, table in known.items():
        write(table, KNOWN[code])


if __name__ == "__main__":
    main()
