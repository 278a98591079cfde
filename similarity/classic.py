"""The textbook measures of how alike texts are, on whole words in lower case."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from .counts import count_words
from .results import Measures
from .words import read_words

Weighting = Literal["counts", "tfidf"]


def measures(a: str, b: str, *, weighting: Weighting = "counts", stop_words: bool = True) -> Measures:
    """Cosine, Euclidean distance and Jaccard index of two texts; see `pairwise_measures`."""
    return pairwise_measures([a, b], weighting=weighting, stop_words=stop_words)[0][1]


def pairwise_measures(
    texts: Sequence[str], *, weighting: Weighting = "counts", stop_words: bool = True
) -> list[list[Measures]]:
    """The measures of each text with each, by row and column.

    "tfidf" is scikit-learn's default: counts times smoothed IDF over these texts, scaled to unit length.
    `stop_words=False` leaves out scikit-learn's English stop words. Jaccard is over the sets of words, so
    the weighting does not change it. An empty text has a cosine and a Jaccard index of 0.
    """
    from scipy.sparse import csc_matrix  # these two are slow to import
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, TfidfTransformer

    if weighting not in ("counts", "tfidf"):
        raise ValueError(f"The weighting is 'counts' or 'tfidf', not {weighting!r}.")
    words = read_words(texts, by_syllable=True)
    dropped = read_words([] if stop_words else [" ".join(ENGLISH_STOP_WORDS)])
    counts = count_words(words, ~np.isin(words.forms, dropped.forms))
    shape = len(texts), len(counts.forms)
    rows = csc_matrix((counts.counts, counts.texts, counts.bounds), shape=shape, dtype=np.float64)
    shared = (rows.sign() @ rows.sign().T).toarray()
    if weighting == "tfidf" and rows.nnz:
        rows = TfidfTransformer().fit_transform(rows)
    products = (rows @ rows.T).toarray()
    squares, sizes = products.diagonal(), shared.diagonal()
    cosines = np.minimum(products / np.maximum(np.sqrt(np.outer(squares, squares)), 1e-12), 1)
    distances = np.sqrt(np.maximum(np.add.outer(squares, squares) - 2 * products, 0))
    jaccards = shared / np.maximum(np.add.outer(sizes, sizes) - shared, 1)
    return [
        [Measures(*cell) for cell in row]
        for row in np.stack([cosines, distances, jaccards], axis=-1).tolist()
    ]
