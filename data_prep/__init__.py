"""Records, text and corpora: everything that comes before a model."""
