"""Compares the documents of one question."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from .arrays import Floats, Ints, distinct
from .candidates import BITS, all_pairs, pair_keys, ruled_pairs, sharing_runs, split_keys
from .common import common_passages
from .corpus import Corpus
from .grouping import LARGE_GROUP, Forest
from .inputs import DEFAULTS, FLOOR
from .matches import Matcher
from .passages import Describer, Found
from .rarity import Rarity
from .results import CommonPassage
from .scoring import Scorer
from .threads import in_parallel

MIN_COPIERS, ORIGIN_SHARE = 3, 0.15  # of the class, for a text to be taken as their origin
MAX_ORIGINS, MAX_ROUNDS = 6, 4
ORIGIN_WORDS = 2_000_000  # gone through again, over all origins
PRIME_SUSPECTS, SUSPICION = 2, 1.33  # less overlap is asked with the texts that most are known to have copied
SAMPLED_PAIRS, SAMPLED_WORDS = 15, 100_000  # to tell what a typical pair shares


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
        """`check` is called now and then, and may raise to cancel."""
        self.corpus = corpus
        self.rarity = Rarity(corpus, rulings)
        check()
        self._matcher, self._scorer = Matcher(self.rarity), Scorer(self.rarity)
        self._check = check
        self.common: list[CommonPassage] = []
        self.scores: dict[int, float] = {}  # by pair key
        self._scorers: dict[int, Scorer] = {}  # of the pairs that another than the class's scored higher

    def search(self) -> None:
        """Score the likely pairs, and then the remaining pairs within each group that those form."""
        likely = [self._scorer.overlaps.closest, sharing_runs(self.rarity), ruled_pairs(self.rarity)]
        self.score(np.concatenate(likely))
        groups = [np.array(group) for group in Forest(self._strong()).sets() if len(group) > 2]
        small = [group for group in groups if len(distinct(self.corpus.works[group])) <= LARGE_GROUP]
        if small:
            self.score(np.concatenate([all_pairs(group) for group in small]))
        for origin in self._origins():
            self._follow(origin, 1.0)
        for origin in self._origins()[:PRIME_SUSPECTS]:
            self._follow(origin, SUSPICION)
        self.common = common_passages(self.rarity)

    def score(self, keys: Ints) -> None:
        """Score those of these pairs that have no score yet."""
        fresh = np.array([key for key in distinct(keys).tolist() if key not in self.scores], np.int64)
        self.scores.update(self._scores(self._scorer, fresh))

    def scored(self) -> tuple[Ints, Ints, Floats]:
        """The two documents and the score of each pair that has been looked at, in order."""
        keys = np.fromiter(self.scores, np.int64)
        order = np.argsort(keys)
        return *split_keys(keys[order]), np.fromiter(self.scores.values(), np.float64)[order]

    def align(self, links: Sequence[Link]) -> None:
        """Find the passages of these links, each by the weights that gave it its score."""
        by_scorer: dict[Scorer, list[Link]] = {}
        for link in links:
            by_scorer.setdefault(self._scorers.get(link.a << BITS | link.b, self._scorer), []).append(link)
        for scorer, waiting in by_scorer.items():
            firsts, slots = self._unlike(*ends(waiting))
            chosen = [waiting[number] for number in firsts.tolist()]
            insist = np.array([link.insist or link.score >= FLOOR.score_threshold for link in chosen])
            found: list[list[Found]] = []
            a, b = ends(chosen)
            for part in self._matcher.batches(a, b):
                self._check()
                found += Describer(scorer, self._matcher.match(a[part], b[part])).passages(insist[part])
            entries = self.corpus.entries
            for link, slot in zip(waiting, slots.tolist(), strict=True):
                names = entries[link.a].document.name, entries[link.b].document.name
                link.found = [one.between(*names) for one in found[slot]]

    def sample(self) -> list[Link]:
        """Some pairs of submissions, drawn without regard to what they share."""
        corpus = self.corpus
        documents = np.flatnonzero(corpus.long_enough[: corpus.submitted])
        if len(documents) < 3:
            return []
        random = np.random.default_rng(0)
        keys = pair_keys(*random.choice(documents, (2, 4 * SAMPLED_PAIRS)))
        a, b = split_keys(random.permutation(distinct(keys[corpus.comparable(*split_keys(keys))])))
        affordable = int(np.count_nonzero(np.cumsum(corpus.sizes[a] + corpus.sizes[b]) < SAMPLED_WORDS))
        links = [Link(self, first, second, 0) for first, second in zip(a.tolist(), b.tolist(), strict=True)]
        return links[: min(max(affordable, 3), SAMPLED_PAIRS)]

    def _unlike(self, a: Ints, b: Ints) -> tuple[Ints, Ints]:
        """Pairs of the same two texts need the work done once: the pairs to do, and the one for each."""
        twins = self.corpus.twins
        _, firsts, slots = np.unique(twins[a] << BITS | twins[b], return_index=True, return_inverse=True)
        return firsts, slots

    def _scores(self, scorer: Scorer, keys: Ints) -> Iterator[tuple[int, float]]:
        keys = keys[self.corpus.comparable(*split_keys(keys))]
        firsts, slots = self._unlike(*split_keys(keys))
        a, b = split_keys(keys[firsts])

        def score(part: slice) -> Floats:
            return scorer.evidence(self._matcher.match(a[part], b[part])).scores

        scores: list[Floats] = [np.zeros(0)]
        for some in in_parallel(score, self._matcher.batches(a, b)):
            self._check()
            scores.append(some)
        return zip(keys.tolist(), np.concatenate(scores)[slots].tolist(), strict=True)

    def _strong(self) -> list[tuple[int, int]]:
        strong = [key for key, score in self.scores.items() if score >= DEFAULTS.score_threshold]
        a, b = split_keys(np.array(strong, np.int64))
        return list(zip(a.tolist(), b.tolist(), strict=True))

    def _origins(self) -> list[int]:
        """The documents that share text with most authors, if those are much of the class."""
        authors = self.corpus.authors.tolist()
        copiers: dict[int, dict[int, float]] = {}
        for a, b in self._strong():
            for origin, copier in ((a, b), (b, a)):
                if authors[copier] >= 0:
                    copiers.setdefault(origin, {})[authors[copier]] = self.scores[a << BITS | b]
        enough = max(MIN_COPIERS, ORIGIN_SHARE * self.corpus.class_size)
        ranked = sorted(
            (sum(found.values()), number) for number, found in copiers.items() if len(found) >= enough
        )
        affordable = np.clip(ORIGIN_WORDS // (len(self.corpus.words) + 1), 1, MAX_ORIGINS)
        return [number for _, number in ranked[::-1][:affordable]]

    def _follow(self, origin: int, suspicion: float) -> None:
        """Where much of the class copied one text, its wording is not rare, which hides rewordings of it.

        So take the known copiers out of the class, and compare the rest with that text again.
        """
        copiers: set[int] = set()
        for _ in range(MAX_ROUNDS):
            found = {a + b - origin for a, b in self._strong() if origin in (a, b)}
            rest = np.array(sorted(set(range(self.corpus.submitted)) - found - {origin}), np.int64)
            if found == copiers or not len(rest):
                return
            copiers = found
            scorer = Scorer(self.rarity.without(np.array(sorted(copiers))), suspicion)
            for key, score in self._scores(scorer, pair_keys(rest, np.array(origin))):
                if score > self.scores.get(key, 0):
                    self.scores[key], self._scorers[key] = score, scorer
