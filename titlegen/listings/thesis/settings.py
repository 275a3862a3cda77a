"""The settings that the thesis's variants differ in."""

from typing import Any, Literal, Self

from pydantic import Field, PositiveInt, model_validator

from data_prep.settings import Settings, flatten, merge
from nmt.training import TrainingSettings
from titlegen.listings.thesis.graph import Average, Length


class FilterSettings(Settings):
    """Maximal marginal relevance."""

    share: float = Field(default=1.0, gt=0, le=1)  # of a set's listings that is kept; the thesis tries 0.5
    relevance: float = Field(default=0.5, ge=0, le=1)  # λ, the weight of relevance against redundancy


class DecoderSettings(Settings):
    threshold: float = Field(default=1.0, ge=0, le=1)  # the quantile of a stack's scores below which hypotheses drop
    beam: PositiveInt = 10  # the most hypotheses that a stack keeps
    max_words: PositiveInt = 40
    candidates: PositiveInt = 20
    # `train` replaces `auto` with what scores best on dev.
    length: Length | Literal["auto"] = "auto"
    eos_restriction: bool | Literal["auto"] = "auto"


class EstimatorSettings(Settings):
    model: Literal["mlp", "linear", "forest", "svm"] = "mlp"
    embeddings: bool = True  # beside the seven features, as the external knowledge of eq. 3.21
    rounds: PositiveInt = 2  # each after the first adds the prefixes that the decoder reached
    prefixes: PositiveInt = 32  # the most that one set gives in one round
    hidden: PositiveInt = 128
    dropout: float = Field(default=0.1, ge=0, lt=1)
    training: TrainingSettings = TrainingSettings(
        epochs=10, min_steps=300, max_steps=8000, batch_size=32, learning_rate=0.003, evaluations=5, precision="fp32"
    )


class RescorerSettings(Settings):
    model: Literal["none", "birnn", "attention"] = "none"
    positional_encoding: bool = False
    chooses_from: Literal["generated", "listings", "both"] = "generated"
    hidden: PositiveInt = 64
    dropout: float = Field(default=0.2, ge=0, lt=1)
    training: TrainingSettings = TrainingSettings(
        epochs=8, min_steps=200, max_steps=4000, batch_size=32, learning_rate=0.005, evaluations=5, precision="fp32"
    )

    @model_validator(mode="after")
    def _listings_need_a_rescorer(self) -> Self:
        if self.model == "none" and self.chooses_from != "generated":
            raise ValueError("only a re-scorer can choose from listings; use a system that has one, such as gsd-att")
        return self


class ThesisSettings(Settings):
    join_words: bool = True  # `50 mm` and `50mm` are one word
    position: Average = "mode"
    mmr: FilterSettings = FilterSettings()
    decoder: DecoderSettings = DecoderSettings()
    estimator: EstimatorSettings = EstimatorSettings()
    rescorer: RescorerSettings = RescorerSettings()

    def fixed_by_training(self) -> dict[str, Any]:
        """Those that give the weights their meaning. A trained model can run with others changed."""
        fixed = {"estimator": self.estimator.model_dump(include={"model", "embeddings", "hidden"})}
        if self.rescorer.model != "none":
            fixed["rescorer"] = self.rescorer.model_dump(include={"model", "positional_encoding", "hidden"})
        return flatten(fixed)


# Up to 100 epochs at a constant rate, until 10 bring no better dev score.
_AS_LONG_AS_IT_GAINS = {
    "training": {
        "epochs": 100,
        "max_steps": None,
        "evaluations": None,
        "patience": 10,
        "schedule": "plateau",
        "decay": 1,
    }
}
PAPER_CHOICES: dict[str, Any] = {
    "decoder": {"length": "min", "eos_restriction": True},
    "estimator": {"embeddings": False},
}
OUR_CHOICES: dict[str, Any] = {
    "decoder": {"length": "auto", "eos_restriction": "auto"},
    "estimator": {"embeddings": True},
}
PAPER = merge(PAPER_CHOICES, {"estimator": _AS_LONG_AS_IT_GAINS, "rescorer": _AS_LONG_AS_IT_GAINS})
