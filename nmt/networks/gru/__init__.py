"""The attention GRU of Mathur et al., section 4. Its depth and its cell are settings."""

from nmt.networks.gru.network import AttentionGRU
from nmt.networks.gru.settings import GruSettings

__all__ = ["AttentionGRU", "GruSettings"]
