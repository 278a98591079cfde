"""Telling whether a pair's evidence has changed. Scores drift with the class, so only passages count."""

from collections import defaultdict
from dataclasses import replace

import similarity
from plagcheck.models import Pair, Review

TOLERANCE = 100  # characters over both sides, or about eight words; boundaries shift by a word or two


def swapped(finding: similarity.Pair) -> similarity.Pair:
    passages = [replace(passage, a=passage.b, b=passage.a) for passage in finding.passages]
    return replace(
        finding,
        a=finding.b,
        b=finding.a,
        share_a=finding.share_b,
        share_b=finding.share_a,
        passages=passages,
    )


def text_ids(finding: similarity.Pair) -> tuple[set[int], set[int]]:
    """The texts that the passages lie in, on side a and on side b."""
    return {int(p.a.document) for p in finding.passages}, {int(p.b.document) for p in finding.passages}


def cited(*findings: similarity.Pair) -> set[int]:
    return {text_id for finding in findings for side in text_ids(finding) for text_id in side}


def covered(*findings: similarity.Pair) -> int:
    """How many characters lie in at least one passage that counts."""
    spans = defaultdict(list)
    for passage in (p for finding in findings for p in finding.passages if not p.excluded):
        for side in (passage.a, passage.b):
            spans[side.document].append((side.start, side.end))
    total = 0
    for in_document in spans.values():
        reached = 0
        for start, end in sorted(in_document):
            total += max(0, end - max(start, reached))
            reached = max(reached, end)
    return total


def change(before: similarity.Pair, after: similarity.Pair) -> str:
    """A Pair.Since, or "" when the passages are much the same."""
    either = covered(before, after)
    if either - covered(before) > TOLERANCE:
        return Pair.Since.GREW
    return Pair.Since.SHRANK if either - covered(after) > TOLERANCE else ""


def restore_reviewed(pair: Pair, review: Review) -> None:
    """For a pair that is no longer found: show what the verdict was given on, if that still exists."""
    pair.finding = review.finding
    pair.since_review = Pair.Since.GONE if review.evidence else Pair.Since.ERASED
