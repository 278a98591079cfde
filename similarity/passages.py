"""Describes a passage for the reader: its offsets, its changed words, and whether it counts."""

from dataclasses import dataclass

import numpy as np

from .align import Box
from .arrays import Bools, Hashes, Ints
from .rarity import Rarity
from .results import Exclusion, Passage, Side

MOSTLY_CITED = 0.7
COMMON_WEIGHT = 60.0


@dataclass(slots=True)
class Found:
    """A passage, with the positions of the words that count in it on each side."""

    passage: Passage
    a: Ints
    b: Ints


def describe(rarity: Rarity, box: Box, in_bulk: bool) -> Found:
    """With `in_bulk` the pair shares so much that quoted and common text counts too."""
    corpus, words = rarity.corpus, rarity.corpus.words
    a, b = slice(box.a_start, box.a_end), slice(box.b_start, box.b_end)
    verbatim = np.array_equal(words.forms[a], words.forms[b])
    sides, counted = [], []
    for ours, theirs, here, there in ((a, b, box.a, box.b), (b, a, box.b, box.a)):
        left_out = corpus.exclusions.handout[ours] | (corpus.cited[ours] & (not in_bulk))
        counted.append(np.flatnonzero(~left_out) + ours.start)
        changed = []
        if not verbatim:
            lacking = _lacking(
                words.forms[ours], words.forms[theirs], here - ours.start, there - theirs.start
            )
            edges = np.flatnonzero(np.diff(lacking, prepend=False, append=False)) + ours.start
            changed = list(
                zip(words.starts[edges[::2]].tolist(), words.ends[edges[1::2] - 1].tolist(), strict=True)
            )
        name = corpus.entries[words.owners[ours.start]].document.name
        sides.append(Side(name, *words.span(ours.start, ours.stop), ours.stop - ours.start, changed))
    excluded = None if in_bulk else _exclusion(rarity, box)
    return Found(Passage(sides[0], sides[1], "verbatim" if verbatim else "reworded", excluded), *counted)


def _lacking(ours: Hashes, theirs: Hashes, here: Ints, there: Ints) -> Bools:
    """Our words that are neither matched in place nor to be found among the other side's unmatched ones."""
    here, there = np.concatenate([here, here + 1]), np.concatenate([there, there + 1])
    same = ours[here] == theirs[there]
    lacking, spare = np.ones(len(ours), bool), np.ones(len(theirs), bool)
    lacking[here[same]] = spare[there[same]] = False
    moved = set(theirs[spare].tolist())
    lacking[lacking] = [form not in moved for form in ours[lacking].tolist()]
    return lacking


def _exclusion(rarity: Rarity, box: Box) -> Exclusion | None:
    exclusions = rarity.corpus.exclusions

    def share(marked: Bools) -> float:
        return np.count_nonzero(marked[box.a] | marked[box.b]) / len(box.a)

    if share(rarity.corpus.cited) >= MOSTLY_CITED:
        return "references" if share(exclusions.references) > share(exclusions.quotation) else "quotation"
    if False:
        return "common"
    return None
