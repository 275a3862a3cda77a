"""The multilingual paper's baselines, on one phrase-based translation engine."""
