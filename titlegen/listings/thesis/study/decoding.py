"""Experiments on the decoder alone (thesis 5.2)."""

from typing import get_args

import numpy as np
from sklearn.ensemble import ExtraTreesRegressor

from titlegen.evaluation.metrics import sentence_scores
from titlegen.evaluation.plots import bar_plot, line_plot
from titlegen.listings.thesis import fitting
from titlegen.listings.thesis.examples import sample_examples
from titlegen.listings.thesis.features import FEATURES, bleu_scores
from titlegen.listings.thesis.graph import Average, SetLength, in_batches
from titlegen.listings.thesis.study.findings import Findings
from titlegen.listings.thesis.study.lab import Lab, vary

IMPORTANCE_TREES = 250


def estimators(lab: Lab) -> Findings:
    found = Findings("5.2.1", "Transition estimators", "The greedy decoder with each estimator, and no re-scorer.")
    for inputs, embeddings in {"the seven features": False, "the features and embeddings": True}.items():
        scores = {
            model: lab.scores(lab.decoder({"estimator": {"model": model, "embeddings": embeddings}}))
            for model in ("linear", "mlp", "forest", "svm")
        }
        found.compare(f"From {inputs}", scores)
        if not embeddings:
            found.claim(
                "On the seven features, the MLP beats linear regression", "+0.028", scores["mlp"], scores["linear"]
            )

    sizes = [size for size in sorted(lab.settings.curve_sizes) if size < len(lab.data.train)]
    curves = {}
    for model in ("linear", "mlp"):
        layer = {"estimator": {"model": model, "embeddings": False}}
        curves[model] = {
            size: np.mean(
                [
                    lab.scores(lab.decoder(layer, lab.data.sample(size, seed)))
                    for seed in range(lab.settings.curve_repeats)
                ],
                axis=0,
            )
            for size in sizes
        } | {len(lab.data.train): lab.scores(lab.decoder(layer))}
    lines = {model: {str(size): scores.mean() for size, scores in curve.items()} for model, curve in curves.items()}
    caption = f"On the seven features. Each point but the last is the mean of {lab.settings.curve_repeats} samples."
    found.plot(line_plot("Learning curve", lines, "Training sets", "BLEU-2", caption=caption), lines)
    if sizes:
        text = f"The MLP learns as much from {sizes[0]} sets as from {len(lab.data.train):,}"
        found.claim(text, "+0.018", curves["mlp"][sizes[0]], curves["mlp"][len(lab.data.train)], expects_gap=False)
    return found


def thresholds(lab: Lab) -> Findings:
    note = "One estimator, and no re-scorer. 1 is gsd and 0.9 is sd; they differ only on stacks of over ten hypotheses."
    found = Findings("5.2.2", "Pruning threshold", note)
    ordered = sorted(lab.settings.thresholds, reverse=True)
    scores = {f"{each:g}": lab.scores(vary(lab.decoder(), {"decoder": {"threshold": each}})) for each in ordered}
    found.compare("Thresholds", scores)
    found.by_size("Thresholds by set size", lab.test, scores)
    highest, lowest = f"{ordered[0]:g}", f"{ordered[-1]:g}"
    found.claim(f"A threshold of {highest} beats one of {lowest}", "+0.071", scores[highest], scores[lowest])
    return found


def positions(lab: Lab) -> Findings:
    found = Findings("5.2.3", "A word’s average position", "The base algorithm, which orders words by it.")
    scores = {average: lab.scores(lab.create("base", {"position": average})) for average in get_args(Average)}
    found.compare("Averages", scores)
    found.claim("The mode places words better than the mean", "+0.002", scores["mode"], scores["mean"])
    return found


def lengths(lab: Lab) -> Findings:
    decoder = lab.decoder()
    chosen = decoder.settings.decoder
    note = f"Each table changes one of length={chosen.length} and eos_restriction={chosen.eos_restriction}."
    found = Findings("5.2.4", "Desired length and the EOS restriction", note)
    scores = {
        str(length): lab.scores(vary(decoder, {"decoder": {"length": length}}))
        for length in (*get_args(SetLength), chosen.length)
    }
    found.compare("Desired length", scores)
    found.claim(
        "The shortest listing’s length beats the longest’s",
        "+0.008",
        scores["min"],
        scores["max"],
        differs=lab.reference_lengths,
    )
    free, restricted = (lab.scores(vary(decoder, {"decoder": {"eos_restriction": each}})) for each in (False, True))
    found.compare("Endings", {"any word": free, "as a listing ends": restricted})
    found.claim("Titles should end as a listing ends", "not measured", restricted, free, differs=lab.reference_lengths)
    return found


def feature_importance(lab: Lab) -> Findings:
    note = (
        f"By {IMPORTANCE_TREES} randomized trees, fitted to the BLEU-2 of prefixes drawn from the training graphs. "
        "The thesis ranks position and idf first, and set size and the ending last."
    )
    found = Findings("5.2.5", "Feature importance", note)
    with lab.training(lab.data, "importance") as training:
        system = lab.decoder({"estimator": {"embeddings": False}})
        table = fitting.prefix_examples(system, training, "prefixes", sampled=True)
        sample = sample_examples([table], lab.settings.importance_examples, seed=1)
    # With small leaves, the trees would use the set's two features to memorize which set a prefix is from.
    trees = ExtraTreesRegressor(IMPORTANCE_TREES, min_samples_leaf=25, random_state=1)
    trees.fit(sample["features"], sample["bleu"])
    shares = dict(sorted(zip(FEATURES, trees.feature_importances_, strict=True), key=lambda pair: -pair[1]))
    found.plot(bar_plot("The seven features", shares, "Share of importance", percent="x"), shares)
    return found


def reduction(lab: Lab) -> Findings:
    note = "The mean and the variance of BLEU-2 within each set: of its listings, and of the decoder’s candidates."
    found = Findings("5.2.6", "Before and after decoding", note)
    decoder, candidates = lab.decoder(), []
    for batch in in_batches(lab.test):
        forest = decoder.forest(batch)
        hypotheses = decoder.candidates(forest)
        bleu = bleu_scores(forest, hypotheses, batch)
        candidates += [bleu[hypotheses.owners == owner].tolist() or [0.0] for owner in range(len(batch))]
    spaces = {"listings": [sentence_scores(r.listings, r.references) for r in lab.test], "candidates": candidates}
    means, variances, best = (
        {label: np.array([summary(scores) for scores in sets]) for label, sets in spaces.items()}
        for summary in (np.mean, np.var, np.max)
    )
    found.compare("Mean", means)
    found.compare("Variance", variances, "Variance")
    found.compare("Best", best, caption="What a perfect re-scorer would reach.")
    found.by_size("Mean by set size", lab.test, means)
    found.by_size("Variance by set size", lab.test, variances, "Variance of BLEU-2")
    found.claim("Decoding raises a set’s mean BLEU-2", "plotted only", means["candidates"], means["listings"])
    text = "Decoding leaves its variance as it was"
    found.claim(text, "plotted only", variances["candidates"], variances["listings"], expects_gap=False)
    return found
