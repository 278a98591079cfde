"""TF-IDF by scikit-learn, and the pairs whose cosine is high. Slow to import, so imported on first use."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from threading import Event
from typing import Any

import numpy as np
from scipy import sparse

from .arrays import Floats, Hashes, Ints, batches, offsets
from .corpus import Corpus
from .counts import Counts, count_words
from .grouping import LARGE_GROUP
from .inputs import Offload
from .threads import in_parallel
from .vectors import BLOCK_CELLS, DIGITS, Products, Vectors

BUCKETS = 192
EXACT_SHARE = 1 / 200  # of a block's pairs; with more in doubt it is quicker to compute the whole block
ROUNDING = 1e-4

Transform = Callable[[Any, Any], Any]


@dataclass(frozen=True, slots=True)
class Weighted:
    """The TF-IDF rows of one question's documents."""

    corpus: Corpus
    rows: Any  # a SciPy CSR matrix
    forms: Hashes  # of each column's word
    users: Ints  # the first document that has it

    def cosines(self, a: Ints, b: Ints) -> Floats:
        """The cosine of each of these pairs of documents, to the digit as `Vectors` gives it."""

        def summed(part: slice) -> Floats:
            products = self.rows[a[part]].astype(np.float64).multiply(self.rows[b[part]])
            return np.asarray(products.sum(axis=1)).ravel()

        sizes = np.diff(self.rows.indptr)
        parts = in_parallel(summed, list(batches(sizes[a] + sizes[b], BLOCK_CELLS // 4)))
        cosines: Floats = np.minimum(np.concatenate([np.zeros(0), *parts]).round(DIGITS), 1)
        return cosines


def by_scikit_learn(rows: Any, by_author: Any) -> Any:
    from sklearn.feature_extraction.text import TfidfTransformer

    return TfidfTransformer(sublinear_tf=True).fit(by_author).transform(rows, copy=False)


def by_formula(rows: Any, by_author: Any) -> Any:
    """The same weights, for two texts: a page that compares them must not wait for scikit-learn to load."""
    holders = np.bincount(by_author.indices, minlength=rows.shape[1])
    idf = 1 + np.log((1 + by_author.shape[0]) / (1 + holders))
    rows.data[:] = (1 + np.log(rows.data)) * idf[rows.indices]
    lengths = np.sqrt(np.asarray(rows.multiply(rows).sum(axis=1)).ravel())
    rows.data /= np.repeat(lengths, np.diff(rows.indptr))
    return rows


def weigh(corpora: Sequence[Corpus], transform: Transform, offload: Offload) -> list[Weighted]:
    """Term frequency is 1 + ln(count): on raw counts any two long texts are alike, through "the" and "of"."""
    counts = [count_words(corpus.words, ~corpus.exclusions.handout & ~corpus.cited) for corpus in corpora]
    weights = offload(partial(_transform_each, transform, list(map(_matrices, corpora, counts))))
    return [
        Weighted(corpus, rows, counted.forms, counted.texts[counted.bounds[:-1]])
        for corpus, rows, counted in zip(corpora, weights, counts, strict=True)
    ]


def _matrices(corpus: Corpus, counts: Counts) -> tuple[Any, Any]:
    """The counts by document, and by author of a submission."""
    shape = len(corpus), len(counts.forms)
    rows = sparse.csc_matrix((counts.counts, counts.texts, counts.bounds), shape=shape).tocsr()
    by_author = rows[: corpus.submitted] if corpus.submitted < len(corpus) else rows
    if corpus.class_size < corpus.submitted:
        authors = np.unique(corpus.authors[: corpus.submitted], return_inverse=True)[1]
        cells = np.ones(len(authors), np.float32), (authors, np.arange(len(authors)))
        by_author = sparse.csr_matrix(cells) @ by_author
    return rows, by_author


def _transform_each(transform: Transform, matrices: Sequence[tuple[Any, Any]]) -> list[Any]:
    return [transform(rows, by_author) if rows.nnz else rows for rows, by_author in matrices]


def close_pairs(weighted: Weighted, threshold: float, stop: Event) -> tuple[Ints, Ints]:
    """The pairs of documents whose cosine reaches the threshold, the earlier document first.

    A submission that is close to more earlier ones than a listed group can hold keeps only the first and
    the closest of them, which is enough to connect the group.
    """
    corpus, threshold = weighted.corpus, threshold - ROUNDING
    found_a, found_b = [np.zeros(0, np.int64)], [np.zeros(0, np.int64)]
    for start, cosines in _blocks(weighted, threshold, stop):
        close = cosines >= threshold
        if np.count_nonzero(close) > LARGE_GROUP:
            crowded = np.flatnonzero(
                np.count_nonzero(close[: max(corpus.submitted - start, 0)], axis=1) > LARGE_GROUP
            )
            first = close[crowded].argmax(axis=1)
            close[crowded] = False
            close[crowded, first] = close[crowded, cosines[crowded].round(DIGITS - 1).argmax(axis=1)] = True
        b, a = np.divmod(np.flatnonzero(close), close.shape[1])
        found_a.append(a)
        found_b.append(b + start)
    return np.concatenate(found_a), np.concatenate(found_b)


def _blocks(weighted: Weighted, threshold: float, stop: Event) -> Iterator[tuple[int, Floats]]:
    """Rows of the cosine matrix below its diagonal: exact wherever they reach the threshold, lower elsewhere.

    One small dense product gives an upper bound for every pair, which rules out nearly all of them.
    """
    corpus, rows = weighted.corpus, weighted.rows
    outline, products = _outline(rows), None
    outline[~corpus.long_enough] = 0
    height = min(max(BLOCK_CELLS // len(corpus), 128), len(corpus))
    buffer = np.empty(height * corpus.submitted, np.float32)
    for start in range(0, len(corpus), height):
        if stop.is_set():
            return
        end = min(start + height, len(corpus))
        width = min(end, corpus.submitted)
        block = buffer[: (end - start) * width].reshape(end - start, width)
        np.matmul(outline[start:end], outline[:width].T, out=block)
        block[:, start:] = np.tril(block[:, start:], -1)
        doubtful = block >= max(threshold, ROUNDING)
        if np.count_nonzero(doubtful) > EXACT_SHARE * block.size:
            products = products or Products(rows[: corpus.submitted])
            yield start, products.of(rows[start:end], width) * doubtful
        elif doubtful.any():
            b, a = np.divmod(np.flatnonzero(doubtful), width)
            block[b, a] = weighted.cosines(a, b + start)
            yield start, block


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
    firsts = offsets(np.array([len(question.forms) for question in questions], np.int64))
    works = np.array([numbers[e.name] for q in questions for e in q.corpus.entries], np.int64)
    long_enough = np.concatenate([question.corpus.long_enough for question in questions])
    # A short answer must not lend its cosine to a work that can be judged on other documents.
    kept = np.flatnonzero(long_enough | (np.bincount(works, long_enough)[works] == 0))
    kept = kept[np.argsort(works[kept], kind="stable")]
    rows = questions[0].rows
    if len(questions) > 1:
        rows = sparse.block_diag([question.rows for question in questions], format="csr")
    rows = rows[kept]
    spellings = [(question.corpus.words, question.forms, question.users) for question in questions]

    def spell(columns: Ints) -> list[str]:
        spelt = []
        for asked, (words, forms, users) in enumerate(spellings):
            ours = columns[(columns >= firsts[asked]) & (columns < firsts[asked + 1])] - firsts[asked]
            spelt += words.spell(forms[ours], users[ours])
        return spelt

    row_bounds = offsets(np.bincount(works[kept], minlength=len(names)))
    return Vectors(names, row_bounds, rows.indptr.astype(np.int64), rows.indices, rows.data, spell)
