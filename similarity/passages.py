"""Describes the passages of a batch of pairs: their offsets, their changed words, and whether they count."""

from dataclasses import dataclass

import numpy as np

from .align import Box, align
from .arrays import Bools, Hashes, Ints
from .edges import settle
from .matches import Matches
from .results import Exclusion, Passage, Side
from .scoring import CHAIN_NEEDED, Scorer

PASSAGE_WEIGHT, SCATTERED_WEIGHT = 32.0, 8.0  # a rare bigram weighs nearly 4
MAX_REWORDED = 15  # words in a row; a longer stretch without a match is the author's own
PRIVATE, BOILERPLATE = (
    0.6,
    0.1,
)  # a match's worth: above, three authors at most have it; below, it is no evidence


@dataclass(slots=True)
class Found:
    """A passage, with the positions of the words that count in it on each side."""

    passage: Passage
    a: Ints
    b: Ints

    def between(self, a_document: str, b_document: str) -> "Found":
        """A copy, for documents of these names."""
        passage = self.passage
        a, b = (
            Side(name, side.start, side.end, side.words, side.changed.copy())
            for name, side in ((a_document, passage.a), (b_document, passage.b))
        )
        return Found(Passage(a, b, passage.kind, passage.excluded), self.a, self.b)


class Describer:
    def __init__(self, scorer: Scorer, matches: Matches) -> None:
        rarity = scorer.rarity
        self._corpus, self._matches = rarity.corpus, matches
        self._worth, self._cited = scorer.worth(matches), scorer.cited(matches)
        evidence, judged = scorer.evidence(matches), self._corpus.comparable(matches.first, matches.second)
        # A pair that is mostly the same cannot plead that the text is quoted or common.
        self._in_bulk = judged & (evidence.bulk >= 1)
        # Where the evidence lies in many small places, a reader needs to see those.
        scattered = judged & (np.maximum(evidence.overlap, evidence.bulk) > np.maximum(evidence.chain, 0.8))
        self._needed = np.where(scattered, SCATTERED_WEIGHT, PASSAGE_WEIGHT)
        self._counts = (~self._cited & (self._worth > BOILERPLATE)) | self._in_bulk[matches.pairs]
        bigrams = rarity.bigram_at[matches.a]
        plain = rarity.plain_surprise[bigrams]
        private = np.minimum(rarity.worth[matches.a], rarity.worth[matches.b]) == 100
        self._weights = np.maximum(
            np.where(private, np.minimum(plain, rarity.surprise[bigrams]), plain), 0.05
        )

    def passages(self, insist: Bools) -> list[list[Found]]:
        """For each pair. Where `insist` is set and no passage counts, its best slighter ones are added."""
        found = [
            [
                self._describe(box, self._exclusion(box, pair))
                for box in settle(self._corpus, self._matches, boxes)
            ]
            for pair, boxes in enumerate(
                align(self._matches, self._weights, self._needed, np.zeros(len(insist), bool))
            )
        ]
        lacking = insist & np.array([all(one.passage.excluded for one in some) for some in found])
        if lacking.any():
            weights = self._weights * self._counts * lacking[self._matches.pairs]
            for some, boxes in zip(found, align(self._matches, weights, self._needed, lacking), strict=True):
                slighter = [self._describe(box, None) for box in settle(self._corpus, self._matches, boxes)]
                some[:] = [
                    one for one in some if not any(_overlap(one, other) for other in slighter)
                ] + slighter
        return found

    def _exclusion(self, box: Box, pair: int) -> Exclusion | None:
        cited, worth = self._cited[box.members], self._worth[box.members]
        private = ~cited & (worth > PRIVATE)
        if (
            self._in_bulk[pair]
            or 2 * np.count_nonzero(private) >= len(private)
            or worth[~cited].sum() > 0.7 * CHAIN_NEEDED
        ):
            return None
        if np.count_nonzero(cited) < np.count_nonzero(~cited & ~private):
            return "common"
        references, a, b = (
            self._corpus.exclusions.references,
            self._matches.a[box.members],
            self._matches.b[box.members],
        )
        return (
            "references"
            if 2 * np.count_nonzero(references[a] | references[b]) > np.count_nonzero(cited)
            else "quotation"
        )

    def _describe(self, box: Box, excluded: Exclusion | None) -> Found:
        corpus, words = self._corpus, self._corpus.words
        a, b = slice(box.a_start, box.a_end), slice(box.b_start, box.b_end)
        in_a, in_b = self._matches.a[box.members] - a.start, self._matches.b[box.members] - b.start
        verbatim = np.array_equal(words.forms[a], words.forms[b])
        counts = self._counts[box.members]
        sides, counted = [], []
        for ours, theirs, here, there in ((a, b, in_a, in_b), (b, a, in_b, in_a)):
            changed = []
            if not verbatim:
                lacking = _lacking(words.forms[ours], words.forms[theirs], here, there)
                edges = np.flatnonzero(np.diff(lacking, prepend=False, append=False)) + ours.start
                changed = list(
                    zip(words.starts[edges[::2]].tolist(), words.ends[edges[1::2] - 1].tolist(), strict=True)
                )
            sides.append(Side("", *words.span(ours.start, ours.stop), ours.stop - ours.start, changed))
            shared = ~corpus.exclusions.handout[ours]
            if not verbatim:
                shared &= _near_matches(here, len(shared))
            shared[here[~counts]] = shared[here[~counts] + 1] = False
            counted.append(np.flatnonzero(shared) + ours.start)
        return Found(Passage(sides[0], sides[1], "verbatim" if verbatim else "reworded", excluded), *counted)


def _overlap(one: Found, other: Found) -> bool:
    sides = (one.passage.a, other.passage.a), (one.passage.b, other.passage.b)
    return all(x.start < y.end and y.start < x.end for x, y in sides)


def _near_matches(matched: Ints, size: int) -> Bools:
    """The words of a passage, less any long stretch between two of its matches."""
    near, ordered = np.ones(size, bool), np.sort(matched)
    for gap in np.flatnonzero(np.diff(ordered) > MAX_REWORDED + 2).tolist():
        near[ordered[gap] + 2 : ordered[gap + 1]] = False
    return near


def _lacking(ours: Hashes, theirs: Hashes, here: Ints, there: Ints) -> Bools:
    """Our words that are not matched in place, and that the other side does not have to spare nearby."""
    here, there = np.concatenate([here, here + 1]), np.concatenate([there, there + 1])
    same = ours[here] == theirs[there]
    here, there = here[same], there[same]
    lacking, spare = np.ones(len(ours), bool), np.ones(len(theirs), bool)
    lacking[here] = spare[there] = False
    unmatched = np.flatnonzero(lacking)
    if len(here) and len(unmatched):
        # Look for each where the matches before and after it lead, give or take a few words.
        order = np.argsort(here, kind="stable")
        slots = here[order].searchsorted(unmatched)
        shifts = (there - here)[order][np.clip(slots[:, None] + [-1, 0], 0, len(here) - 1)]
        places = np.clip((unmatched[:, None] + shifts)[:, :, None] + np.arange(-3, 4), 0, len(theirs) - 1)
        lacking[unmatched] = ~((theirs[places] == ours[unmatched, None, None]) & spare[places]).any(
            axis=(1, 2)
        )
    return lacking
