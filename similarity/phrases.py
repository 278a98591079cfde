"""Who holds each phrase of a fixed length."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from .arrays import Bools, Hashes, Ints, changes, distinct, offsets, ranges, runs, sort_together, sums

MAX_REPEATS = 3  # of one phrase in one document; matching every repeat with every other would blow up


@dataclass(frozen=True, slots=True)
class Phrases:
    """The phrases that occur in several documents, numbered from 1. Number 0 stands for all the others."""

    authors: Ints  # for each phrase, how many authors of submissions have it
    outsiders: Ints  # how many authors of archive works and sources
    examples: Ints  # and one of its positions
    bounds: Ints  # phrase n is held by documents[bounds[n]:bounds[n + 1]], in rising order
    documents: Ints
    positions: Ints  # where each of those documents first has it
    again: Ints  # the positions of all other uses
    again_numbers: Ints
    late: Ints  # the positions of those that come after the first MAX_REPEATS in their document

    def __len__(self) -> int:
        return len(self.authors)

    def entries(self, numbers: Ints) -> Ints:
        """Indexes into `documents` and `positions` for all holders of these phrases."""
        return ranges(self.bounds[numbers], self.bounds[numbers + 1] - self.bounds[numbers])

    def entry_numbers(self) -> Ints:
        """The phrase of each entry in `documents` and `positions`."""
        return np.repeat(np.arange(len(self), dtype=np.int32), np.diff(self.bounds))

    def locate(self, size: int) -> Ints:
        """The number of the phrase that starts at each position."""
        numbers = np.zeros(size, np.int32)
        numbers[self.positions], numbers[self.again] = self.entry_numbers(), self.again_numbers
        return numbers

    def uses(self, owners: Ints) -> Ints:
        """How many times the document of each entry has its phrase."""
        again = self.again_numbers.astype(np.int64) << 32 | owners[self.again]
        entries = self.entry_numbers().astype(np.int64) << 32 | self.documents
        return 1 + again.searchsorted(entries, "right") - again.searchsorted(entries)

    def holders(self, people: Ints) -> Ints:
        """How many different people have each phrase, given each document's."""
        held = distinct(self.entry_numbers().astype(np.int64) << 32 | people[self.documents])
        return np.bincount(held >> 32, minlength=len(self))

    def overused(self, numbers: Ints) -> Bools:
        """Whether some document has each phrase more than MAX_REPEATS times, given what `locate` gives."""
        overused = np.zeros(len(self), bool)
        overused[numbers[self.late]] = True
        return overused

    def only(self, kept: Bools, authors: Ints) -> Self:
        """The same phrases, as held by just the kept documents."""
        listed = kept[self.documents]
        bounds, documents = offsets(sums(listed, self.bounds)), self.documents[listed]
        by_authors, outsiders = _count(bounds, documents, authors)
        return replace(
            self,
            authors=by_authors,
            outsiders=outsiders,
            bounds=bounds,
            documents=documents,
            positions=self.positions[listed],
        )


def index_phrases(hashes: Hashes, usable: Bools, owners: Ints, authors: Ints) -> Phrases:
    """`authors` has each document's author, in runs, negative for archive and source documents."""
    keys, positions = sort_together(hashes, None, usable)
    new_phrase = changes(keys)
    repeated = ~(new_phrase & np.roll(new_phrase, -1))
    positions, new_phrase = positions[repeated], new_phrase[repeated]
    del keys
    documents = owners[positions]
    first = new_phrase | changes(documents)
    early = first.copy()
    for step in range(1, MAX_REPEATS):
        early[step:] |= first[:-step]

    starts, occurrences = runs(new_phrase)
    shared = documents[starts] != documents[starts + occurrences - 1]
    numbers = np.repeat(np.cumsum(shared, dtype=np.int32) * shared, occurrences)
    listed, again = first & (numbers > 0), np.flatnonzero(~first & (numbers > 0))
    repeats = positions[again], numbers[again], positions[~early & (numbers > 0)]
    documents, positions = documents[listed], positions[listed]
    del numbers, again, starts, occurrences  # the largest arrays of a scan
    bounds = np.concatenate([[0], np.flatnonzero(new_phrase[listed]), [len(documents)]])
    examples = np.insert(positions[bounds[1:-1]], 0, 0)
    counts = _count(bounds, documents, authors)
    return Phrases(*counts, examples, bounds, documents, positions, *repeats)


def _count(bounds: Ints, documents: Ints, authors: Ints) -> tuple[Ints, Ints]:
    """For each phrase, the distinct authors among its holders: of submissions, and of other works."""
    if authors[-1] >= 0 and changes(authors).all():
        return np.diff(bounds).astype(np.int32), np.zeros(len(bounds) - 1, np.int32)
    writers = authors[documents]
    new_author = np.append(changes(writers), True)
    new_author[bounds] = True
    return sums(new_author[:-1] & (writers >= 0), bounds), sums(new_author[:-1] & (writers < 0), bounds)
