"""Gathers the matches of a pair into passages."""

from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Ints, changes, largest, runs
from .matches import Matches

LINK_GAP = 6  # words between matches inside a fragment
FRAGMENT_WEIGHT = 8.0
MAX_GAP = 25  # words between the fragments of one passage
PASSAGE_WEIGHT = 45.0


@dataclass(slots=True)
class Box:
    """A passage as positions: half-open in each document, with the matches that it holds."""

    a_start: int
    a_end: int
    b_start: int
    b_end: int
    weight: float
    a: Ints
    b: Ints


def align(matches: Matches, weights: Floats, insist: Floats) -> list[list[Box]]:
    """Each pair's passages. A pair is given its best one, however slight, where `insist` is set."""
    roots = matches.roots(matches.gaps <= LINK_GAP)
    fragments = np.bincount(roots, weights, len(matches))
    best_fragment = largest(matches.pairs, fragments[roots], len(matches.first))
    enough = np.where(insist, np.minimum(best_fragment, FRAGMENT_WEIGHT), FRAGMENT_WEIGHT)
    seeds = np.flatnonzero(fragments[roots] >= enough[matches.pairs])
    seeds, labels = _cluster(matches, seeds)
    starts, sizes = runs(changes(labels))
    totals = np.add.reduceat(weights[seeds] * (changes(matches.a[seeds]) | changes(labels)), starts)
    pairs = matches.pairs[seeds[starts]]
    best = largest(pairs, totals, len(matches.first))
    enough = np.where(insist, np.minimum(best, PASSAGE_WEIGHT), PASSAGE_WEIGHT)
    boxes: list[list[Box]] = [[] for _ in matches.first]
    for number in np.flatnonzero(totals >= enough[pairs]).tolist():
        members = seeds[starts[number] : starts[number] + sizes[number]]
        a, b = matches.a[members], matches.b[members]
        box = Box(int(a[0]), int(a[-1]) + 2, int(b.min()), int(b.max()) + 2, float(totals[number]), a, b)
        boxes[pairs[number]].append(box)
    return boxes


def _cluster(matches: Matches, seeds: Ints) -> tuple[Ints, Ints]:
    """Split the seeds at wide gaps in either document, by turns, until no part has one."""
    labels, count = matches.pairs[seeds].astype(np.int64), -1
    while len(seeds) and count != labels[-1]:
        count = labels[-1] if count >= 0 else 0
        for side in (matches.b, matches.a):
            order = np.argsort(labels << 32 | side[seeds], kind="stable")
            seeds, begins = seeds[order], changes(labels[order])
            begins[1:] |= np.diff(side[seeds]) > MAX_GAP
            labels = np.cumsum(begins)
    return seeds, labels
