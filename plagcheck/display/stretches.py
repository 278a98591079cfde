"""What a passage really covers. It may bridge sentences that only one side has, and those are not shared."""

from collections.abc import Iterable

import similarity

MAX_REWORDED = 15  # changed words in a row that can still be a rewording


def stretches(side: similarity.Side) -> list[similarity.Span]:
    """One side of a passage, less its long runs of changed words."""
    longest = MAX_REWORDED * (side.end - side.start) / max(side.words, 1)
    edges = [
        side.start,
        *(at for span in side.changed if span[1] - span[0] > longest for at in span),
        side.end,
    ]
    kept = [(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if start < end]
    return kept or [(side.start, side.end)]


def words_in(sides: Iterable[similarity.Side]) -> float:
    """About how many words their stretches hold. Where these overlap, a word counts once."""
    spans = [
        (start, end, side.document, side.words / (side.end - side.start))
        for side in sides
        for start, end in stretches(side)
    ]
    total, reached = 0.0, dict[str, int]()
    for start, end, document, words_per_character in sorted(spans):
        if (new := end - max(start, reached.get(document, 0))) > 0:
            total += new * words_per_character
            reached[document] = end
    return total
