"""Compares the documents of one question."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from .align import align
from .arrays import Ints, distinct
from .candidates import all_pairs, find_overlaps, pair_keys, ruled_pairs, sharing_runs, split_keys
from .corpus import Corpus
from .grouping import LARGE_GROUP, Forest
from .inputs import DEFAULTS
from .matches import Matcher
from .passages import Found, describe
from .rarity import Rarity
from .scoring import Scorer

SAMPLED_PAIRS = 15
SAMPLED_WORDS = 100_000


@dataclass(slots=True)
class Link:
    """Two documents of one question, the earlier first, and what they share."""

    question: "Question"
    a: int
    b: int
    score: float
    found: list[Found] | None = None  # once aligned


class Question:
    """Holds the scores of the pairs of documents that have been looked at so far."""

    def __init__(self, corpus: Corpus, rulings: Sequence[str], check: Callable[[], None]) -> None:
        self.corpus = corpus
        self.rarity = Rarity(corpus, rulings)
        check()
        self._overlaps = find_overlaps(self.rarity)
        self._matcher, self._scorer = Matcher(self.rarity), Scorer(self.rarity, self._overlaps)
        self._check = check
        self.scores: dict[int, float] = {}  # by pair key

    def search(self) -> None:
        """Score the likely pairs, and then the remaining pairs within each group that those form."""
        self.score(
            np.concatenate([self._overlaps.closest, sharing_runs(self.rarity), ruled_pairs(self.rarity)])
        )
        strong = [key for key, score in self.scores.items() if score >= DEFAULTS.score_threshold]
        a, b = split_keys(np.array(strong, np.int64))
        found = [np.array(group) for group in Forest(zip(a.tolist(), b.tolist(), strict=True)).sets()]
        small = [
            all_pairs(group)
            for group in found
            if len(group) > 2 and len(distinct(self.corpus.works[group])) <= LARGE_GROUP
        ]
        if small:
            self.score(np.concatenate(small))

    def score(self, keys: Ints) -> None:
        keys = np.array([key for key in distinct(keys).tolist() if key not in self.scores], np.int64)
        keys = keys[self.corpus.comparable(*split_keys(keys))]
        for matches in self._matcher.batches(*split_keys(keys)):
            self._check()
            scores = self._scorer.evidence(matches).scores
            self.scores.update(
                zip(pair_keys(matches.first, matches.second).tolist(), scores.tolist(), strict=True)
            )

    def links(self) -> Iterator[Link]:
        keys = sorted(self.scores)
        a, b = split_keys(np.array(keys, np.int64))
        for key, first, second in zip(keys, a.tolist(), b.tolist(), strict=True):
            yield Link(self, first, second, self.scores[key])

    def align(self, links: Sequence[Link]) -> None:
        """Find the passages of these links."""
        first, second = (np.array([getattr(link, side) for link in links], np.int64) for side in "ab")
        waiting = iter(links)
        for matches in self._matcher.batches(first, second):
            self._check()
            evidence = self._scorer.evidence(matches)
            judged = self.corpus.comparable(matches.first, matches.second)
            boxes = align(matches, self._scorer.weights(matches), judged & (evidence.scores >= 0.2))
            for found, in_bulk in zip(boxes, (judged & (evidence.bulk >= 1)).tolist(), strict=True):
                next(waiting).found = [describe(self.rarity, box, in_bulk) for box in found]

    def sample(self) -> list[Link]:
        """Some pairs of submissions, drawn without regard to what they share."""
        documents = np.flatnonzero(self.corpus.long_enough[: self.corpus.submitted])
        if len(documents) < 3:
            return []
        random = np.random.default_rng(0)
        keys = pair_keys(*random.choice(documents, (2, 4 * SAMPLED_PAIRS)))
        keys = random.permutation(distinct(keys[self.corpus.comparable(*split_keys(keys))]))
        a, b = split_keys(keys[:SAMPLED_PAIRS])
        affordable = max(
            3, np.count_nonzero(np.cumsum(self.corpus.sizes[a] + self.corpus.sizes[b]) < SAMPLED_WORDS)
        )
        return [Link(self, first, second, 0) for first, second in zip(a.tolist(), b.tolist(), strict=True)][
            :affordable
        ]
