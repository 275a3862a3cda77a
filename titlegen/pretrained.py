"""`pretrained`: fine-tune a Hugging Face encoder-decoder, with its own tokenizer, on records as plain text."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path

from pydantic import PositiveInt

from data_prep.corpora.linearization import COPIED, Part, slot_label
from data_prep.errors import UserError
from data_prep.records import Record
from nmt.networks.network import Network
from nmt.training import TrainingSettings
from nmt.translator import SearchSettings
from nmt.vocabulary import SPECIALS, Vocabulary
from titlegen.system import Training
from titlegen.translation import SequenceSettings, SequenceToSequence


class FineTuningSettings(SequenceSettings):
    model: str = "google/flan-t5-small"  # a name on the Hugging Face Hub, or a folder
    max_listings: PositiveInt = 3  # the most frequent listings of a set that are read
    dropout: bool = False  # the model's own
    search: SearchSettings = SearchSettings(batch_size=32)
    training: TrainingSettings = TrainingSettings(
        epochs=2, min_steps=200, max_steps=3000, batch_size=16, learning_rate=0.001, evaluations=4
    )


class FineTuning(SequenceToSequence[FineTuningSettings]):
    settings_type = FineTuningSettings
    network_name = "pretrained"

    def __init__(self, settings: FineTuningSettings) -> None:
        if not find_spec("transformers"):
            raise UserError("pretrained needs the transformers package; run pip install 'titlegen[pretrained]'")
        super().__init__(settings)

    def reads(self, column: str) -> bool:
        return slot_label(column) in self._slots

    def fit(self, training: Training) -> None:
        self._open(self.settings.model)
        self._slots = {slot_label(slot) for record in training.train for slot in record.slots}
        super().fit(training)

    def save(self, folder: Path) -> None:
        self._model.save_pretrained(folder / self.network_name)
        self._tokenizer.save_pretrained(folder / self.network_name)
        (folder / "slots.json").write_text(json.dumps(sorted(self._slots)))
        super().save(folder)

    def load(self, folder: Path) -> None:
        self._open(str(folder / self.network_name))
        self._slots = set(json.loads((folder / "slots.json").read_bytes()))
        self._network = self._new_network()
        super().load(folder)

    def _open(self, name: str) -> None:
        """Neither a model's own code nor a pickle is run."""
        from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

        try:
            self._model = AutoModelForSeq2SeqLM.from_pretrained(
                name, dtype="float32", use_safetensors=True, trust_remote_code=False
            )
            self._tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        except (OSError, ValueError) as error:
            reason = str(error).partition("\n")[0]
            raise UserError(f"model={name}: cannot be opened as an encoder-decoder in safetensors: {reason}") from None
        size = self._model.get_output_embeddings().out_features
        self._vocabulary = Vocabulary([*SPECIALS, *map(str, range(size))])

    def _source(self, record: Record) -> list[str]:
        text = as_plain_text(record, self.settings.max_listings)
        return list(map(str, self._tokenizer(text, split_special_tokens=True, verbose=False).input_ids))

    def _pairs(self, record: Record) -> Iterator[tuple[list[str], list[str]]]:
        for reference in record.references:
            ids = self._tokenizer(text_target=reference, split_special_tokens=True, verbose=False).input_ids
            yield self._source(record), [str(token) for token in ids if token != self._tokenizer.eos_token_id]

    def _texts(self, sources: list[Sequence[Part]], targets: list[list[int]]) -> list[str]:
        own = [[token - len(SPECIALS) for token in target] for target in targets]
        texts = self._tokenizer.batch_decode(own, skip_special_tokens=True, clean_up_tokenization_spaces=False)
        return [" ".join(text.split()) for text in texts]

    def _new_network(self) -> Network:
        from nmt.networks.pretrained import Pretrained

        return Pretrained(self._model, self._tokenizer.eos_token_id, self.settings.dropout)

    def _banned(self) -> list[int]:
        """A model may have more outputs than its tokenizer has tokens."""
        return list(range(len(SPECIALS) + len(self._tokenizer), len(self._vocabulary)))


def as_plain_text(record: Record, max_listings: int) -> str:
    """`de | brand: ACME | color: weiß`, or a set's most frequent listings between such bars."""
    if record.listings:
        parts = [listing for listing, _ in Counter(record.listings).most_common(max_listings)]
    else:
        parts = [record.lang] if record.lang else []
    for slot in sorted(record.slots, key=slot_label):
        parts += [value if slot == COPIED else f"{slot.lower()}: {value}" for value in record.slots[slot]]
    return " | ".join(parts)
