"""Train a writer: count the house style, fit the network, then fit the re-scorer on dev."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import torch

from data_prep.corpora.embeddings import Embeddings
from data_prep.errors import UserError
from data_prep.records import Record
from nmt.batching import Examples, by_length
from nmt.training import train
from titlegen.slots.copy.ensemble import Ensemble
from titlegen.slots.copy.examples import AlignedTitles, learn_phrases, reading_habits, write_examples
from titlegen.slots.copy.rescorer import Rescorer
from titlegen.slots.copy.search import BATCH_SIZE
from titlegen.slots.copy.settings import CopySettings
from titlegen.slots.copy.style import Style
from titlegen.slots.copy.writer import Writer, as_candidates
from titlegen.slots.page import PageReader
from titlegen.slots.rules.system import Rules
from titlegen.system import Training

log = logging.getLogger("titlegen")

TITLES_PER_FEATURE_COUNT = 1000  # below this many titles, a feature that is seen once is kept


def learn(
    settings: CopySettings, rules: Rules, embeddings: Embeddings, training: Training, earlier: Sequence[Writer]
) -> Writer:
    """A writer for the training titles' languages. It starts from the latest earlier one that has any of them."""
    scratch = training.scratch
    shown, repeats, browses = reading_habits(training.train, rules.grammars)
    shown = sorted({*shown, *(slot for writer in earlier for slot in writer.style.shown)})
    reader = PageReader(rules.grammars, shown, repeats, browses=browses)
    known = {
        lang: writer.style.phrases.get(lang, []) for writer in reversed(earlier) for lang in writer.style.languages
    }
    phrases = learn_phrases(training.train, reader, rules.wordings, known)
    for lang, found in phrases.items():
        log.info("every title in %s will say: %s", lang, ", ".join(f'"{phrase.words}"' for phrase in found))
    titles = AlignedTitles(training.train, reader, rules.wordings, phrases, scratch / "aligned.arrow")
    if not len(titles):
        raise UserError("no training title holds a value of its own slots; check which column is the `title`")
    style = replace(titles.counter.style(shown, repeats, browses), phrases=phrases)
    base = max(
        earlier, key=lambda writer: any(lang in writer.style.languages for lang in style.languages), default=None
    )
    style = (base.style if base else Style()).extended(style)

    counts = titles.feature_counts(style)
    fewest = min(settings.min_feature_count, 1 + len(titles) // TITLES_PER_FEATURE_COUNT)
    frequent = [feature for feature, count in counts.most_common(settings.max_features) if count >= fewest]
    vocabulary = list(dict.fromkeys([*(base.featurizer.vocabulary if base else ()), *frequent]))
    torch.default_generator.manual_seed(settings.training.seed)
    writer = Writer(settings, rules, embeddings, style, vocabulary)
    writer.network.note_counts([counts[feature] for feature in vocabulary])
    if base:
        writer.network.start_from(base.network.state_dict())

    examples = write_examples(titles, writer.featurizer, settings.balance, scratch / "examples.arrow")
    dev_titles = AlignedTitles(training.dev, reader, rules.wordings, phrases, scratch / "aligned-dev.arrow")
    dev = write_examples(dev_titles, writer.featurizer, 0, scratch / "examples-dev.arrow") if dev_titles else examples
    evaluate = partial(_reference_probability, writer.network, dev)
    train(writer.network, examples, evaluate, settings.training, training.checkpoints / "copy")
    writer.rescorer = _learn_rescorer(writer, list(training.dev), settings.beam_size)
    return writer


def _reference_probability(network: Ensemble, dev: Examples) -> float:
    """Its mean over dev. Unlike BLEU, it tells checkpoints apart on a handful of titles."""
    total = 0.0
    for indices in by_length(dev.lengths, BATCH_SIZE):
        batch = {name: tensor.to(network.start.device) for name, tensor in dev.collate(np.array(indices)).items()}
        total += network.log_likelihoods(**batch).exp().sum().item()
    return total / len(dev.lengths)


def _learn_rescorer(writer: Writer, dev: Sequence[Record], count: int) -> Rescorer:
    pages = list(map(writer.read, dev))
    proposed = [row for row in zip(dev, pages, writer.propose(pages, count), strict=True) if row[2]]
    return Rescorer.learn(
        [as_candidates(proposals, writer.style.phrases.get(page.lang, ())) for _, page, proposals in proposed],
        [record.references for record, _, _ in proposed],
    )
