"""Turns the matches of a pair into a score."""

from dataclasses import dataclass

import numpy as np

from .arrays import Bools, Floats, changes, largest
from .candidates import Overlaps, pair_keys, ruled_pairs
from .matches import Matches
from .rarity import Rarity

CHAIN_NEEDED = 90.0
OVERLAP_NEEDED = 2.5
SHARE_NEEDED = 0.4
RULED_EVIDENCE = 2.0
TIGHT_COST = 3.0
TIGHT_MATCHES = 6


@dataclass(frozen=True, slots=True)
class Evidence:
    """For each pair of a batch, three kinds of evidence, each scaled so that 1 is enough for a flag."""

    chain: Floats  # one stretch of rare wording, in the same order
    overlap: Floats  # rare wording anywhere, beyond what the two share with other classmates
    bulk: Floats  # shared text of any kind that makes up much of the documents
    ruled: Bools

    @property
    def scores(self) -> Floats:
        strength = np.maximum.reduce([self.chain, self.overlap, self.bulk, self.ruled * RULED_EVIDENCE])
        scores: Floats = np.round(1 - 1 / (1 + strength.astype(np.float64) ** 4), 4)
        return scores


class Scorer:
    def __init__(self, rarity: Rarity, overlaps: Overlaps) -> None:
        self.rarity, self.overlaps = rarity, overlaps
        self._ruled = ruled_pairs(rarity)

    def weights(self, matches: Matches) -> Floats:
        """What each match is worth, quoted or not."""
        rarity, corpus = self.rarity, self.rarity.corpus
        bigrams = rarity.bigrams.numbers[matches.a]
        outside = (matches.second >= corpus.submitted)[matches.pairs]
        weights = rarity.weights(bigrams, outside)
        # Once the origin of common text is known, it is no excuse that many copied it. What many archived
        # works have as well is last year's cover sheet.
        in_full = rarity.ruled[matches.a] & rarity.ruled[matches.b]
        if outside.any():
            origin = corpus.is_source[matches.second][matches.pairs] | ~rarity.archived[matches.b]
            in_full |= outside & origin & rarity.common[matches.a] & rarity.common[matches.b]
        weights[in_full] = np.maximum(weights[in_full], rarity.plain_weights(bigrams[in_full]))
        return weights

    def cited(self, matches: Matches) -> Bools:
        cited: Bools = self.rarity.corpus.cited[matches.a] | self.rarity.corpus.cited[matches.b]
        return cited

    def evidence(self, matches: Matches) -> Evidence:
        corpus, count = self.rarity.corpus, len(matches.first)
        keys = pair_keys(matches.first, matches.second)
        weights = self.weights(matches)
        chain = largest(matches.pairs, matches.chains(weights * ~self.cited(matches)), count)

        background = self.overlaps.background
        usual = (background[matches.first] + background[matches.second]) / 2
        overlap = self.overlaps.of(keys) / (usual + 0.1)

        roots = matches.roots(matches.costs <= TIGHT_COST)
        tight = np.flatnonzero(np.bincount(roots)[roots] >= TIGHT_MATCHES)
        tight = tight[changes(matches.a[tight]) | changes(matches.pairs[tight])]
        covered = np.bincount(matches.pairs[tight], minlength=count)
        sizes = np.sqrt(corpus.own_words[matches.first] * corpus.own_words[matches.second])
        bulk = covered / np.maximum(sizes, 1)
        return Evidence(
            chain / CHAIN_NEEDED, overlap / OVERLAP_NEEDED, bulk / SHARE_NEEDED, np.isin(keys, self._ruled)
        )
