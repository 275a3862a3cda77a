"""The three slot sets in subwords, as our networks and the peer's both read them."""

from collections import Counter
from operator import attrgetter
from pathlib import Path
from random import Random

from data_prep.corpora.linearization import Part, as_tokens
from data_prep.corpora.normalization import NormalizationSettings, Normalizer
from data_prep.corpora.subwords import Subwords, SubwordSettings
from data_prep.files import read_records
from data_prep.records import Record
from nmt.parallel_corpus import Pair, ParallelCorpus
from nmt.vocabulary import Vocabulary
from titlegen.evaluation.corpus_metrics import corpus_bleu


class SlotCorpus:
    def __init__(self, data: Path, merges: int, folder: Path) -> None:
        """Writes the peer's files into the folder."""
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.vocabulary = folder, Vocabulary()
        self.records = {
            split: [record for path in sorted(data.glob(f"slots/*.{split}.jsonl")) for record in read_records(path)]
            for split in ("train", "dev", "test")
        }
        Random(1).shuffle(self.records["train"])  # the peer reads in order, and would see one language at a time
        settings = NormalizationSettings(subwords=SubwordSettings(merges=merges))
        normalizer = Normalizer.learn(settings, self.records["train"])

        def tokens(parts: list[Part]) -> list[str]:
            return [token.strip() for token in as_tokens(normalizer.pieces(parts))]

        def as_pair(record: Record) -> Pair:
            source, target = normalizer.pair(record, record.references[0])
            return Pair(tokens(source), tokens(target))

        self.pairs = {split: [as_pair(record) for record in records] for split, records in self.records.items()}
        self.examples = ParallelCorpus(self.pairs["train"], folder / "pairs.bin", self.vocabulary).examples(False)
        for split, pairs in self.pairs.items():
            for ending, side in (("src", attrgetter("source")), ("tgt", attrgetter("target"))):
                (folder / f"{split}.{ending}").write_text("".join(" ".join(side(p)) + "\n" for p in pairs), "utf-8")
        counts = Counter(token for pair in self.pairs["train"] for token in (*pair.source, *pair.target))
        (folder / "vocabulary.txt").write_text("".join(f"{token}\t{n}\n" for token, n in counts.most_common()), "utf-8")

    def bleu(self, split: str, titles: list[list[str]]) -> float:
        return corpus_bleu(list(map(Subwords.join, titles)), [record.references for record in self.records[split]])
