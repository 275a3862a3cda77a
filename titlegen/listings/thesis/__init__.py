"""The generative-discriminative systems of Chang 2018, chapter 3, and the experiments of its chapter 5."""
