"""An index of earlier work, which tells the few archived texts that a class should be compared with."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from .arrays import (
    Bools,
    Hashes,
    Ints,
    Lookup,
    changes,
    distinct,
    offsets,
    ranges,
    ranks,
    runs,
    scramble,
    sort_together,
)
from .exclusions import borrowed, read_handouts
from .packing import pack, unpack
from .words import Words, read_words

MAX_HOLDERS = 6  # archived texts that one trigram may point to
CLOSEST = 3  # for each text of the class
MIN_WEIGHT = 4.0
SURE_WEIGHT = 10.0


@dataclass(frozen=True, slots=True)
class Index:
    """Hashes of half of the word trigrams of some texts, the same half in every text."""

    names: Sequence[str]
    bounds: Ints
    hashes: Hashes

    @classmethod
    def build(cls, texts: Mapping[str, str]) -> Self:
        names = sorted(texts)
        words = read_words([texts[name] for name in names])
        owners, hashes = _fingerprints(words, np.ones(len(words), bool))
        return cls(names, offsets(np.bincount(owners, minlength=len(names))), hashes)

    def to_bytes(self) -> bytes:
        return pack("index", list(self.names), [self.bounds, self.hashes])

    @classmethod
    def from_bytes(cls, data: bytes | memoryview) -> Self:
        """Shares the memory of `data`. Raises ValueError if this version of the engine did not write it."""
        names, (bounds, hashes) = unpack("index", data)
        return cls(names, bounds, hashes)


def archive_candidates(
    texts: Iterable[str], indexes: Iterable[Index], *, handouts: Iterable[str] = ()
) -> list[str]:
    """The sorted names of the archived texts that share enough rare trigrams with one of the texts."""
    words = read_words(list(texts))
    owners, hashes = _fingerprints(words, ~borrowed(words, read_handouts(handouts)))
    hashes, holders = sort_together(hashes, owners)
    firsts, counts = runs(changes(hashes))
    lookup = Lookup(hashes[firsts])

    names: list[str] = []
    seen = np.zeros(len(firsts), np.int64)
    found_trigrams, found_texts = [np.zeros(0, np.int64)], [np.zeros(0, np.int64)]
    for index in indexes:
        places, trigrams = lookup.find(index.hashes)
        fresh = seen[trigrams] < MAX_HOLDERS
        found_trigrams.append(trigrams[fresh])
        found_texts.append(index.bounds.searchsorted(places[fresh], "right") - 1 + len(names))
        np.add.at(seen, trigrams, 1)
        names += index.names
    trigrams, archived = np.concatenate(found_trigrams), np.concatenate(found_texts)
    rare = seen[trigrams] <= MAX_HOLDERS
    trigrams, archived = trigrams[rare], archived[rare]

    ours = holders[ranges(firsts[trigrams], counts[trigrams])].astype(np.int64)
    keys, slots = np.unique(ours << 32 | np.repeat(archived, counts[trigrams]), return_inverse=True)
    weights = np.bincount(slots, np.repeat(1 / seen[trigrams], counts[trigrams]))
    keys, weights = keys[weights >= MIN_WEIGHT], weights[weights >= MIN_WEIGHT]
    order = np.lexsort((-weights, keys >> 32))
    keys, weights = keys[order], weights[order]
    chosen = keys[(ranks(keys >> 32) < CLOSEST) | (weights >= SURE_WEIGHT)] & 0xFFFFFFFF
    return sorted({names[number] for number in chosen.tolist()})


def _fingerprints(words: Words, counted: Bools) -> tuple[Ints, Hashes]:
    """Each text's distinct sampled trigrams, in order of text and hash."""
    hashes, whole = words.phrases(3)
    hashes = scramble(hashes)
    sampled = whole & counted & (hashes & 1 == 0)
    packed = distinct(words.owners[sampled].astype(np.int64) << 32 | hashes[sampled])
    return packed >> 32, packed.astype(np.uint32)
