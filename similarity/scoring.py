"""Turns the matches of a pair into a score."""

from dataclasses import dataclass

import numpy as np

from .arrays import Bools, Floats, changes, largest
from .candidates import pair_keys, ruled_pairs
from .matches import Matches
from .overlaps import find_overlaps, rare_weights
from .rarity import Rarity

CHAIN_NEEDED = 23.0  # bigrams that only the two share
OVERLAP_NEEDED = 2.1  # times the usual
ROW_MATCHES, WITH_STEMS = 5, 1.5  # where a row gets deep; and its bigrams' weight with their rare stems'
ORDERED_MATCHES = 3  # in one chain; an overlap counts in full when such chains cover enough of the words:
ORDERED_NEEDED, OWN_TOPIC_NEEDED = 0.02, 0.035  # this share, and this much more on a topic of the pair's own
FEWEST_ORDERED = 6  # matches, or in a short answer one stock phrase would be enough
SHARE_NEEDED, PATCHED_SHARE_NEEDED = 0.38, 0.52  # of the documents; the latter for common text in pieces
SHORT_WORDS_NEEDED, SHORT_SHARE_NEEDED = 60, 0.8  # in short answers, whichever is less
RULED_STRENGTH = 1.5
TIGHT_GAP, TIGHT_MATCHES = 4, 6  # what it takes for a stretch to count towards the share


@dataclass(frozen=True, slots=True)
class Evidence:
    """For each pair of a batch, three kinds of evidence, each scaled so that 1 is enough for a flag."""

    chain: Floats  # one stretch of the same wording, in the same order
    overlap: Floats  # rare wording anywhere, beyond what the two share with other classmates
    bulk: Floats  # shared text that makes up much of the documents, even if quoted or common
    ruled: Bools  # both have a passage that the teacher ruled to be copying

    @property
    def scores(self) -> Floats:
        """s⁴ / (1 + s⁴) for a strength s, so 0.5 at a strength of 1. Chain and overlap add up a little."""
        power = np.maximum.reduce(
            [self.chain**4 + self.overlap**4, self.bulk**4, self.ruled * RULED_STRENGTH**4]
        )
        scores: Floats = np.round(power / (1 + power), 4)
        return scores


class Scorer:
    """Weighs matches by the rarities of one class."""

    def __init__(self, rarity: Rarity, suspicion: float | None = None) -> None:
        """`suspicion` is given for pairs with a text that many have copied, and multiplies their overlap."""
        self.rarity, self.overlaps = rarity, find_overlaps(rarity)
        self._ruled, self._suspicion = ruled_pairs(rarity), suspicion

    def worth(self, matches: Matches) -> Floats:
        """From 1 for a match in text that only the two share, down to nearly 0 in a cover sheet."""
        rarity, corpus = self.rarity, self.rarity.corpus
        worth = np.minimum(rarity.worth[matches.a], rarity.worth[matches.b])
        if corpus.submitted < len(corpus):
            second = matches.second[matches.pairs]
            archived = np.minimum(rarity.archive_worth[matches.a], rarity.archive_worth[matches.b])
            worth = np.where(second < corpus.submitted, worth, archived)
            worth[corpus.is_source[second]] = 100
        if rarity.ruled_holders:
            worth[rarity.ruled[matches.a] & rarity.ruled[matches.b]] = 100
        return worth * np.float32(0.01)

    def cited(self, matches: Matches) -> Bools:
        cited = self.rarity.corpus.cited
        either: Bools = cited[matches.a] | cited[matches.b] | cited[matches.a + 1] | cited[matches.b + 1]
        return either

    def evidence(self, matches: Matches) -> Evidence:
        keys, worth = pair_keys(matches.first, matches.second), self.worth(matches)
        # Length tells more than rarity does: a copied paragraph of plain words is still copied.
        surprise = self.rarity.surprise[self.rarity.bigram_at[matches.a]]
        weights = np.minimum(0.7 + 0.15 * surprise, 1) * worth * ~self.cited(matches)
        chain = largest(matches.pairs, matches.chains(weights), len(keys)).astype(np.float64)
        overlap = (self._suspicion or 1) * self._overlap(matches)
        return Evidence(chain / CHAIN_NEEDED, overlap, self.bulk(matches, worth), np.isin(keys, self._ruled))

    def _overlap(self, matches: Matches) -> Floats:
        """A shared topic brings shared rare words too, but only rewording keeps some of them in order."""
        totals, ratios, own_topic = self.overlaps.of(pair_keys(matches.first, matches.second))
        if self._suspicion is None:
            ratios *= np.maximum(1 - self._in_rows(matches) / np.maximum(totals, 1), 0)
        roots = matches.roots(matches.gaps >= 0)
        ordered = np.bincount(matches.pairs, np.bincount(roots)[roots] >= ORDERED_MATCHES, len(ratios))
        sizes = np.sqrt(self.rarity.corpus.own_words[[matches.first, matches.second]].prod(axis=0))
        needed = np.maximum(sizes * (ORDERED_NEEDED + OWN_TOPIC_NEEDED * own_topic), FEWEST_ORDERED)
        overlap: Floats = np.minimum(ratios / OVERLAP_NEEDED, ordered / needed)
        return overlap

    def _in_rows(self, matches: Matches) -> Floats:
        """How much of each overlap lies deep in unbroken rows.

        One sentence in common is one coincidence, not twenty, so it is left to the chain to judge.
        """
        deep = np.flatnonzero(matches.a - matches.a[matches.roots(matches.gaps == 0)] >= ROW_MATCHES)
        deep = deep[~self.cited(matches)[deep]]
        bigrams, numbers = self.rarity.bigrams, self.rarity.bigram_at[matches.a[deep]]
        weights = rare_weights(bigrams.authors[numbers] + bigrams.outsiders[numbers])
        weights *= WITH_STEMS * ~self.rarity.topical_bigrams[numbers]
        return np.bincount(matches.pairs[deep], weights, len(matches.first)).astype(np.float64)

    def bulk(self, matches: Matches, worth: Floats) -> Floats:
        """Common text must be much of both documents; text that only the two share, much of either."""
        roots = matches.roots(matches.gaps <= TIGHT_GAP)
        tight = np.flatnonzero(np.bincount(roots)[roots] >= TIGHT_MATCHES)
        pairs, count = matches.pairs[tight], len(matches.first)
        firsts = changes(matches.a[tight]) | changes(pairs)
        sizes = self.rarity.corpus.own_words[[matches.first, matches.second]]
        shared = np.minimum(np.bincount(pairs, firsts, count), sizes[1])
        private = np.minimum(np.bincount(pairs, firsts & (worth[tight] > 0.6), count), sizes[1])

        stretches = matches.roots(matches.gaps >= 0)[tight]
        longest = largest(pairs, np.bincount(stretches, firsts).astype(np.float64)[stretches], count)

        def needed(share: float, size: Floats) -> Floats:
            short = np.minimum(SHORT_WORDS_NEEDED, SHORT_SHARE_NEEDED * size)
            words: Floats = np.maximum(share * size, np.maximum(short, 1))
            return words

        both, either = np.sqrt(sizes.prod(axis=0)), sizes.min(axis=0)
        bulk: Floats = np.maximum.reduce(
            [
                private / needed(SHARE_NEEDED, either),
                longest / needed(SHARE_NEEDED, both),
                shared / needed(PATCHED_SHARE_NEEDED, both),
            ]
        )
        return bulk
