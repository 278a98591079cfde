"""Spreads work over threads, which pays because NumPy works without the interpreter lock."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

THREADS = 2

Part = TypeVar("Part")
Result = TypeVar("Result")


def in_parallel(work: Callable[[Part], Result], parts: Sequence[Part]) -> Iterator[Result]:
    """The result for each part, in order. Parts not yet begun are dropped when the iterator is."""
    with ThreadPoolExecutor(THREADS) as pool:
        yield from (pool.map if len(parts) > 1 else map)(work, parts)
