"""The attention GRU, and the training loop and beam search that every torch model shares."""
