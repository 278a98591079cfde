"""Who holds each phrase of a fixed length."""

from dataclasses import dataclass

import numpy as np

from .arrays import Bools, Hashes, Ints, changes, offsets, ranges, runs, sort_together, sums

MAX_REPEATS = 3  # of one phrase in one document; matching every repeat with every other would blow up


@dataclass(frozen=True, slots=True)
class Phrases:
    """The phrases that occur in several documents, numbered from 1. Number 0 stands for all the others."""

    numbers: Ints  # of the phrase that starts at each position
    matchable: Bools  # for each position: its phrase is shared, and not repeated too often before
    authors: Ints  # for each phrase, how many authors of submissions have it
    outsiders: Ints  # and how many archive and source documents
    bounds: Ints  # phrase n is held by documents[bounds[n]:bounds[n + 1]], in rising order
    documents: Ints
    positions: Ints  # where each of those documents first has it
    repeats: Ints  # and how many times, up to MAX_REPEATS
    examples: Ints  # a position of each phrase

    def only(self, kept: Bools, authors: Ints) -> "Phrases":
        """The same phrases, as held by just the kept documents."""
        listed = kept[self.documents]
        bounds, documents = offsets(sums(listed, self.bounds)), self.documents[listed]
        counts = _count(bounds, authors[documents])
        return Phrases(
            self.numbers,
            self.matchable,
            *counts,
            bounds,
            documents,
            self.positions[listed],
            self.repeats[listed],
            self.examples,
        )

    def entries(self, numbers: Ints) -> Ints:
        """Indexes into `documents` and `positions` for all holders of these phrases."""
        return ranges(self.bounds[numbers], self.bounds[numbers + 1] - self.bounds[numbers])


def index_phrases(hashes: Hashes, usable: Bools, owners: Ints, authors: Ints) -> Phrases:
    """`authors` has each document's author, in runs, or -1 for archive and source documents."""
    keys, positions = sort_together(hashes[usable], np.arange(len(usable), dtype=np.int32)[usable])
    new_phrase = changes(keys)
    del keys
    repeated = ~(new_phrase & np.roll(new_phrase, -1))
    positions, new_phrase = positions[repeated], new_phrase[repeated]
    documents = owners[positions]
    new_document = new_phrase | changes(documents)

    starts, occurrences = runs(new_phrase)
    holders = np.add.reduceat(new_document, starts, dtype=np.int32)
    shared = holders > 1
    numbered = np.repeat(np.cumsum(shared, dtype=np.int32) * shared, occurrences)
    numbers = np.zeros(len(hashes), np.int32)
    numbers[positions] = numbered
    early = new_document.copy()
    for step in range(1, MAX_REPEATS):
        early[step:] |= new_document[:-step]
    matchable = numbers > 0
    matchable[positions[~early]] = False

    repeats = np.ones(len(new_document), np.int8)
    unbroken = np.ones(len(new_document), bool)
    for step in range(1, MAX_REPEATS):
        unbroken[:-step] &= ~new_document[step:]
        unbroken[-step:] = False
        repeats += unbroken

    listed = np.flatnonzero(new_document & (numbered > 0))
    documents, positions = documents[listed], positions[listed]
    bounds = offsets(np.concatenate([[0], holders[shared]]))
    examples = np.insert(positions[bounds[1:-1]], 0, 0)
    counts = _count(bounds, authors[documents])
    return Phrases(numbers, matchable, *counts, bounds, documents, positions, repeats[listed], examples)


def _count(bounds: Ints, writers: Ints) -> tuple[Ints, Ints]:
    """For each phrase, the distinct authors among its holders, and the holders that have no author."""
    new_author = np.append(changes(writers), True)
    new_author[bounds] = True
    return sums(new_author[:-1] & (writers >= 0), bounds), sums(writers < 0, bounds)
