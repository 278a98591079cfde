"""How much it means that two documents share a phrase."""

from collections.abc import Sequence

import numpy as np

from .arrays import GOLDEN, Bools, Floats, Ints, Lookup, sums
from .corpus import Corpus
from .exclusions import borrowed
from .phrases import index_phrases
from .words import read_words

RUN_WORDS = 6  # so many words in a row are seldom shared by chance
MANY = 4  # authors; what so many share is common text

IMAGINED_AUTHORS = 6.0  # how much the guess from a bigram's words counts beside the class's own use of it
IMAGINED_WORDS = 300.0
CLOSENESS = 3.0
STEEPNESS = 0.6
LEAST_CHANCE = 0.02
UNREMARKABLE = 0.7


class Rarity:
    """The bigrams and six-word runs that the documents of a corpus share, handouts apart."""

    def __init__(self, corpus: Corpus, rulings: Sequence[str] = ()) -> None:
        self.corpus = corpus
        words, own = corpus.words, ~corpus.exclusions.handout
        hashes, whole = words.phrases(2)
        whole[:-1] &= own[:-1] & own[1:]
        self.bigrams = index_phrases(hashes, whole, words.owners, corpus.authors)
        examples = self.bigrams.positions[self.bigrams.bounds[1:-1]]
        self._guess = np.insert(_guess(words.stems, examples), 0, 1)

        # Two words from a handout are the topic's vocabulary, even where no longer stretch of it is used.
        self.telling: Bools = np.ones(len(self._guess), bool)
        known, usable = corpus.handouts.phrases(2)
        self.telling[Lookup(known[usable]).find(hashes[examples])[0] + 1] = False

        shared = self.bigrams.numbers > 0
        whole = shared & np.repeat(corpus.long_enough, corpus.sizes)
        for step in range(1, RUN_WORDS - 1):
            whole[:-step] &= shared[step:]
        for step in range(2, RUN_WORDS):
            hashes *= GOLDEN
            hashes[:-step] += words.stems[step:]
        self.runs = index_phrases(hashes, whole, words.owners, corpus.authors)
        self.common: Bools = self._inside(self.runs.authors >= MANY)
        self.archived: Bools = self._inside(self.runs.outsiders >= MANY)

        self.ruled: Bools = np.zeros(len(words), bool)
        self.ruled_holders: list[Ints] = []
        for ruling in sorted(set(rulings)):
            self._rule(ruling)

    def weights(self, bigrams: Ints, with_outsider: Bools | bool = False) -> Floats:
        """The surprise at finding each bigram in a second document: -ln of the chance, less a little.

        The chance is the share of the other authors who use it, blended with a guess from its two words.
        """
        pair = 2 - np.asarray(with_outsider, np.float32)
        others = np.maximum(self.bigrams.authors[bigrams].astype(np.float32) - pair, 0)
        if self.corpus.submitted < len(self.corpus):
            others += np.maximum(self.bigrams.outsiders[bigrams] - np.float32(MANY - 1), 0)
        everyone = np.maximum(self.corpus.class_size - pair, others)
        chance = (others + IMAGINED_AUTHORS * self._guess[bigrams]) / (everyone + IMAGINED_AUTHORS)
        return self._surprise(chance, bigrams)

    def plain_weights(self, bigrams: Ints) -> Floats:
        """The weights if nobody else used these bigrams: for text that is copied however many share it."""
        chance = self._guess[bigrams] * (
            IMAGINED_AUTHORS / (IMAGINED_AUTHORS + min(self.corpus.class_size, 6))
        )
        return self._surprise(chance, bigrams)

    def _surprise(self, chance: Floats, bigrams: Ints) -> Floats:
        surprise = np.maximum(-np.log(np.maximum(chance, 0.001)) - UNREMARKABLE, 0)
        weights: Floats = (surprise * self.telling[bigrams]).astype(np.float32)
        return weights

    def _inside(self, chosen: Bools) -> Bools:
        """The words of the chosen runs."""
        starts = self.runs.numbers
        inside = np.zeros(len(starts), bool)
        if chosen.any():
            begins = chosen.take(starts)
            inside |= begins
            for step in range(1, RUN_WORDS):
                inside[step:] |= begins[:-step]
        return inside

    def _rule(self, text: str) -> None:
        ruling, words = read_words([text]), self.corpus.words
        marked = borrowed(words, ruling) & ~self.corpus.exclusions.handout & ~self.corpus.cited
        holds = sums(marked, words.bounds) >= max(len(ruling) / 3, 1)
        self.ruled |= marked & np.repeat(holds, self.corpus.sizes)
        self.ruled_holders.append(np.flatnonzero(holds & self.corpus.long_enough))


def _guess(stems: Ints, positions: Ints) -> Floats:
    """The chance that an essay has the bigram at each position, judged by how frequent its words are."""
    bits = min(len(stems).bit_length() + 2, 20)
    counts = np.bincount(stems >> (32 - bits), minlength=1 << bits)
    first, second = (
        counts[stems[positions + step] >> (32 - bits)] / (len(stems) + IMAGINED_WORDS) for step in (0, 1)
    )
    guess: Floats = np.clip(CLOSENESS * (400 * first * second) ** STEEPNESS / 3, LEAST_CHANCE, 1)
    return guess.astype(np.float32)
