"""The peer's settings for a network of the same size as one of ours."""

from typing import Any

from nmt.networks.gru import GruSettings
from nmt.networks.transformer import TransformerSettings

Config = dict[str, Any]  # its `model`, and what its `training` needs beyond the common settings


def fastest_gru(settings: GruSettings) -> Config:
    """With multiplicative attention it decodes fastest, but learns slowly."""
    return _gru(settings, "general", scaled_embeddings=False)


def learning_gru(settings: GruSettings) -> Config:
    """It learns well only with both additive attention and scaled embeddings."""
    return _gru(settings, "mlp", scaled_embeddings=True)


def _gru(settings: GruSettings, attention: str, scaled_embeddings: bool) -> Config:
    recurrent = {"rnn_type": "GRU", "layers": settings.layers, "hidden_size": settings.hidden_size}
    embeddings = {"word_vec_size": settings.embedding_size, "position_encoding_type": None}
    model = {
        "architecture": "custom",  # its `rnn` drops the backward encoder
        "hidden_size": settings.hidden_size,
        "share_embeddings": True,
        "embeddings": embeddings | {"normalize": scaled_embeddings},
        "encoder": {"encoder_type": "brnn", **recurrent},
        "decoder": {"decoder_type": "rnn", "global_attention": attention, **recurrent},
    }
    return {"model": model, "training": {"dropout": [settings.dropout]}}


def transformer(settings: TransformerSettings) -> Config:
    model = {
        "architecture": "transformer",
        "hidden_size": settings.embedding_size,
        "transformer_ff": settings.hidden_size,
        "layers": settings.layers,
        "heads": settings.heads,
        "share_embeddings": True,
        "share_decoder_embeddings": True,
        "embeddings": {"word_vec_size": settings.embedding_size, "position_encoding_type": "SinusoidalInterleaved"},
    }
    training = {"dropout": [settings.dropout], "attention_dropout": [0.0], "param_init_method": "xavier_uniform"}
    return {"model": model, "training": training}
