"""The few NumPy idioms from which every stage is built."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]
Hashes = NDArray[np.uint32]

GOLDEN = np.uint32(0x9E3779B1)  # odd, so multiplying by it loses nothing


def scramble(values: Ints) -> Hashes:
    """Spread values evenly over 32 bits, the same way in every process."""
    mixed = values.astype(np.uint32, copy=False) * GOLDEN
    mixed ^= mixed >> 15
    mixed *= np.uint32(0x85EBCA77)
    mixed ^= mixed >> 13
    return mixed


def offsets(sizes: Ints) -> Ints:
    """Where each of these consecutive runs starts, and where the last ends."""
    bounds = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=bounds[1:])
    return bounds


def ranges(starts: Ints, sizes: Ints) -> Ints:
    """`range(start, start + size)` for each start, joined."""
    bounds = offsets(sizes)
    joined = np.repeat(starts - bounds[:-1], sizes)
    joined += np.arange(len(joined))
    return joined


def changes(values: NDArray[Any]) -> Bools:
    """True where a run of equal values begins."""
    begins = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=begins[1:])
    return begins


def runs(begins: Bools) -> tuple[Ints, Ints]:
    """The start and size of each run, given where runs begin."""
    starts = np.flatnonzero(begins)
    return starts, np.diff(starts, append=len(begins))


def ranks(values: NDArray[Any]) -> Ints:
    """How many equal values come directly before each value."""
    starts, sizes = runs(changes(values))
    return np.arange(len(values)) - np.repeat(starts, sizes)


def distinct(values: Ints) -> Ints:
    """The sorted distinct values; quicker than `np.unique`, which hashes first."""
    ordered = np.sort(values)
    return ordered[changes(ordered)]


def sort_together(keys: Ints, values: Ints) -> tuple[Hashes, NDArray[np.int32]]:
    """Sort 32-bit keys, then 31-bit values. Packed in one integer they sort far faster than by argsort."""
    packed = np.empty((len(keys), 2), "<u4")
    packed[:, 0], packed[:, 1] = values, keys
    packed.view("<u8").ravel().sort()
    return packed[:, 1].copy(), packed[:, 0].astype(np.int32)


def largest(groups: Ints, values: Floats, count: int) -> Floats:
    """The largest value in each of `count` groups, and 0 at least."""
    found = np.zeros(count, values.dtype)
    np.maximum.at(found, groups, values)
    return found


def cover(size: int, starts: Ints, ends: Ints) -> Bools:
    """True inside any of the half-open stretches, which may overlap."""
    covered = np.zeros(size, bool)
    if len(starts):
        order = np.argsort(starts, kind="stable")
        starts, ends = starts[order], np.maximum.accumulate(ends[order])
        starts = np.maximum(starts, np.concatenate([[0], ends[:-1]]))
        covered[ranges(starts, np.maximum(ends - starts, 0))] = True
    return covered


def sums(values: NDArray[Any], bounds: Ints) -> Ints:
    """The sum of the integers or truth values between each bound and the next."""
    totals = np.zeros(len(bounds) - 1, np.int64)
    filled = bounds[1:] > bounds[:-1]
    totals[filled] = np.add.reduceat(values, bounds[:-1][filled], dtype=np.int32)
    return totals


def batches(costs: Ints, budget: int) -> Iterator[slice]:
    """Consecutive slices that each cost about the budget, or hold one item that costs more."""
    bounds = offsets(costs)
    start = 0
    while start < len(costs):
        end = max(start + 1, int(np.searchsorted(bounds, bounds[start] + budget, "right")) - 1)
        yield slice(start, end)
        start = end


class Lookup:
    """Finds hashes among some known ones. A table of bits turns most strangers away without a search."""

    def __init__(self, known: Hashes) -> None:
        self.known, self.places = sort_together(known, np.arange(len(known)))
        bits = min(max(len(known).bit_length() + 5, 10), 26)
        self._shift = 32 - bits
        self._table = np.zeros(1 << bits, bool)
        self._table[known >> self._shift] = True

    def find(self, hashes: Hashes) -> tuple[Ints, Ints]:
        """Which of the hashes are known, and the first place of each among the known ones."""
        maybe = np.flatnonzero(self._table.take(hashes >> self._shift))
        wanted = hashes[maybe]
        slots = np.minimum(np.searchsorted(self.known, wanted), len(self.known) - 1)
        found = self.known[slots] == wanted
        return maybe[found], self.places[slots[found]]
