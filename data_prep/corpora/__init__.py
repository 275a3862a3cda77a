"""Training data: the public sets, splits, placeholders, subwords, embeddings and the mixing of languages."""
