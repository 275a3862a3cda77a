"""Thin a set of listings by maximal marginal relevance (thesis eq. 3.16)."""

import math
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from data_prep.text.spellings import word_key
from data_prep.text.tokenizer import words


def select_listings(listings: Sequence[str], share: float, relevance: float) -> Sequence[str]:
    """`share` of the listings, in their order: each time the one most like the set and least like those taken."""
    count = math.ceil(share * len(listings))
    if count >= len(listings):
        return listings
    vectors = _unit_tf_idf(listings)
    centroid = vectors.sum(axis=0)
    gains = relevance * (vectors @ centroid) / (np.linalg.norm(centroid) or 1)
    redundancy = np.zeros(len(listings))
    for _ in range(count):
        chosen = np.argmax(gains - (1 - relevance) * redundancy)
        gains[chosen] = -np.inf
        entries = slice(*vectors.indptr[chosen : chosen + 2])
        vector = np.bincount(vectors.indices[entries], vectors.data[entries], vectors.shape[1])
        redundancy = np.maximum(redundancy, vectors @ vector)
    return [listings[index] for index in np.flatnonzero(np.isinf(gains)).tolist()]


def _unit_tf_idf(listings: Sequence[str]) -> csr_array:
    """[listings, words], by eq. 3.17 and 3.18 with the set as the documents."""
    columns: dict[str, int] = {}
    cells = [
        (row, columns.setdefault(word_key(word), len(columns)))
        for row, listing in enumerate(listings)
        for word in words(listing)
    ]
    places, counts = np.unique(np.array(cells, dtype=np.int64).reshape(-1, 2), axis=0, return_counts=True)
    row, column = places.T
    weights = counts * np.log(len(listings) / np.bincount(column)[column])
    norms = np.sqrt(np.bincount(row, weights**2))[row]
    return csr_array((weights / np.where(norms, norms, 1), (row, column)), shape=(len(listings), len(columns)))
