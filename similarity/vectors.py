"""The TF-IDF rows of a scan, from which any cosine can be had later, without scikit-learn."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, Self

import numpy as np

from .arrays import Floats, Ints, batches, offsets, ranges
from .packing import pack, unpack

MAX_TERMS = 20
DIGITS = 5  # the rows are single precision
BLOCK_CELLS = 1 << 21
DENSE_CELLS = 1 << 25
FEW_ROWS = 4  # with so few, parting the frequent terms from the rare costs more than it saves


class Products:
    """Multiplies sparse rows with some given ones.

    Frequent terms go through BLAS, which is several times faster on them than a sparse product.
    """

    def __init__(self, rows: Any) -> None:
        count, terms = rows.shape
        self._few = rows.T.toarray() if count <= FEW_ROWS else None
        users = np.bincount(rows.indices, minlength=terms)
        commonest = np.argsort(-users, kind="stable")[: DENSE_CELLS // max(count, 2048)]
        self._frequent = np.zeros(terms, bool)
        self._frequent[commonest[users[commonest] > count // 30]] = True
        self._dense, self._sparse = rows[:, self._frequent].toarray(), rows[:, ~self._frequent].T.tocsr()

    def of(self, rows: Any, width: int) -> Floats:
        """The product of each of these rows with each of the first `width` given ones."""
        if self._few is not None:
            return np.asarray(rows @ self._few[:, :width])
        products: Floats = rows[:, self._frequent].toarray() @ self._dense[:width].T
        products += (rows[:, ~self._frequent] @ self._sparse).toarray()[:, :width]
        return products


class Vectors:
    """One row of unit length for each document. The cosine of two works is that of their closest rows."""

    def __init__(
        self,
        names: Sequence[str],
        row_bounds: Ints,
        bounds: Ints,
        columns: Ints,
        weights: Floats,
        spell: Callable[[Ints], list[str]],
    ) -> None:
        """Work i has the rows from `row_bounds[i]` on, and row r the cells from `bounds[r]` on."""
        self.names = list(names)
        self._numbers = {name: number for number, name in enumerate(names)}
        self._row_bounds, self._bounds = row_bounds, bounds
        self._columns, self._weights = columns, weights
        self._spell = spell

    @classmethod
    def empty(cls, names: Sequence[str] = ()) -> Self:
        starts = np.zeros(len(names) + 1, np.int64)
        return cls(
            names, starts, starts[:1], np.zeros(0, np.int32), np.zeros(0, np.float32), lambda columns: []
        )

    def __deepcopy__(self, memo: object) -> Self:
        return self  # never changed, and large: `dataclasses.asdict` of a report must not copy it

    def head(self, count: int) -> Self:
        """The vectors of the first works only."""
        rows = self._row_bounds[: count + 1]
        bounds = self._bounds[: rows[-1] + 1]
        cells = slice(bounds[-1])
        return type(self)(
            self.names[:count], rows, bounds, self._columns[cells], self._weights[cells], self._spell
        )

    def to_bytes(self) -> bytes:
        """Words that only one document has add nothing to any cosine, so their spelling is not stored."""
        shared = np.flatnonzero(np.bincount(self._columns) > 1)
        facts = {"names": self.names, "terms": self._spell(shared)}
        return pack("vectors", facts, [self._row_bounds, self._bounds, shared, self._columns, self._weights])

    @classmethod
    def from_bytes(cls, data: bytes | memoryview) -> Self:
        """Raises ValueError for data that this version of the engine did not write."""
        facts, (row_bounds, bounds, shared, columns, weights) = unpack("vectors", data)
        terms = dict(zip(shared.tolist(), facts["terms"], strict=True))
        return cls(
            facts["names"],
            row_bounds,
            bounds,
            columns,
            weights,
            lambda wanted: [terms.get(n, "") for n in wanted.tolist()],
        )

    def cosine(self, a_name: str, b_name: str) -> float:
        return self.shared(a_name, b_name)[0]

    def terms(self, a_name: str, b_name: str) -> list[tuple[str, float]]:
        """The shared words that add most to the cosine, each with what it adds."""
        _, columns, weights = self.shared(a_name, b_name)
        return list(zip(self._spell(np.array(columns, np.int64)), weights, strict=True))

    def shared(self, a_name: str, b_name: str) -> tuple[float, list[int], list[float]]:
        """The cosine of two works, with the columns that add most to it and what each adds."""
        best: tuple[float, Ints, Floats] = 0.0, self._columns[:0], self._weights[:0]
        for a in self._cells(a_name):
            for b in self._cells(b_name):
                ours, theirs = self._columns[a], self._columns[b]
                slots = theirs[:-1].searchsorted(ours)
                both = np.flatnonzero(theirs[slots] == ours)
                products = self._weights[a][both] * self._weights[b][slots[both]].astype(np.float64)
                if (total := float(products.sum())) > best[0]:
                    best = total, ours[both], products
        total, columns, products = best
        top = np.argsort(-products, kind="stable")[:MAX_TERMS]
        return min(round(total, DIGITS), 1.0), columns[top].tolist(), products[top].round(DIGITS + 1).tolist()

    def matrix(self, row_names: Sequence[str], column_names: Sequence[str]) -> Floats:
        """The cosine of each work in the one list with each in the other."""
        cosines = np.zeros((len(row_names), len(column_names)), np.float32)
        right, right_counts = self._rows(column_names)
        left, left_counts = self._rows(row_names)
        if not (left.shape[0] and right.shape[0]):
            return cosines
        products, left_bounds, filled = Products(right), offsets(left_counts), np.flatnonzero(right_counts)
        for part in batches(left_counts * max(right.shape[0], 4096), BLOCK_CELLS):
            block = products.of(left[left_bounds[part.start] : left_bounds[part.stop]], right.shape[0])
            if len(filled) < right.shape[0]:
                block = np.maximum.reduceat(block, offsets(right_counts)[filled], axis=1)
            works = np.flatnonzero(left_counts[part]) + part.start
            if len(works) < len(block):
                block = np.maximum.reduceat(block, left_bounds[works] - left_bounds[part.start], axis=0)
            cosines[np.ix_(works, filled)] = block
        return np.minimum(cosines.round(DIGITS, out=cosines), 1, out=cosines)

    def _cells(self, name: str) -> list[slice]:
        number = self._numbers[name]
        bounds = self._bounds[self._row_bounds[number] : self._row_bounds[number + 1] + 1].tolist()
        return [slice(start, end) for start, end in pairwise(bounds) if end > start]

    def _rows(self, names: Sequence[str]) -> tuple[Any, Ints]:
        """The rows of these works as a sparse matrix, and how many each has."""
        from scipy.sparse import csr_array  # slow to import, and most pages never need it

        numbers = np.array([self._numbers[name] for name in names], np.int64)
        counts = np.diff(self._row_bounds)[numbers]
        shape = len(self._bounds) - 1, int(self._columns.max(initial=0)) + 1
        whole = csr_array((self._weights, self._columns, self._bounds), shape=shape)
        return whole[ranges(self._row_bounds[numbers], counts)], counts
