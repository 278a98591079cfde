"""Picks the pairs of documents that are worth a close look, without visiting every pair."""

import numpy as np

from .arrays import Ints, changes, distinct, ranges, runs, sums
from .grouping import LARGE_GROUP
from .rarity import Rarity

MIN_RUNS, WINDOW_WORDS = 8, 256  # so many shared six-word runs, so near each other, nominate a pair
OUTSIDE_HUBS = 8

BITS = 24  # of a document's number in a packed key
MASK = (1 << BITS) - 1


def pair_keys(a: Ints, b: Ints) -> Ints:
    """One integer for each unordered pair of documents."""
    keys: Ints = np.minimum(a, b).astype(np.int64) << BITS | np.maximum(a, b)
    return keys


def split_keys(keys: Ints) -> tuple[Ints, Ints]:
    return keys >> BITS, keys & MASK


def all_pairs(documents: Ints) -> Ints:
    a, b = np.triu_indices(len(documents), 1)
    return pair_keys(documents[a], documents[b])


def sharing_runs(rarity: Rarity) -> Ints:
    """Pairs with many six-word runs in common, however many others have those runs too.

    Each holder of a run is linked to its first holder, to the one before, and to the archive and source
    documents that have it. That connects a ring of any size, at a cost that grows with its size alone.
    """
    index, corpus = rarity.runs, rarity.corpus
    numbers = index.entry_numbers()
    entries = np.arange(len(numbers))
    submitted = index.documents < corpus.submitted
    later = submitted & (entries > index.bounds[numbers])
    outsiders = sums(~submitted, index.bounds)[numbers]
    hubs = np.minimum(outsiders, OUTSIDE_HUBS) * submitted
    outside = ranges(index.bounds[numbers + 1] - outsiders, hubs)
    found = []
    for ours, theirs in [
        (entries[later], index.bounds[numbers[later]]),
        (entries[later], entries[later] - 1),
        (np.repeat(entries, hubs), outside),
    ]:
        keys = pair_keys(index.documents[ours], index.documents[theirs])
        windows = np.sort(keys << 15 | (index.positions[ours] // WINDOW_WORDS & 0x7FFF))
        starts, sizes = runs(changes(windows))
        found.append(windows[starts[sizes >= MIN_RUNS]] >> 15)
    return distinct(np.concatenate(found))


def ruled_pairs(rarity: Rarity) -> Ints:
    """Pairs that connect the holders of each passage that was ruled to be copying."""
    found: list[Ints] = [np.zeros(0, np.int64)]
    for holders in rarity.ruled_holders:
        if len(holders) <= LARGE_GROUP:
            found.append(all_pairs(holders))
        else:
            found += [pair_keys(holders[1:], holders[:-1]), pair_keys(holders[1:], holders[:1])]
    return distinct(np.concatenate(found))
