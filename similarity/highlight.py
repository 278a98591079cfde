"""Helps a viewer to mark up a text."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import TypeVar

import numpy as np

from .results import Span
from .words import read_words

T = TypeVar("T")


def find_terms(text: str, terms: Sequence[str]) -> list[list[Span]]:
    """Where each term occurs in the text, whatever its case, accents or disguise."""
    words, sought = read_words([text], by_syllable=True), read_words(terms, by_syllable=True)
    found = []
    for start, end in pairwise(sought.bounds.tolist()):
        size = end - start
        places = np.arange(len(words) - size + 1 if size else 0)
        for step, form in enumerate(sought.forms[start:end]):
            places = places[words.forms[places + step] == form]
        found.append(
            list(zip(words.starts[places].tolist(), words.ends[places + size - 1].tolist(), strict=True))
        )
    return found


def segments(text: str, marks: Iterable[tuple[int, int, T]]) -> Iterator[tuple[str, tuple[T, ...]]]:
    """Cut the text at each edge of a mark, and give each piece with the labels on it, in the marks' order."""
    opening: dict[int, dict[int, T]] = {}
    closing: dict[int, list[int]] = {}
    for number, (start, end, label) in enumerate(marks):
        start, end = max(start, 0), min(end, len(text))
        if start < end:
            opening.setdefault(start, {})[number] = label
            closing.setdefault(end, []).append(number)
    active: dict[int, T] = {}
    for start, end in pairwise(sorted({0, len(text), *opening, *closing})):
        for number in closing.get(start, ()):
            del active[number]
        active.update(opening.get(start, {}))
        yield text[start:end], tuple(active[number] for number in sorted(active))
