"""Group a CSV file's titles with splink, in splink's own environment: python splink_peer.py FILE OUT SETUP WEIGHT...

Splink compares fields, so the titles are first parted into those that tell products apart. It learns without labels,
as its documentation advises. OUT gets each row's group at each threshold of the match weight.
"""

import re
import sys
from collections import Counter

import pandas as pd
import splink.comparison_level_library as levels
import splink.comparison_library as comparisons
from splink import DuckDBAPI, Linker, SettingsCreator, block_on

LARGEST_BLOCK = 60
UNIT = r"(?:gb|tb|go|to|kg|g|ml|l|cm|mm|w|ghz|mhz|mp|rpm|inch|mah)"
QUANTITY = re.compile(rf"\b(\d+(?:[.,]\d+)?) ?({UNIT})\b")


def fields(titles: list[str]) -> pd.DataFrame:
    quantities = [sorted({"".join(found) for found in QUANTITY.findall(title)}) for title in titles]
    words = [
        list(dict.fromkeys(re.findall(r"[^\W_]+", re.sub(r"(?<=\w)-(?=\w)", "", QUANTITY.sub(" ", title)))))
        for title in titles
    ]
    counts = Counter(word for own in words for word in own)
    rows = []
    for number, (title, own, stated) in enumerate(zip(titles, words, quantities, strict=True)):
        shared = sorted((word for word in own if counts[word] > 1), key=lambda word: (counts[word], word))
        codes = [word for word in own if re.search(r"\d", word) and len(word) > 1]
        model = next((word for word in codes if len(word) > 4 and counts[word] > 1), next(iter(codes), None))
        rare = [word for word in shared if counts[word] <= LARGEST_BLOCK][:4]
        rows.append(
            {
                "unique_id": number,
                "title": title,
                "first": own[0] if own else None,
                "model": model,
                "stem": model[:7] if model else None,
                "quantities": stated or None,
                "words": own or None,
                "rare": rare or None,
                "two_rarest": " ".join(sorted(shared[:2])) or None,
            }
        )
    return pd.DataFrame(rows)


def overlap(column: str, shares: tuple[float, ...], of: str) -> comparisons.CustomComparison:
    """Levels of the share of the `least` or the `greatest` list that is in both."""
    both = f"len(list_intersect({column}_l, {column}_r)) / {of}(len({column}_l), len({column}_r))"
    steps = [levels.CustomLevel(f"{both} >= {share}") for share in shares]
    return comparisons.CustomComparison([levels.NullLevel(column), *steps, levels.ElseLevel()], column)


def main(source: str, out: str, setup: str, weights: list[int]) -> None:
    titles = pd.read_csv(source, dtype=str, keep_default_na=False)["listing"].str.lower().tolist()
    if setup == "wide":  # for short piles, whose sellers word a product very differently
        blocks = [block_on("stem", "first"), block_on("two_rarest"), block_on("rare", arrays_to_explode=["rare"])]
        words = [overlap("words", (1, 0.8, 0.6, 0.4), "least"), overlap("rare", (1, 0.5, 0.25), "least")]
    else:  # for dense ones, where a loose link chains products together
        blocks = [block_on("model"), block_on("two_rarest")]
        words = [overlap("words", (0.8, 0.6, 0.45, 0.3), "greatest"), overlap("rare", (1, 0.5, 0.25), "greatest")]
    settings = SettingsCreator(
        link_type="dedupe_only",
        blocking_rules_to_generate_predictions=blocks,
        comparisons=[
            comparisons.JaroWinklerAtThresholds("model", [0.95, 0.85]).configure(term_frequency_adjustments=True),
            comparisons.ExactMatch("first").configure(term_frequency_adjustments=True),
            *words,
            overlap("quantities", (1, 0.5), "least"),
        ],
    )
    database = DuckDBAPI()
    linker = Linker(database.register(fields(titles)), settings)
    linker.training.estimate_probability_two_random_records_match([block_on("model", "first")], recall=0.7)
    linker.training.estimate_u_using_random_sampling(max_pairs=2e6, seed=1)
    for rule in (block_on("model"), block_on("two_rarest")):
        linker.training.estimate_parameters_using_expectation_maximisation(rule)
    pairs = linker.inference.predict(threshold_match_weight=min(weights))
    groups = {}
    for weight in weights:
        clusters = linker.clustering.cluster_pairwise_predictions_at_threshold(pairs, threshold_match_weight=weight)
        groups[weight] = clusters.as_pandas_dataframe().set_index("unique_id")["cluster_id"].sort_index()
    pd.DataFrame(groups).to_csv(out, index=False)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], sys.argv[3], list(map(int, sys.argv[4:])))
