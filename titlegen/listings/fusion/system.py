"""`fusion` behind the System interface: how it is trained, adapted, saved and loaded."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import torch
from pydantic import Field, NonNegativeInt, PositiveInt
from safetensors.torch import load_file
from torch import Tensor

from data_prep.errors import UserError
from data_prep.records import Record
from data_prep.settings import Settings
from nmt.checkpoints import BEST, load_weights, save_weights
from nmt.hardware import default_device
from nmt.training import TrainingSettings
from titlegen.listings.fusion.batches import Batcher
from titlegen.listings.fusion.decoder import Decoder
from titlegen.listings.fusion.house_style import HouseStyle
from titlegen.listings.fusion.network import DecoderSettings
from titlegen.listings.fusion.rescorer import Rescorer
from titlegen.listings.fusion.writer import Writer
from titlegen.system import Request, System, Title, Training

STYLE, DECODER, RESCORER = "house_style.json", "decoder.safetensors", "rescorer.safetensors"


class FusionSettings(Settings):
    decoder: DecoderSettings = DecoderSettings()
    training: TrainingSettings = TrainingSettings(
        epochs=24, min_steps=300, batch_size=48, learning_rate=0.004, weight_decay=0.15, evaluations=3, precision="fp32"
    )
    suggested_words: NonNegativeInt = 96  # how many of the words that references add it may suggest
    beam_size: PositiveInt = 3
    # The least for its own title. Training sets it from dev; a model that has none also trusts a known brand.
    familiarity: float | None = Field(default=None, ge=0, le=1)


class Fusion(System[FusionSettings]):
    kinds = ("listings",)
    settings_type = FusionSettings
    needs_shared = True
    can_adapt = True

    writer: Writer

    def generate(self, records: Sequence[Record], request: Request) -> list[Title]:
        return self.writer.write(records, request, self.settings.familiarity)

    def fit(self, training: Training) -> None:
        from titlegen.listings.fusion.examples import ExampleTable
        from titlegen.listings.fusion.learning import learn

        style = self.writer.style if training.adapting else HouseStyle()
        style.learn(training.train, self.settings.suggested_words)
        batcher = Batcher(style, self.shared.embeddings)
        table = ExampleTable(training.train, batcher, training.scratch / "examples.arrow")
        torch.default_generator.manual_seed(self.settings.training.seed)
        begun = training.checkpoints / "decoder" / BEST  # perhaps by a version that read the listings otherwise
        vocabulary = load_file(begun)["vocabulary"] if begun.exists() else table.vocabulary()
        if training.adapting:
            known = self.writer.decoder.cpu()
            decoder = self._decoder(torch.cat([known.vocabulary, vocabulary]).unique(), style)
            decoder.inherit(known)
        else:
            decoder = self._decoder(vocabulary, style)
        self.writer = Writer(decoder, Rescorer(), style, batcher, self.settings.beam_size)
        learn(self.writer, table, training, self.settings.training)
        if self.settings.familiarity is None or training.adapting:
            self.settings = self.settings.model_copy(update={"familiarity": float(self.writer.rescorer.familiar)})

    def save(self, folder: Path) -> None:
        (folder / STYLE).write_text(json.dumps(asdict(self.writer.style)), encoding="utf-8")
        save_weights(self.writer.decoder, folder / DECODER)
        save_weights(self.writer.rescorer, folder / RESCORER)

    def load(self, folder: Path) -> None:
        style = HouseStyle(**json.loads((folder / STYLE).read_bytes()))
        weights = load_file(folder / DECODER)
        decoder, rescorer = self._decoder(weights["vocabulary"], style), Rescorer()
        wanted = decoder.state_dict()  # fewer networks than were trained may be asked for, to save time
        if any(name not in weights or weights[name].shape != one.shape for name, one in wanted.items()) or (
            f"_networks.0.layers.{self.settings.decoder.layers}.relations" in weights
        ):
            raise UserError(
                "a trained model's width and layers cannot be changed, nor networks added; leave them unset"
            )
        decoder.load_state_dict({name: weights[name] for name in wanted})
        load_weights(rescorer, folder / RESCORER)
        decoder.to(default_device()).eval()
        self.writer = Writer(decoder, rescorer, style, Batcher(style, self.shared.embeddings), self.settings.beam_size)

    def _decoder(self, vocabulary: Tensor, style: HouseStyle) -> Decoder:
        return Decoder(self.settings.decoder, vocabulary, len(style.additions), self.shared.embeddings.dimensions)
