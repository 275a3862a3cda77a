"""The attention GRU, and the training loop and beam search that every torch model shares."""

import os

# OpenMP reads this when torch loads. With its default, threads spin so long for each other that training slows
# several times over as soon as another program wants a core.
os.environ.setdefault("GOMP_SPINCOUNT", "10000")
