"""Finds the sentences that are closest to a question or to a suspicious sentence."""

from collections.abc import Mapping
from itertools import chain
from typing import Literal

import numpy as np

from .arrays import Floats, Ints, changes, runs, sort_together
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
    return Sentences(texts).search(query, limit, measure=measure)


class Sentences:
    """The sentences of some texts, indexed once for any number of searches."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self._names = sorted(texts)
        self._texts = [texts[name] for name in self._names]
        words = read_words(self._texts, by_syllable=True)
        self._count = 0
        if not len(words):
            return
        firsts, sizes = _sentences(words)
        self._count = len(firsts)
        self._places = np.stack([words.owners[firsts], words.starts[firsts], words.ends[firsts + sizes - 1]])
        numbers = np.repeat(np.arange(self._count, dtype=np.int32), sizes)
        stems, sentences = sort_together(words.stems, numbers)
        cells, counts = runs(changes(stems) | changes(sentences))
        stems, self._holders = stems[cells], sentences[cells]
        starts, holders = runs(changes(stems))
        self._stems, self._bounds = stems[starts], np.append(starts, len(stems))
        weights = self._weigh(counts, np.repeat(holders, holders))
        lengths = np.sqrt(np.bincount(self._holders, weights**2))
        self._weights = (weights / lengths[self._holders]).astype(np.float32)

    def search(
        self, query: str, limit: int = 20, *, measure: Literal["cosine", "euclidean"] = "cosine"
    ) -> list[Hit]:
        """As the function `search`."""
        asked, counts = np.unique(read_words([query], by_syllable=True).stems, return_counts=True)
        if not self._count or not len(asked) or limit <= 0:
            return []
        starts = self._bounds[self._stems.searchsorted(asked)]
        ends = self._bounds[self._stems.searchsorted(asked, "right")]
        weights = self._weigh(counts, ends - starts)
        cosines = np.zeros(self._count)
        for start, end, weight in zip(starts, ends, weights / np.linalg.norm(weights), strict=True):
            cosines[self._holders[start:end]] += weight * self._weights[start:end]
        found = np.flatnonzero(cosines > 0)
        cosines = np.minimum(cosines[found], 1).round(6)
        least = np.partition(cosines, -limit)[-limit] if len(found) > limit else 0
        best = np.flatnonzero(cosines >= least)
        best = best[np.argsort(-cosines[best], kind="stable")[:limit]]
        scores = cosines[best] if measure == "cosine" else np.sqrt(2 - 2 * cosines[best])
        return self._hits(found[best], scores, asked)

    def _weigh(self, counts: Ints, holders: Ints) -> Floats:
        weights: Floats = (1 + np.log(counts)) * (np.log((1 + self._count) / (1 + holders)) + 1)
        return weights

    def _hits(self, numbers: Ints, scores: Floats, asked: Ints) -> list[Hit]:
        places = self._places[:, numbers].T.tolist()
        words = read_words([self._texts[text][start:end] for text, start, end in places], by_syllable=True)
        hits = [
            Hit(self._names[text], *_extent(self._texts[text], start, end), round(score, 5), [])
            for (text, start, end), score in zip(places, scores.tolist(), strict=True)
        ]
        for position in np.flatnonzero(np.isin(words.stems, asked)).tolist():
            number, (start, end) = words.owners[position], words.span(position, position + 1)
            hits[number].matches.append((places[number][1] + start, places[number][1] + end))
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


def _extent(text: str, start: int, end: int) -> tuple[int, int]:
    """From the first word to the punctuation after the last."""
    while end < len(text) and not text[end].isspace() and not text[end].isalnum():
        end += 1
    return trimmed(text, start, end)
