"""The attention GRU, and the training loop and beam search that every torch model shares."""

import os

# Torch reads these once, when it loads.
TUNING = {
    # With OpenMP's default, threads spin so long for each other that training slows several times over as soon as
    # another program wants a core.
    "GOMP_SPINCOUNT": "10000",
    "THP_MEM_ALLOC_ENABLE": "1",  # huge pages for large tensors, which are far quicker to map
}
for _name, _value in TUNING.items():
    os.environ.setdefault(_name, _value)
