"""The documents that are compared with each other, with all that is known of them before any pair is."""

import numpy as np

from .arrays import Bools, Ints, sums
from .exclusions import find_exclusions
from .inputs import Options
from .pools import Pool
from .words import Words, read_words

MIN_WORDS = 30  # outside the handouts; honest answers shorter than this are often the same


class Corpus:
    """The documents of one pool, read into words."""

    def __init__(self, pool: Pool, handouts: Words, options: Options) -> None:
        self.entries = entries = pool.entries
        self.across = pool.across
        self.handouts = handouts
        self.words = read_words([entry.document.text for entry in entries])
        self.exclusions = find_exclusions(self.words, handouts, options)
        self.cited: Bools = self.exclusions.quotation | self.exclusions.references

        self.authors: Ints = np.array([entry.author for entry in entries], np.int32)
        self.submitted = int(np.count_nonzero(self.authors >= 0))  # so many documents, the first ones
        self.class_size = len(set(self.authors[: self.submitted].tolist()))
        self._numbers: dict[str, int] = {}
        self.works: Ints = np.array([self._numbers.setdefault(e.name, len(self._numbers)) for e in entries])
        self._questions = (
            pool.across.numbers(entry.document for entry in entries) if pool.across else np.zeros(0, int)
        )
        self.is_source: Bools = np.array([entry.work.role == "source" for entry in entries])

        firsts: dict[tuple[str, str], int] = {}  # for each document, the first with the same text and role
        self.twins: Ints = np.array(
            [firsts.setdefault((e.document.text, e.work.role), n) for n, e in enumerate(entries)]
        )

        self.sizes: Ints = np.diff(self.words.bounds)
        self.own_words: Ints = self.sizes - sums(self.exclusions.handout, self.words.bounds)
        self.unquoted_handout: Ints = sums(
            self.exclusions.handout & ~self.exclusions.in_marks, self.words.bounds
        )
        self.long_enough: Bools = self.own_words >= MIN_WORDS

    def __len__(self) -> int:
        return len(self.entries)

    def documents_of(self, name: str) -> range:
        """The numbers of one work's documents."""
        number = self._numbers.get(name, -1)
        return range(*self.works.searchsorted([number, number + 1]).tolist())

    def people(self) -> Ints:
        """Like `authors`, but a student's archived work has the same number as their submission."""
        known = {s: entry.author for entry in self.entries[: self.submitted] for s in entry.work.students}
        people = [max([e.author, *(known[s] for s in e.work.students if s in known)]) for e in self.entries]
        return np.unique(people, return_inverse=True)[1]

    def comparable(self, a: Ints, b: Ints) -> Bools:
        """Whether each pair of documents, the earlier one first, can be a finding."""
        wanted: Bools = (a < self.submitted) & (self.works[a] != self.works[b])
        if self.across:
            wanted &= self.across.may_be_one(self._questions[a], self._questions[b])
        return wanted & self.long_enough[a] & self.long_enough[b]
