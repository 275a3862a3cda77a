"""The networks that translate, and the training loop and beam search that every torch model shares."""
