"""Which offers are worth comparing. A link is a row of two numbers, of offers or of groups, with the lower first."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array, csr_matrix
from sparse_dot_topn import sp_matmul_topn

from titlegen.grouping.terms import Array

NEIGHBOURS = 10
LONGEST_POSTING = 200  # rows that meet through one term; it keeps the time linear
AT_ONCE = 10_000


def in_chunks(rows: Array) -> Iterator[Array]:
    return (rows[start : start + AT_ONCE] for start in range(0, len(rows), AT_ONCE))


def keys(links: Array) -> Array:
    """One number for each link, whichever end is first."""
    return np.minimum(*links.T).astype(np.int64) << 32 | np.maximum(*links.T)


def distinct(links: Array) -> tuple[Array, Array]:
    """The distinct links in order, and where each given one is among them."""
    found, places = np.unique(keys(links), return_inverse=True)
    return np.stack([found >> 32, found & 0xFFFFFFFF], axis=1).astype(np.int32), places


def unit_rows(matrix: csr_array, weights: Array) -> csr_array:
    weighted = csr_array((matrix.data * weights[matrix.indices], matrix.indices, matrix.indptr), matrix.shape)
    weighted.data /= np.sqrt(weighted.power(2).sum(axis=1)).repeat(np.diff(weighted.indptr))
    return weighted


def cosines(vectors: csr_array, links: Array) -> Array:
    found = [vectors[some[:, 0]].multiply(vectors[some[:, 1]]).sum(axis=1) for some in in_chunks(links)]
    return np.concatenate([np.zeros(0, np.float32), *found])


def nearest(vectors: csr_array, workers: int) -> Array:
    """Links from each row to its nearest neighbours. Similar rows should be near each other, as sorted titles are."""
    postings = _short_postings(vectors)
    top = sp_matmul_topn(postings.T.tocsr(), postings, top_n=NEIGHBOURS + 1, n_threads=workers).tocoo()
    rows = np.arange(1, vectors.shape[0])  # each also meets the row before it, or a huge product would fall into runs
    links = np.stack([np.append(top.row, rows - 1), np.append(top.col, rows)], axis=1, dtype=np.int32)
    return distinct(links[links[:, 0] != links[:, 1]])[0]


def _short_postings(vectors: csr_array) -> csr_matrix:
    """[terms, rows]. A term that many rows have becomes one term for each run of them."""
    columns = vectors.tocsc()
    runs = -(-np.diff(columns.indptr) // LONGEST_POSTING)
    places = np.arange(runs.sum()) - (runs.cumsum() - runs).repeat(runs)
    starts = np.append(columns.indptr[:-1].repeat(runs) + places * LONGEST_POSTING, columns.nnz)
    return csr_matrix((columns.data, columns.indices, starts), (len(starts) - 1, vectors.shape[0]))
