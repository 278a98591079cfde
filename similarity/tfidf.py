"""TF-IDF by scikit-learn, and the pairs whose cosine is high. Slow to import, so imported on first use."""

from collections.abc import Sequence
from dataclasses import dataclass
from threading import Event
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer

from .arrays import Floats, Ints, batches, offsets, ranks
from .corpus import Corpus
from .counts import Counts
from .grouping import LARGE_GROUP
from .vectors import DIGITS, Vectors

BUCKETS = 256
BLOCK_CELLS = 1 << 23
ROUNDING = 1e-4


@dataclass(frozen=True, slots=True)
class Weighted:
    """The TF-IDF rows of one question's documents."""

    corpus: Corpus
    rows: Any  # a SciPy CSR matrix
    examples: Ints  # a position of each column's word

    def cosines(self, a: Ints, b: Ints) -> Floats:
        """The cosine of each of these pairs of documents, to the digit as `Vectors` gives it."""
        sizes, cosines = np.diff(self.rows.indptr), np.zeros(len(a))
        for part in batches(sizes[a] + sizes[b], BLOCK_CELLS // 8):
            products = self.rows[a[part]].astype(np.float64).multiply(self.rows[b[part]])
            cosines[part] = np.asarray(products.sum(axis=1)).ravel()
        return np.minimum(cosines.round(DIGITS), 1)


def weigh(corpus: Corpus, counts: Counts) -> Weighted:
    """Term frequency is 1 + ln(count): on raw counts any two long texts are alike, through "the" and "of"."""
    shape = len(corpus), len(counts.examples)
    rows = sparse.csc_matrix((counts.counts, counts.texts, counts.bounds), shape=shape).tocsr()
    if rows.nnz:
        by_author = rows[: corpus.submitted] if corpus.submitted < len(corpus) else rows
        if corpus.class_size < corpus.submitted:
            authors = np.unique(corpus.authors[: corpus.submitted], return_inverse=True)[1]
            cells = np.ones(len(authors), np.float32), (authors, np.arange(len(authors)))
            by_author = sparse.csr_matrix(cells) @ by_author
        rows = TfidfTransformer(sublinear_tf=True).fit(by_author).transform(rows, copy=False)
    return Weighted(corpus, rows, counts.examples)


def close_pairs(weighted: Weighted, threshold: float, stop: Event) -> tuple[Ints, Ints]:
    """The pairs of documents whose cosine reaches the threshold.

    Every pair is looked at, a block at a time, through an upper bound that one small dense product gives;
    those that it cannot rule out get their exact cosine. A document that is close to more earlier ones
    than a listed group can hold keeps only the first and the closest, which is enough to connect them.
    """
    corpus, rows = weighted.corpus, weighted.rows
    outline = _outline(rows)
    outline[~corpus.long_enough] = 0
    found = [(np.zeros(0, np.int64), np.zeros(0, np.int64))]
    height = max(BLOCK_CELLS // len(corpus), 256)
    for start in range(0, len(corpus), height):
        if stop.is_set():
            break
        end = min(start + height, len(corpus))
        bound = outline[start:end] @ outline[: min(end, corpus.submitted)].T
        b, a = np.divmod(np.flatnonzero(bound >= threshold - ROUNDING), bound.shape[1])
        b += start
        wanted = (a < b) & corpus.comparable(a, b)
        a, b = a[wanted], b[wanted]
        crowded = (np.bincount(b)[b] > LARGE_GROUP) & (b < corpus.submitted)
        # Try a crowded document's first partners alone: if they are close, the rest need not be computed.
        early = ~crowded | (ranks(b) < LARGE_GROUP)
        close = np.zeros(len(a), bool)
        close[early] = weighted.cosines(a[early], b[early]) >= threshold - ROUNDING
        settled = crowded & (np.bincount(b[close], minlength=end)[b] >= LARGE_GROUP)
        late = ~early & ~settled
        close[late] = weighted.cosines(a[late], b[late]) >= threshold - ROUNDING
        a, b = a[close], b[close]
        kept = (np.bincount(b)[b] < LARGE_GROUP) | (b >= corpus.submitted) | (ranks(b) == 0)
        found.append((a[kept], b[kept]))
    return np.concatenate([a for a, _ in found]), np.concatenate([b for _, b in found])


def _outline(rows: Any) -> Floats:
    """Each row's length within each bucket of terms. By Cauchy-Schwarz, their products bound the cosines."""
    squares = rows.data**2
    mass = np.bincount(rows.indices, squares, rows.shape[1])
    buckets = np.empty(len(mass), np.int32)
    buckets[np.argsort(-mass, kind="stable")] = np.arange(len(mass)) % BUCKETS
    folded = sparse.csr_matrix((squares, buckets[rows.indices], rows.indptr), shape=(rows.shape[0], BUCKETS))
    outline: Floats = np.sqrt(folded.toarray())
    return outline


def gather(names: Sequence[str], questions: Sequence[Weighted]) -> Vectors:
    """All rows by work. Each question has its own columns, so answers to different ones have cosine 0."""
    numbers = {name: number for number, name in enumerate(names)}
    firsts = offsets(np.array([len(question.examples) for question in questions], np.int64))
    works = np.array([numbers[e.name] for q in questions for e in q.corpus.entries], np.int64)
    long_enough = np.concatenate([question.corpus.long_enough for question in questions])
    # A short answer must not lend its cosine to a work that can be judged on other documents.
    kept = np.flatnonzero(long_enough | (np.bincount(works, long_enough)[works] == 0))
    kept = kept[np.argsort(works[kept], kind="stable")]
    rows = questions[0].rows
    if len(questions) > 1:
        rows = sparse.block_diag([question.rows for question in questions], format="csr")
    rows = rows[kept]
    spellings = [(question.corpus.words, question.examples) for question in questions]

    def spell(column: int) -> str:
        question = int(firsts.searchsorted(column, "right")) - 1
        words, examples = spellings[question]
        position = int(examples[column - firsts[question]])
        return words.written(position, position + 1)

    row_bounds = offsets(np.bincount(works[kept], minlength=len(names)))
    return Vectors(names, row_bounds, rows.indptr.astype(np.int64), rows.indices, rows.data, spell)
