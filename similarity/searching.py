"""Finds the sentences that are closest to a question or to a suspicious sentence."""

from collections.abc import Mapping
from itertools import chain
from typing import Literal

import numpy as np

from .arrays import Ints, changes, runs, sort_together
from .results import Hit
from .sentences import breaks, trimmed
from .words import Words, read_words

MAX_SENTENCE_WORDS = 80  # text without punctuation is cut into pieces of this length


def search(
    query: str,
    texts: Mapping[str, str],
    limit: int = 20,
    *,
    measure: Literal["cosine", "euclidean"] = "cosine",
) -> list[Hit]:
    """The closest sentences that have a word of the query, by TF-IDF over word stems.

    Each sentence is a document, weighted by the formula of a scan. With `measure="euclidean"` the score is
    the distance between the vectors of unit length, so lower is closer.
    """
    names = sorted(texts)
    words = read_words([texts[name] for name in names], by_syllable=True)
    asked, asked_counts = np.unique(read_words([query], by_syllable=True).stems, return_counts=True)
    if not len(words) or not len(asked) or limit <= 0:
        return []
    firsts, sizes = _sentences(words)
    stems, sentences = sort_together(words.stems, np.repeat(np.arange(len(firsts), dtype=np.int32), sizes))
    cells, counts = runs(changes(stems) | changes(sentences))
    stems, sentences = stems[cells], sentences[cells]
    holders = runs(changes(stems))[1]
    idf = np.log((1 + len(firsts)) / (1 + holders)) + 1
    weights = (1 + np.log(counts)) * np.repeat(idf, holders)

    products, squares = np.zeros(len(firsts)), 0.0
    for start, end, count in zip(
        stems.searchsorted(asked), stems.searchsorted(asked, "right"), asked_counts, strict=True
    ):
        weight = (1 + np.log(count)) * (np.log((1 + len(firsts)) / (1 + end - start)) + 1)
        products[sentences[start:end]] += weight * weights[start:end]
        squares += weight**2
    cosines = np.minimum(products / np.sqrt(np.bincount(sentences, weights**2) * squares), 1).round(9)

    hits = []
    found = np.flatnonzero(cosines)
    for number in found[np.argsort(-cosines[found], kind="stable")[:limit]].tolist():
        first, last, cosine = int(firsts[number]), int(firsts[number] + sizes[number]), float(cosines[number])
        matched = np.flatnonzero(np.isin(words.stems[first:last], asked)) + first
        score = cosine if measure == "cosine" else (2 - 2 * cosine) ** 0.5
        matches = [words.span(position, position + 1) for position in matched.tolist()]
        hits.append(Hit(names[words.owners[first]], *_extent(words, first, last), round(score, 5), matches))
    return hits


def _sentences(words: Words) -> tuple[Ints, Ints]:
    """The first position and the number of words of each sentence."""
    begins = np.zeros(len(words) + 1, bool)
    found = [breaks(text) for text in words.texts]
    texts = np.repeat(np.arange(len(found)), [len(offsets) for offsets in found])
    begins[words.bounds] = begins[
        words.position(texts, np.fromiter(chain.from_iterable(found), np.int64))
    ] = True
    starts, sizes = runs(begins[:-1])
    for start, size in zip(
        starts[sizes > MAX_SENTENCE_WORDS], sizes[sizes > MAX_SENTENCE_WORDS], strict=True
    ):
        begins[start : start + size : MAX_SENTENCE_WORDS] = True
    return runs(begins[:-1])


def _extent(words: Words, first: int, last: int) -> tuple[int, int]:
    """From the first word to the punctuation after the last."""
    text = words.texts[words.owners[first]]
    start, end = words.span(first, last)
    while end < len(text) and not text[end].isspace() and not text[end].isalnum():
        end += 1
    return trimmed(text, start, end)
