"""Joins what the documents of two works share into one pair."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from .arrays import Ints, distinct
from .grouping import LARGE_GROUP, Forest
from .inputs import DEFAULTS, Options, Work
from .passages import Found
from .question import Link
from .results import Pair


@dataclass(slots=True)
class Candidate:
    """Two works, and the links between their documents."""

    a: str
    b: str
    links: list[Link] = field(default_factory=list)
    score: float = 0.0
    cosine: float = 0.0

    def reaches(self, options: Options) -> bool:
        return self.score >= options.score_threshold or self.cosine >= options.cosine_threshold


def thin(candidates: Sequence[Candidate], works: Mapping[str, Work]) -> list[Candidate]:
    """Keep only the strongest pairs that connect a large group of submissions. They come strongest first.

    Groups are judged at the default thresholds, so that the outcome is the same for any others.
    """
    strong = [c for c in candidates if c.reaches(DEFAULTS) and works[c.b].role == "submission"]
    forest: Forest[str] = Forest()
    needed = {(c.a, c.b) for c in strong if forest.join(c.a, c.b)}

    def spare(a: str, b: str) -> bool:
        return (
            len(group := forest.members(a)) > LARGE_GROUP
            and group is forest.members(b)
            and (a, b) not in needed
        )

    return [c for c in candidates if not spare(c.a, c.b)]


def assemble(
    candidate: Candidate, own_words: Sequence[Mapping[str, int]], terms: list[str], weights: list[float]
) -> Pair:
    """The strongest pair of documents comes first, and other documents add only what it does not have."""
    kept: list[tuple[Link, list[Found]]] = []
    drafts: set[tuple[str, str]] = set()
    seen: set[int] = set()
    for link in sorted(
        candidate.links, key=lambda link: (-link.score, -sum(len(found.a) for found in link.found))
    ):
        fresh = link.found
        if len(candidate.links) > 1:
            wording = [_wording(link, found) for found in fresh]
            fresh = [f for f, new in zip(fresh, wording, strict=True) if 2 * len(new - seen) > len(new)]
            seen.update(*wording)
        if fresh:
            kept.append((link, fresh))
        elif link.found:
            entries = link.question.corpus.entries
            drafts |= {(entries[n].name, entries[n].document.name) for n in (link.a, link.b)}

    passages = [found.passage for _, fresh in kept for found in fresh]
    counts, shares = [], []
    for side, name, sizes in zip("ab", (candidate.a, candidate.b), own_words, strict=True):
        counts.append(_count([(id(link.question), fresh) for link, fresh in kept], side))
        shown = {getattr(passage, side).document for passage in passages}
        total = sum(n for d, n in sizes.items() if d in shown or (name, d) not in drafts)
        shares.append(min(round(counts[-1] / max(total, 1), 4), 1.0))
    passages.sort(
        key=lambda passage: (passage.a.document, passage.a.start, passage.b.document, passage.b.start)
    )
    return Pair(
        candidate.a,
        candidate.b,
        candidate.score,
        candidate.cosine,
        shares[0],
        shares[1],
        min(counts),
        terms,
        weights,
        passages,
    )


def counted_words(link: Link) -> int:
    return _count([(0, link.found)], "a")


def _count(parts: Sequence[tuple[int, Sequence[Found]]], side: str) -> int:
    """The distinct words that count on one side. Positions belong to a question, so each is counted apart."""
    positions: dict[int, list[Ints]] = {}
    for question, found in parts:
        positions.setdefault(question, []).extend(getattr(f, side) for f in found if not f.passage.excluded)
    return sum(
        len(distinct(np.concatenate(arrays)) if arrays[1:] else arrays[0])
        for arrays in positions.values()
        if arrays
    )


def _wording(link: Link, found: Found) -> set[int]:
    stems = link.question.corpus.words.stems[found.a].astype(np.int64)
    return set((stems[:-1] << 31 ^ stems[1:]).tolist())


def flipped(pair: Pair) -> Pair:
    """The same pair with its sides exchanged, in place."""
    pair.a, pair.b, pair.share_a, pair.share_b = pair.b, pair.a, pair.share_b, pair.share_a
    for passage in pair.passages:
        passage.a, passage.b = passage.b, passage.a
    pair.passages.sort(
        key=lambda passage: (passage.a.document, passage.a.start, passage.b.document, passage.b.start)
    )
    return pair
