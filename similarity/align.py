"""Gathers the matches of a pair into passages.

Matches that follow each other closely form fragments. Fragments that lie near each other in both documents,
in any order, form a piece, less any stragglers at its ends. Short pieces that one document strings together
from across a stretch of the other are joined. What then weighs enough is a passage.
"""

from dataclasses import dataclass

import numpy as np

from .arrays import Bools, Floats, Ints, best_run, changes, largest, runs
from .matches import Matches

FRAGMENT_GAP = 8  # words between the matches of a fragment
FRAGMENT_WEIGHT = 3.0
ECHO = 0.95  # a match gives way where a clearly heavier fragment has its words
PIECE_GAP = 60  # words between the fragments of a piece
GAP_COST = 0.25  # for each unmatched word; a fragment at either end must pay for the gap before it
SOLID_MATCHES, SOLID_GAP, SOLID_COST = 25, 12, 1.5  # the same, beside so many matches in an unbroken row
PIECE_WEIGHT = 14.0
SHORT_PIECE = 45  # words
STRUNG_GAP, GATHERED_GAP = 22, 500  # words between joined pieces, in the one document and in the other


@dataclass(slots=True)
class Box:
    """A passage as positions, half-open in each document."""

    a_start: int
    a_end: int
    b_start: int
    b_end: int
    weight: float
    members: Ints  # its matches

    def gaps(self, other: "Box") -> tuple[int, int]:
        """The words between two boxes in each document; negative where they overlap."""
        return (
            max(self.a_start, other.a_start) - min(self.a_end, other.a_end),
            max(self.b_start, other.b_start) - min(self.b_end, other.b_end),
        )

    def join(self, other: "Box") -> None:
        self.a_start, self.a_end = min(self.a_start, other.a_start), max(self.a_end, other.a_end)
        self.b_start, self.b_end = min(self.b_start, other.b_start), max(self.b_end, other.b_end)
        self.weight += other.weight
        self.members = np.concatenate([self.members, other.members])


def align(matches: Matches, weights: Floats, needed: Floats, insist: Bools) -> list[list[Box]]:
    """Each pair's passages of the needed weight; where `insist` is set, its best however slight."""
    count = len(matches.first)
    rows = matches.roots(matches.gaps == 0)
    solid = np.bincount(rows)[rows] >= SOLID_MATCHES
    seeds, labels = _cluster(matches, _seeds(matches, weights, insist), solid)
    starts, sizes = runs(changes(labels))
    totals, pairs = np.add.reduceat(weights[seeds], starts), matches.pairs[seeds[starts]]
    piece_needed = np.minimum(needed, PIECE_WEIGHT)
    enough = np.minimum(piece_needed, np.where(insist, largest(pairs, totals, count) / 2, np.inf))
    pieces: list[list[Box]] = [[] for _ in range(count)]
    for number in np.flatnonzero(totals >= enough[pairs]).tolist():
        pair, waiting = pairs[number], [seeds[starts[number] : starts[number] + sizes[number]]]
        while waiting:
            piece, offcuts = _trim(matches, weights, solid, waiting.pop())
            if piece.weight >= piece_needed[pair] or insist[pair]:
                pieces[pair].append(piece)
            waiting += [offcut for offcut in offcuts if weights[offcut].sum() >= piece_needed[pair]]
    return list(map(_heavy, map(_gather, pieces), needed.tolist(), insist.tolist()))


def _seeds(matches: Matches, weights: Floats, insist: Bools) -> Ints:
    roots = matches.roots(matches.gaps <= FRAGMENT_GAP)
    fragments = np.bincount(roots, weights, len(matches)).astype(np.float64, copy=False)[roots]
    best = largest(matches.pairs, fragments, len(insist))
    enough = np.minimum(FRAGMENT_WEIGHT, np.where(insist, best, np.inf))
    seeds = np.flatnonzero((fragments >= enough[matches.pairs]) & (fragments > 0))
    kept = np.ones(len(seeds), bool)
    for side in (matches.a, matches.b):
        words = np.unique(matches.pairs[seeds].astype(np.int64) << 32 | side[seeds], return_inverse=True)[1]
        kept &= fragments[seeds] >= ECHO * largest(words, fragments[seeds], len(seeds))[words]
    return seeds[kept]


def _cluster(matches: Matches, seeds: Ints, solid: Bools) -> tuple[Ints, Ints]:
    """Split the seeds at wide gaps in either document, by turns, until no part has one."""
    labels, parts = matches.pairs[seeds].astype(np.int64), 0
    while len(seeds):
        for side in (matches.b, matches.a):
            order = np.argsort(labels << 32 | side[seeds], kind="stable")
            seeds, begins = seeds[order], changes(labels[order])
            begins[1:] |= np.diff(side[seeds]) > np.where(_beside(solid[seeds])[1:], SOLID_GAP, PIECE_GAP)
            labels = np.cumsum(begins)
        if parts == labels[-1]:
            break
        parts = labels[-1]
    return seeds, labels


def _beside(marked: Bools) -> Bools:
    """Whether the step to each item starts or ends at a marked one."""
    beside = marked.copy()
    beside[1:] |= marked[:-1]
    return beside


def _trim(matches: Matches, weights: Floats, solid: Bools, members: Ints) -> tuple[Box, list[Ints]]:
    """The run of members, in each document's order, that outweighs its gaps by most; and what is cut off."""
    weight, offcuts = np.inf, []
    for side in (matches.b, matches.a):
        members = members[np.argsort(side[members], kind="stable")]
        places, steps = side[members], np.ones(len(members), np.int32)
        steps[1:] = places[1:] - places[:-1]
        gains = weights[members] * (steps > 0)
        costs = np.where(
            _beside(solid[members]),
            SOLID_COST * np.maximum(steps - 1, 0),
            GAP_COST * np.maximum(steps - 2, 0),
        )
        run = best_run(gains, costs)
        offcuts += [offcut for offcut in (members[: run.start], members[run.stop :]) if len(offcut)]
        members, weight = members[run], min(weight, float(gains[run].sum()))
    a, b = matches.a[members], matches.b[members]
    return Box(int(a[0]), int(a[-1]) + 2, int(b.min()), int(b.max()) + 2, weight, members), offcuts


def _gather(pieces: list[Box]) -> list[Box]:
    """Join short pieces that follow each other in one document and lie not far apart in the other."""
    if len(pieces) < 2:
        return pieces
    short = {
        id(piece)
        for piece in pieces
        if min(piece.a_end - piece.a_start, piece.b_end - piece.b_start) < SHORT_PIECE
    }
    for side, start in enumerate((lambda box: box.a_start, lambda box: box.b_start)):
        joined: list[Box] = []
        for piece in sorted(pieces, key=start):
            gaps = joined[-1].gaps(piece) if joined else None
            if (
                gaps
                and -5 <= gaps[side] <= STRUNG_GAP
                and gaps[1 - side] <= GATHERED_GAP
                and {id(piece), id(joined[-1])} & short
            ):
                joined[-1].join(piece)
                short.add(id(joined[-1]))
            else:
                joined.append(piece)
        pieces = joined
    return pieces


def _heavy(boxes: list[Box], enough: float, insist: bool) -> list[Box]:
    if boxes and insist:
        enough = min(enough, max(box.weight for box in boxes) / 2)
    return [box for box in boxes if box.weight >= enough]
