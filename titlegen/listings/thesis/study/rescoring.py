"""Experiments on the re-scorer (thesis 5.3, 5.6 and 5.7), and against other systems (5.8 and 5.10)."""

from collections import defaultdict

import numpy as np

from titlegen.evaluation.metrics import oracle_title
from titlegen.listings.thesis.settings import OUR_CHOICES, PAPER_CHOICES
from titlegen.listings.thesis.study.findings import Findings
from titlegen.listings.thesis.study.lab import SD, Lab, bleu_of, oracle_scores, titles_of, vary

SAME_WEIGHTS = "The two share their weights, and differ only on stacks of over ten hypotheses."
SIZE_IN_TABLE_5_23 = 10
CATEGORIES = {  # with the thesis's share of each
    "(a) as good as the oracle, and the reference": 0.27,
    "(b) as good as the oracle, not the reference": 0.11,
    "(c) better than the oracle, and the reference": 0.05,
    "(d) better than the oracle, not the reference": 0.09,
    "(e) worse than the oracle, which is the reference": 0.19,
    "(f) worse than the oracle, which is not the reference": 0.29,
}


def neighbours(lab: Lab) -> Findings:
    found = Findings("5.3.1", "Embedding neighbours", "A word needs no occurrence in training to have a vector.")
    nearest = {
        word: {"Nearest first": ", ".join(lab.shared.embeddings.neighbours(word))}
        for word in lab.settings.neighbours_of
    }
    found.table("Neighbours", nearest)
    return found


def rescorers(lab: Lab) -> Findings:
    note = "Each sd system has the weights of its gsd twin, so the two differ in the threshold alone."
    found = Findings("5.3.2", "Re-scorers", note)
    greedy = {
        "gsd": lab.decoder(),
        "gsd-birnn": lab.rescored({"model": "birnn"}),
        "gsd-att": lab.rescored(),
        "gsd-pos-att": lab.rescored({"positional_encoding": True}),
    }
    systems = greedy | {name.removeprefix("g"): vary(system, SD) for name, system in greedy.items()}
    other_seed = lab.rescored().settings.rescorer.training.seed + 1
    systems |= {
        "gsd-att, another seed": lab.rescored({"training": {"seed": other_seed}}),
        "gsd-linear": lab.decoder({"estimator": {"model": "linear"}}),
    }
    scores = {name: lab.scores(system) for name, system in systems.items()}
    caption = "The intervals cover the choice of test sets only. The second seed shows what training adds to them."
    found.compare("Variants", scores, caption=caption)
    found.by_size("Re-scorers by set size", lab.test, {name: scores[name] for name in ("sd", "sd-birnn", "sd-att")})
    choices = {
        f"{name}, {whose} choices": lab.scores(system)
        for whose, layer in {"the thesis’s": PAPER_CHOICES, "our": OUR_CHOICES}.items()
        for name, system in {"gsd": lab.decoder(layer), "gsd-att": lab.rescored(decoder=layer)}.items()
    }
    caption = (
        "The thesis takes the shortest listing’s length and the EOS restriction, and has no embeddings in the "
        "decoder. Our default adds the embeddings, and chooses the other two on dev."
    )
    found.compare("The decoder’s choices", choices, caption=caption)
    found.claim("Re-scoring helps: gsd-att beats gsd", "+0.055", scores["gsd-att"], scores["gsd"])
    found.claim("Attention helps: sd-att beats sd-birnn", "+0.005", scores["sd-att"], scores["sd-birnn"])
    found.claim("Positional encoding hurts: sd-att beats sd-pos-att", "+0.031", scores["sd-att"], scores["sd-pos-att"])
    found.claim("gsd-att beats sd-att", "+0.039", scores["gsd-att"], scores["sd-att"], differs=SAME_WEIGHTS)
    found.claim("gsd-att beats the log-linear decoder", "+0.055", scores["gsd-att"], scores["gsd-linear"])
    return found


def candidates(lab: Lab) -> Findings:
    found = Findings("5.9", "What the re-scorer chooses from", "sd-att, with a re-scorer trained for each choice.")
    scores = {
        source: lab.scores(vary(lab.rescored({"chooses_from": source}), SD))
        for source in ("generated", "listings", "both")
    }
    scores["both, from gsd"] = lab.scores(lab.rescored({"chooses_from": "both"}))
    found.compare("Candidates", scores, caption="The last two rows are SD-Gen and GSD-Gen of the thesis’s table 5.22.")
    found.by_size("Candidates by set size", lab.test, scores)
    found.claim("Generated titles beat the listings alone", "+0.022", scores["generated"], scores["listings"])
    found.claim("Generated titles beat both together", "+0.043", scores["generated"], scores["both"])
    found.claim(
        "They also beat the listings with gsd’s titles", "+0.045", scores["generated"], scores["both, from gsd"]
    )
    return found


def other_language(lab: Lab) -> Findings | None:
    if not lab.other_test:
        return None
    found = Findings("5.6", "Another language", f"One decoder, on {len(lab.other_test)} test sets of that language.")
    scores = {"no re-scorer": lab.scores(lab.decoder(), lab.other_test)}
    labels = {}
    for role, data in {"train": lab.data, **lab.other_data}.items():
        languages = "+".join(sorted({record.lang or "?" for record in data.train}))
        labels[role] = f"re-scorer from {role} ({languages}, {len(data.train):,} sets)"
        scores[labels[role]] = lab.scores(lab.rescored(data=data), lab.other_test)
    caption = "control_train has the same kind of product in the first language, to tell language from house style."
    found.compare(
        "Re-scorers by training data",
        scores | {"oracle": oracle_scores(lab.other_test)},
        caption=caption if "control_train" in labels else "",
    )
    main, native = scores[labels["train"]], scores[labels["other_train"]]
    differs = f"{len(lab.other_test)} test sets, which are from another source than the main data."
    found.claim("The main re-scorer helps in another language", "+0.019", main, scores["no re-scorer"], differs=differs)
    found.claim("A re-scorer trained in that language beats it", "+0.016", native, main, differs=differs)
    if "control_train" in labels:
        found.claim(
            "It also beats one trained on like products in the first language",
            "not measured",
            native,
            scores[labels["control_train"]],
        )
    return found


def benchmarks(lab: Lab) -> Findings:
    found = Findings("5.8", "Benchmarks", "The oracle is the listing nearest to the reference.")
    scores = {"gsd-att": lab.scores(lab.rescored()), "oracle": oracle_scores(lab.test)}
    scores |= {label: lab.scores(lab.benchmark(label)) for label in lab.settings.benchmarks}
    found.compare("Systems", scores)
    found.by_size("Systems by set size", lab.test, scores)
    found.claim("The oracle beats gsd-att", "+0.172", scores["oracle"], scores["gsd-att"])
    for label in lab.settings.benchmarks:
        name, layer = lab.settings.benchmark(label)
        if name == "most-frequent":
            found.claim(f"gsd-att beats {label}", "+0.060", scores["gsd-att"], scores[label])
        elif name == "most-frequent-nmt":
            units = "whole words" if lab.create(name, layer).settings.normalization == "none" else "subwords"
            differs = f"Our GRU on {units}. The thesis has OpenNMT, and blames its score on unknown words."
            found.claim(f"gsd-att beats {label}", "+0.269", scores["gsd-att"], scores[label], differs=differs)
    return found


def categories(lab: Lab) -> Findings:
    found = Findings("5.10", "Kinds of title", "gsd-att against the oracle, as in the thesis’s table 5.23.")
    titles = titles_of(lab.rescored(), lab.test)
    members = defaultdict(list)
    for index, (ours, oracle) in enumerate(zip(bleu_of(titles, lab.test), oracle_scores(lab.test), strict=True)):
        members[category(ours, oracle)].append(index)
    tens = {index for index, record in enumerate(lab.test) if len(record.listings) == SIZE_IN_TABLE_5_23}
    columns = {"All sets": set(range(len(titles)))} | ({"Sets of ten": tens} if tens else {})
    shares = {
        name: {column: len(held.intersection(members[name])) / len(held) for column, held in columns.items()}
        | {"Thesis, sets of ten": share}
        for name, share in CATEGORIES.items()
    }
    found.table("Shares", shares, ".1%", f"{len(tens)} test sets have ten listings.")
    firsts = {name[:3]: members[name][0] for name in CATEGORIES if members[name]}
    examples = {
        name: {"gsd-att": titles[at], "Oracle": oracle_title(lab.test[at]), "Reference": lab.test[at].references[0]}
        for name, at in firsts.items()
    }
    found.table("The first test set of each kind", examples)
    return found


def category(ours: float, oracle: float) -> str:
    """From the two titles' BLEU-2, which is 1 for the reference's words."""
    row = 0 if np.isclose(ours, oracle) else 1 if ours > oracle else 2
    return list(CATEGORIES)[2 * row + (not np.isclose(max(ours, oracle), 1))]
