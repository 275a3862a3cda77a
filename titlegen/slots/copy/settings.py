"""`copy`'s settings. The defaults were chosen on the three slot sets' dev splits."""

from pydantic import Field, PositiveInt

from nmt.training import TrainingSettings
from titlegen.slots.copy.network import NetworkSettings
from titlegen.slots.rules.system import RulesSettings


class CopySettings(RulesSettings):
    network: NetworkSettings = NetworkSettings()
    training: TrainingSettings = TrainingSettings(
        epochs=16, min_steps=200, batch_size=128, learning_rate=0.003, evaluations=4
    )
    balance: float = Field(default=0.0, ge=0, le=1)  # 1 draws each language equally often, 0 each title
    min_feature_count: PositiveInt = 3  # a small corpus gets less
    max_features: PositiveInt = 60_000
    beam_size: PositiveInt = 4
    rescore: bool = False  # whether the re-scorer, and not probability alone, chooses among the beam's titles
