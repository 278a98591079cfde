"""The few NumPy idioms from which every stage is built."""

from collections.abc import Iterator
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]
Hashes = NDArray[np.uint32]

T = TypeVar("T", bound=np.generic)

PIECE = 1 << 17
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
    sizes = np.empty_like(starts)
    np.subtract(starts[1:], starts[:-1], out=sizes[:-1])
    sizes[-1:] = len(begins) - starts[-1:]
    return starts, sizes


def ranks(values: NDArray[Any]) -> Ints:
    """How many equal values come directly before each value."""
    starts, sizes = runs(changes(values))
    return np.arange(len(values)) - np.repeat(starts, sizes)


def distinct(values: Ints) -> Ints:
    """The sorted distinct values; quicker than `np.unique`, which hashes first."""
    ordered = np.sort(values)
    return ordered[changes(ordered)]


def sort_together(keys: Ints, values: Ints | None, chosen: Bools | None = None) -> tuple[Hashes, Ints]:
    """Sort 32-bit keys, then their 31-bit values or else their places; only the chosen ones, if given.

    Packed into one integer they sort far faster than by argsort. The results are views of that packing.
    """
    if chosen is not None and 2 * np.count_nonzero(chosen) < len(keys):
        places = np.flatnonzero(chosen)
        return sort_together(keys[places], places if values is None else values[places])
    packed = np.empty((len(keys), 2), "<u4")
    packed[:, 0], packed[:, 1] = np.arange(len(keys), dtype=np.uint32) if values is None else values, keys
    joined = packed.view("<u8").ravel()
    if chosen is not None:
        np.putmask(joined, ~chosen, np.iinfo(np.uint64).max)  # to the end, where they are cut off
        packed = packed[: np.count_nonzero(chosen)]
    joined.sort()
    return packed[:, 1], packed[:, 0].view("<i4")


def look_up(table: NDArray[T], indexes: Ints) -> NDArray[T]:
    """`table[indexes]` in pieces, since NumPy first widens all the indexes to 64 bits."""
    found = np.empty(len(indexes), table.dtype)
    for start in range(0, len(indexes), PIECE):
        table.take(indexes[start : start + PIECE], out=found[start : start + PIECE], mode="clip")
    return found


def largest(groups: Ints, values: Floats, count: int) -> Floats:
    """The largest value in each of `count` groups, and 0 at least."""
    found = np.zeros(count, values.dtype)
    np.maximum.at(found, groups, values)
    return found


def best_run(gains: Floats, costs: Floats) -> slice:
    """The consecutive items whose gains most exceed the costs of the steps to all but the first of them."""
    after = np.cumsum(gains - costs)
    before = after - gains
    last = len(after) - 1 - int((after - np.minimum.accumulate(before))[::-1].argmax())
    return slice(int(before[: last + 1].argmin()), last + 1)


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
    totals = np.zeros(len(bounds) - 1, np.int32)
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
    """Finds hashes among some known ones, through a table of their leading bits."""

    def __init__(self, known: Hashes) -> None:
        ordered, places = sort_together(known, None)
        firsts = changes(ordered)
        self._known, self._places = ordered[firsts], places[firsts]
        bits = min(max(len(self._known).bit_length() + 4, 10), 24)
        self._shift = 32 - bits
        leads = np.flatnonzero(changes(self._known >> self._shift))
        self._slots = np.full(1 << bits, -1, np.int32)
        self._slots[self._known[leads] >> self._shift] = leads
        self._present = self._slots >= 0  # a quarter of the size, so it stays in the processor's cache

    def find(self, hashes: Hashes) -> tuple[Ints, Ints]:
        """Which of the hashes are known, and the first place of each among the known ones."""
        maybe = np.flatnonzero(look_up(self._present, hashes >> self._shift))
        wanted = hashes[maybe]
        slots = self._slots.take(wanted >> self._shift)
        further = np.flatnonzero(self._known.take(slots) < wanted)
        while len(further := further[slots[further] + 1 < len(self._known)]):
            slots[further] += 1
            further = further[self._known[slots[further]] < wanted[further]]
        found = self._known.take(slots) == wanted
        return maybe[found], self._places.take(slots[found])
