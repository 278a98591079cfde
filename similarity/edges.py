"""Settles where a passage begins and ends."""

import numpy as np

from .align import Box
from .arrays import Bools, Ints
from .corpus import Corpus
from .matches import Matches
from .sentences import breaks
from .words import Words

MAX_ROUNDING = 12  # words added to reach the end of a sentence
EXACT_EDGE = 10  # words; a passage that is word for word this far from its edge ends just there


def settle(corpus: Corpus, matches: Matches, boxes: list[Box]) -> list[Box]:
    """Widen one pair's boxes, and drop those whose words heavier ones already have in both documents."""
    if not boxes:
        return []
    words = corpus.words
    a_text, b_text = _extent(words, boxes[0].a_start), _extent(words, boxes[0].b_start)
    a_taken, b_taken = np.zeros(len(a_text), bool), np.zeros(len(b_text), bool)
    kept = []
    for box in sorted(boxes, key=lambda box: -box.weight):
        a, b = matches.a[box.members] - a_text.start, matches.b[box.members] - b_text.start
        if 2 * min(np.count_nonzero(a_taken[a]), np.count_nonzero(b_taken[b])) > len(a):
            continue
        box.a_start, box.b_start = _widen(corpus, box.a_start, box.b_start, -1, a_text, b_text)
        a_last, b_last = _widen(corpus, box.a_end - 1, box.b_end - 1, 1, a_text, b_text)
        box.a_end, box.b_end = a_last + 1, b_last + 1
        kept.append(box)
        if len(boxes) > 1:
            _take(a_taken, a, box.a_start - a_text.start, box.a_end - a_text.start)
            _take(b_taken, b, box.b_start - b_text.start, box.b_end - b_text.start)
    return kept


def _take(taken: Bools, matched: Ints, start: int, end: int) -> None:
    """Mark a box's matches and what widening added, but not its gaps: other passages may lie in those."""
    taken[matched] = taken[start : matched.min()] = taken[matched.max() : end] = True


def _extent(words: Words, position: int) -> range:
    owner = words.owners[position]
    return range(words.bounds[owner], words.bounds[owner + 1])


def _widen(corpus: Corpus, a: int, b: int, step: int, a_text: range, b_text: range) -> tuple[int, int]:
    """Move an edge outwards over equal words. Rewording blurs an edge, so then go on to the sentence's."""
    outwards = _agreement(corpus, a + step, b + step, step, a_text, b_text, len(a_text))
    a, b = a + step * outwards, b + step * outwards
    inwards = _agreement(corpus, a, b, -step, a_text, b_text, EXACT_EDGE)
    if inwards >= EXACT_EDGE:
        return a, b
    return _sentence_edge(corpus, a, step, a_text), _sentence_edge(corpus, b, step, b_text)


def _agreement(corpus: Corpus, a: int, b: int, step: int, a_text: range, b_text: range, most: int) -> int:
    """How many words in a row have the same stems, from these two on, outside the handouts."""
    stems, handout = corpus.words.stems, corpus.exclusions.handout
    count = 0
    while (
        count < most
        and a in a_text
        and b in b_text
        and stems[a] == stems[b]
        and not (handout[a] or handout[b])
    ):
        a, b, count = a + step, b + step, count + 1
    return count


def _sentence_edge(corpus: Corpus, position: int, step: int, text: range) -> int:
    """The first or last word of this word's sentence if that is near, or else this word."""
    words, handout = corpus.words, corpus.exclusions.handout
    far = min(max(position + step * (MAX_ROUNDING + 1), text.start), text.stop - 1)
    low, high = sorted((position, far))
    offset = int(words.starts[low])
    found = breaks(words.texts[words.owners[position]][offset : words.starts[high] + 1])
    if found:
        opening = low + int(words.starts[low : high + 1].searchsorted(offset + found[0 if step > 0 else -1]))
        edge = min(opening, high) - (step > 0)
    else:
        edge = far if abs(far - position) <= MAX_ROUNDING else position
    low, high = sorted((position, edge))
    return position if step * (edge - position) < 0 or handout[low : high + 1].any() else edge
