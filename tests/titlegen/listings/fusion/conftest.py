import pytest
import torch

from data_prep.corpora.embeddings import Embeddings
from titlegen.listings.fusion.batches import Batcher
from titlegen.listings.fusion.decoder import Decoder
from titlegen.listings.fusion.house_style import HouseStyle
from titlegen.listings.fusion.network import DecoderSettings
from titlegen.listings.fusion.rescorer import Rescorer
from titlegen.listings.fusion.writer import Writer


@pytest.fixture(scope="session")
def random_writers(shared):
    """Untrained writers, each with strong preferences of its own."""
    embeddings = Embeddings(shared)
    accessories = {word: word for word in ("bag", "case", "cases", "compatible", "ink", "lamp")}
    style = HouseStyle(accessories, names_purposes=True, additions=["white"], longest=6)
    batcher = Batcher(style, embeddings)
    made = []
    for seed in range(6):
        torch.manual_seed(seed)
        decoder = Decoder(
            DecoderSettings(width=16, networks=1), torch.zeros(1, dtype=torch.int32), 1, embeddings.dimensions
        )
        for weights in decoder.parameters():
            torch.nn.init.normal_(weights, std=0.25)
        made.append(Writer(decoder.eval(), Rescorer(), style, batcher, beam_size=60))
    return made
