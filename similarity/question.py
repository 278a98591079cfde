"""Compares the documents of one question."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from .arrays import Ints, distinct
from .candidates import BITS, all_pairs, pair_keys, ruled_pairs, sharing_runs, split_keys
from .corpus import Corpus
from .grouping import LARGE_GROUP, Forest
from .inputs import DEFAULTS, FLOOR
from .matches import Matcher
from .passages import Describer, Found
from .rarity import Rarity
from .scoring import Scorer

MIN_COPIERS, ORIGIN_SHARE = 3, 0.15  # of the class, for a text to be taken as their origin
MAX_ORIGINS, MAX_ROUNDS = 6, 4
ORIGIN_WORDS = 3_000_000  # read again, over all origins
SUSPICION = 1.3  # less is asked of a match with a text that so many are known to have copied
SAMPLED_PAIRS = 15
SAMPLED_WORDS = 100_000


@dataclass(slots=True)
class Link:
    """Two documents of one question, the earlier first, and what they share."""

    question: "Question"
    a: int
    b: int
    score: float
    insist: bool = False  # on some passage, whatever the score
    found: list[Found] = field(default_factory=list)  # once aligned


def ends(links: Sequence[Link]) -> tuple[Ints, Ints]:
    return np.array([link.a for link in links], np.int64), np.array([link.b for link in links], np.int64)


class Question:
    """Holds the scores of the pairs of documents that have been looked at so far."""

    def __init__(self, corpus: Corpus, rulings: Sequence[str], check: Callable[[], None]) -> None:
        self.corpus = corpus
        self.rarity = Rarity(corpus, rulings)
        check()
        self._matcher, self._scorer = Matcher(self.rarity), Scorer(self.rarity)
        self._check = check
        self.scores: dict[int, float] = {}  # by pair key
        self._scorers: dict[int, Scorer] = {}  # of the pairs that another scorer than the class's gave more

    def search(self) -> None:
        """Score the likely pairs, and then the remaining pairs within each group that those form."""
        likely = [self._scorer.overlaps.closest, sharing_runs(self.rarity), ruled_pairs(self.rarity)]
        self.score(np.concatenate(likely))
        groups = [np.array(group) for group in Forest(self._strong()).sets() if len(group) > 2]
        small = [group for group in groups if len(distinct(self.corpus.works[group])) <= LARGE_GROUP]
        if small:
            self.score(np.concatenate([all_pairs(group) for group in small]))
        self._follow_origins()

    def score(self, keys: Ints) -> None:
        """Score those of these pairs that have no score yet."""
        fresh = np.array([key for key in distinct(keys).tolist() if key not in self.scores], np.int64)
        self.scores.update(self._scores(self._scorer, fresh))

    def _scores(self, scorer: Scorer, keys: Ints) -> Iterator[tuple[int, float]]:
        keys = keys[self.corpus.comparable(*split_keys(keys))]
        for matches in self._matcher.batches(*split_keys(keys)):
            self._check()
            scores = scorer.evidence(matches).scores
            yield from zip(pair_keys(matches.first, matches.second).tolist(), scores.tolist(), strict=True)

    def _strong(self) -> list[tuple[int, int]]:
        strong = [key for key, score in self.scores.items() if score >= DEFAULTS.score_threshold]
        a, b = split_keys(np.array(sorted(strong), np.int64))
        return list(zip(a.tolist(), b.tolist(), strict=True))

    def _follow_origins(self) -> None:
        """Where much of the class copied one text, its wording is not rare, which hides rewordings of it.

        So take the known copiers out of the class, and compare the rest with that text again.
        """
        corpus = self.corpus
        for origin in self._origins():
            copiers: set[int] = set()
            for _ in range(MAX_ROUNDS):
                found = {a + b - origin for a, b in self._strong() if origin in (a, b)}
                if found == copiers:
                    break
                copiers = found
                scorer = Scorer(self.rarity.without(np.array(sorted(copiers))), SUSPICION)
                rest = np.array(
                    [number for number in range(corpus.submitted) if number not in copiers], np.int64
                )
                for key, score in self._scores(scorer, pair_keys(rest, np.array(origin))):
                    if score > self.scores.get(key, 0):
                        self.scores[key], self._scorers[key] = score, scorer

    def _origins(self) -> list[int]:
        """In each group, the documents that share text with most authors, if those are much of the class."""
        strong, authors = self._strong(), self.corpus.authors.tolist()
        copiers: dict[int, set[int]] = {}
        for a, b in strong:
            copiers.setdefault(b, set()).add(authors[a])
            if authors[b] >= 0:
                copiers.setdefault(a, set()).add(authors[b])
        enough = max(MIN_COPIERS, ORIGIN_SHARE * self.corpus.class_size)
        origins = [number for number, found in copiers.items() if len(found) >= enough]
        return sorted(origins, key=lambda number: (-len(copiers[number]), -number))[
            : np.clip(ORIGIN_WORDS // (len(self.corpus.words) + 1), 1, MAX_ORIGINS)
        ]

    def links(self) -> Iterator[Link]:
        keys = sorted(self.scores)
        a, b = split_keys(np.array(keys, np.int64))
        for key, first, second in zip(keys, a.tolist(), b.tolist(), strict=True):
            yield Link(self, first, second, self.scores[key])

    def align(self, links: Sequence[Link]) -> None:
        """Find the passages of these links, each by the weights that gave it its score."""
        by_scorer: dict[Scorer, list[Link]] = {}
        for link in links:
            by_scorer.setdefault(self._scorers.get(link.a << BITS | link.b, self._scorer), []).append(link)
        for scorer, waiting in by_scorer.items():
            done = 0
            for matches in self._matcher.batches(*ends(waiting)):
                self._check()
                batch, done = waiting[done : done + len(matches.first)], done + len(matches.first)
                insist = np.array([link.insist or link.score >= FLOOR.score_threshold for link in batch])
                for link, found in zip(batch, Describer(scorer, matches).passages(insist), strict=True):
                    link.found = found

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
