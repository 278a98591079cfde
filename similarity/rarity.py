"""How much it means that two documents share a word, a bigram or a run of words."""

from collections.abc import Sequence
from copy import copy
from typing import Self

import numpy as np

from .arrays import GOLDEN, Bools, Floats, Hashes, Ints, Lookup, look_up, sums
from .corpus import Corpus
from .exclusions import borrowed
from .grouping import LARGE_GROUP
from .phrases import index_phrases
from .words import read_words

RUN_WORDS = 6  # so many words in a row are seldom shared by chance
MANY = 4  # authors; what so many share is common text
MANY_ARCHIVED = 10  # an index names no more holders, so these may stand for thousands: an old cover sheet
RARE_OCCURRENCES = 100  # of a stem, in all; one with more is not worth indexing

IMAGINED_AUTHORS = 6.0  # how much the guess from a bigram's words counts beside the class's own use of it
IMAGINED_WORDS = 300.0  # added to the class's words, or in two short texts every word would seem frequent
LEAST_WORTH = 0.33  # of a word in a passage that some, but not most, of the class share
ORIGINS_WORTH = 0.66  # at least, in a match with one of two or three archived holders
BOILERPLATE_WORTH = 0.05
FORM_SLACK = 15  # words, such as a name and a title, by which a cover sheet's place may differ


class Rarity:
    """The rare stems, the bigrams and the six-word runs that documents share, handouts apart."""

    def __init__(self, corpus: Corpus, rulings: Sequence[str] = ()) -> None:
        self.corpus = corpus
        words, own = corpus.words, ~corpus.exclusions.handout
        shift = 32 - min(len(words).bit_length() + 6, 22)
        occurrences = np.zeros(1 << 32 - shift, np.int32)
        np.add.at(occurrences, words.stems >> shift, np.int32(1))
        rare = look_up(occurrences <= RARE_OCCURRENCES, words.stems >> shift)
        self.stems = index_phrases(words.stems, rare & own, words.owners, corpus.authors)

        hashes, whole = words.phrases(2)
        whole[:-1] &= own[:-1] & own[1:]
        self.bigrams = index_phrases(hashes, whole, words.owners, corpus.authors)
        first, second = (occurrences[_at(words.stems, self.bigrams.examples + n) >> shift] for n in (0, 1))
        self._guess = _guess(first, second, len(words))
        # Wording from a handout is the topic's vocabulary, even where no longer stretch of it is used.
        self.topical_stems = _among(_at(words.stems, self.stems.examples), corpus.handouts.stems)
        self.topical_bigrams = _among(_at(hashes, self.bigrams.examples), corpus.handouts.phrases(2)[0])

        self.bigram_at = self.bigrams.locate(len(words))
        shared = self.bigram_at > 0
        whole = shared & np.repeat(corpus.long_enough, corpus.sizes)
        for step in range(1, RUN_WORDS - 1):
            whole[:-step] &= shared[step:]
        for step in range(2, RUN_WORDS):
            hashes *= GOLDEN
            hashes[:-step] += words.stems[step:]
        self.runs = index_phrases(hashes, whole, words.owners, corpus.authors)
        self.run_at = self.runs.locate(len(words))

        self.ruled: Bools = np.zeros(len(words), bool)
        self.ruled_holders: list[Ints] = []
        for ruling in sorted(set(rulings)):
            self._rule(ruling)
        self.class_size = corpus.class_size
        self._weigh()

    @property
    def many(self) -> int:
        """How many authors make a passage common. In a class of three, all three do."""
        return min(MANY, max(self.class_size, 3))

    def without(self, documents: Ints) -> Self:
        """The rarities in the class that is left when these documents are taken out."""
        kept = np.ones(len(self.corpus), bool)
        kept[documents] = False
        authors, rest = self.corpus.authors, copy(self)
        rest.stems, rest.bigrams = self.stems.only(kept, authors), self.bigrams.only(kept, authors)
        rest.runs = self.runs.only(kept, authors)
        rest.class_size = len(set(authors[kept & (authors >= 0)].tolist()))
        rest._weigh()
        return rest

    def _weigh(self) -> None:
        # Surprise is -ln of the chance that a second document has a bigram: the share of the other authors
        # who use it, blended with the guess from its two words.
        others = np.maximum(self.bigrams.authors - 2, 0) + np.maximum(self.bigrams.outsiders - MANY, 0)
        among = np.maximum(self.class_size - 2, others)
        chance = (others + IMAGINED_AUTHORS * self._guess) / (among + IMAGINED_AUTHORS)
        self.surprise: Floats = -np.log(chance, dtype=np.float32)
        self.plain_surprise: Floats = -np.log(self._guess)  # if nobody else used it

        authors = self.runs.authors
        quoters = sums(self.corpus.cited[self.runs.positions], self.runs.bounds)
        worth = _run_worth(authors, quoters, self.many, _is_widespread(authors, self.class_size))
        if self.corpus.submitted == len(self.corpus):
            self.sharers: Ints = authors  # of each run
            # What the bigram at each position is worth, in hundredths, for how many share the text around it.
            self.worth = self.archive_worth = self._spread(worth)
        else:
            self._weigh_with_archive(worth, quoters)

    def _weigh_with_archive(self, in_class: Floats, quoters: Ints) -> None:
        """Several archived holders of a text are like more classmates.

        A single one is its origin, and then it is no excuse that many copied it.
        """
        authors, outsiders, people = self.runs.authors, self.runs.outsiders, self.corpus.people()
        self.sharers = np.where(outsiders > 1, np.maximum(self.runs.holders(people), authors), authors)
        everywhere = _is_widespread(self.sharers, people.max() + 1) | (outsiders >= MANY_ARCHIVED)
        is_old_form = (outsiders >= MANY) & (everywhere | self._keeps_its_place())
        pooled = _run_worth(self.sharers, quoters, MANY, is_old_form)
        self.worth = self._spread(np.minimum(in_class, pooled))
        may_be_origins = (outsiders < MANY) & (pooled > 100 * BOILERPLATE_WORTH)
        pooled[may_be_origins] = np.maximum(pooled[may_be_origins], 100 * ORIGINS_WORTH)
        self.archive_worth = self._spread(np.where(outsiders > 1, np.minimum(in_class, pooled), 100))

    def _keeps_its_place(self) -> Bools:
        """Whether all holders have each run as far from the start, or from the end, as a form's text is."""
        runs, bounds = self.runs, self.corpus.words.bounds
        steady = np.zeros(len(runs), bool)
        for edges in (bounds[:-1], bounds[1:]):
            places, held = runs.positions - edges[runs.documents], np.flatnonzero(np.diff(runs.bounds))
            lowest, highest = (end.reduceat(places, runs.bounds[held]) for end in (np.minimum, np.maximum))
            steady[held] |= highest - lowest <= FORM_SLACK
        return steady

    def _spread(self, by_run: Floats | Ints) -> Ints:
        """For each position, the least value of the runs that hold its bigram."""
        starts = look_up(by_run.astype(np.uint8), self.run_at)
        least = starts.copy()
        for step in range(1, RUN_WORDS - 1):
            np.minimum(least[step:], starts[:-step], out=least[step:])
        return least

    def _rule(self, text: str) -> None:
        ruling, words = read_words([text]), self.corpus.words
        marked = borrowed(words, ruling) & ~self.corpus.exclusions.handout & ~self.corpus.cited
        holds = sums(marked, words.bounds) >= max(len(ruling) / 3, 1)
        self.ruled |= marked & np.repeat(holds, self.corpus.sizes)
        self.ruled_holders.append(np.flatnonzero(holds & self.corpus.long_enough))


def _is_widespread(holders: Ints, among: int) -> Bools:
    return (3 * holders > among) | (holders > LARGE_GROUP)


def _run_worth(holders: Ints, quoters: Ints, many: int, widespread: Bools) -> Floats:
    """In hundredths, for runs that so many authors hold, and so many of those in quotation marks."""
    worth = np.maximum(np.maximum(holders - 1, 1) ** -0.6, LEAST_WORTH)
    # What some put in quotation marks, the others have from the same outside source.
    worth[(holders >= many) & (widespread | (5 * quoters >= holders))] = BOILERPLATE_WORTH
    hundredths: Floats = np.round(100 * worth)
    return hundredths


def _guess(first: Ints, second: Ints, total: int) -> Floats:
    """The chance that an essay of 400 words has a bigram, from how often its words occur.

    Words go together more often than chance has it, and rare ones most of all: hence the power.
    """
    expected = 400.0 * first * second / (total + IMAGINED_WORDS) ** 2
    guess: Floats = np.clip(expected**0.6, 0.02, 1).astype(np.float32)
    return guess


def _at(hashes: Hashes, examples: Ints) -> Hashes:
    """Phrase 0 has no true example, and may be all there is."""
    return hashes.take(examples, mode="clip") if len(hashes) else np.zeros(len(examples), np.uint32)


def _among(hashes: Hashes, known: Hashes) -> Bools:
    found = np.zeros(len(hashes), bool)
    found[Lookup(known).find(hashes)[0]] = True
    return found
