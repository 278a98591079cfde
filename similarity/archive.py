"""An index of earlier work, which tells the few archived texts that a class should be compared with."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np

from .arrays import (
    Bools,
    Floats,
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
from .rarity import MANY_ARCHIVED
from .words import Words, read_words

MAX_HOLDERS = MANY_ARCHIVED  # archived texts that one trigram may point to
CLOSEST = 4  # for each text of the class, by each sign
WINDOW_WORDS = 128
# A trigram weighs 1 / sqrt(the archived texts that have it).
WINDOW_WEIGHT, TOTAL_WEIGHT, SURE_WEIGHT = 3.5, 5.0, 8.0
MIN_WIDESPREAD = 12  # trigrams that more archived texts have
BACKGROUND_WORDS = 800_000  # about 2,000 essays, so a course's own earlier sets are compared in full
SHORT_TRIGRAMS = 50  # added to each text's, or the shortest would seem the most alike


@dataclass(frozen=True, slots=True)
class Index:
    """Hashes of half of the word trigrams of some texts, the same half in every text."""

    names: Sequence[str]
    bounds: Ints
    hashes: Hashes

    @classmethod
    def build(cls, texts: Mapping[str, str], earlier: "Index | None" = None) -> Self:
        """A name that is in the `earlier` index must stand for the same text, which is not read again."""
        names, known = sorted(texts), earlier._by_name() if earlier else {}
        fresh = [name for name in names if name not in known]
        words = read_words([texts[name] for name in fresh])
        hashes, sampled = _fingerprints(words)
        kept = distinct(words.owners[sampled].astype(np.int64) << 32 | hashes[sampled])
        bounds = offsets(np.bincount(kept >> 32, minlength=len(fresh)))
        known |= cls(fresh, bounds, kept.astype(np.uint32))._by_name()
        parts = [np.zeros(0, np.uint32), *(known[name] for name in names)]
        return cls(names, np.cumsum([len(part) for part in parts]), np.concatenate(parts))

    def _by_name(self) -> dict[str, Hashes]:
        spans = pairwise(self.bounds.tolist())
        return {name: self.hashes[start:end] for name, (start, end) in zip(self.names, spans, strict=True)}

    def to_bytes(self) -> bytes:
        return pack("index", list(self.names), [self.bounds, self.hashes])

    @classmethod
    def from_bytes(cls, data: bytes | memoryview) -> Self:
        """Shares the memory of `data`. Raises ValueError if this version of the engine did not write it."""
        names, (bounds, hashes) = unpack("index", data)
        return cls(names, bounds, hashes)


def archive_candidates(
    texts: Iterable[str],
    indexes: Iterable[Index],
    *,
    handouts: Iterable[str] = (),
    background_words: int = BACKGROUND_WORDS,
) -> list[str]:
    """The sorted names of the archived texts that share enough rare trigrams with one of the texts.

    A few holders of any text that is widespread in the archive are named too. From them a scan learns that
    it is an old cover sheet, or finds the essay that has been handed in year after year.

    So are the texts most like the class, up to `background_words`. Without them, a quotation that many
    archived essays have would look like a secret between two.
    """
    words = read_words(list(texts))
    hashes, sampled = _fingerprints(words)
    hashes, positions = sort_together(hashes, None, sampled & ~borrowed(words, read_handouts(handouts)))
    once = changes(hashes) | changes(words.owners[positions])
    hashes, positions = hashes[once], positions[once]
    firsts, counts = runs(changes(hashes))
    names, trigrams, archived, seen, sizes, shared = _find(hashes[firsts], indexes)
    alike = np.argsort(-shared / (sizes + SHORT_TRIGRAMS), kind="stable")[: np.count_nonzero(shared)]
    background = alike[2 * np.cumsum(sizes[alike]) <= background_words]

    # One row for each trigram that a text of the class shares with an archived one, by pair and position.
    counts, spread = counts[trigrams], seen[trigrams]
    rows = np.repeat(archived, counts) << 32 | positions[ranges(firsts[trigrams], counts)]
    order = np.argsort(rows)
    rows, spread = rows[order], np.repeat(spread, counts)[order]
    keys = words.owners[rows & 0xFFFFFFFF].astype(np.int64) << 32 | rows >> 32
    starts, sizes = runs(changes(keys))
    running = np.concatenate([[0], np.cumsum((spread <= MAX_HOLDERS) / np.sqrt(spread))])
    window_ends = np.minimum(rows.searchsorted(rows + WINDOW_WORDS), np.repeat(starts + sizes, sizes))
    local = np.maximum.reduceat(running[window_ends] - running[:-1], starts)
    keys = keys[starts]
    chosen = [
        background,
        keys[local >= SURE_WEIGHT],
        _best(keys, local, WINDOW_WEIGHT),
        _best(keys, running[starts + sizes] - running[starts], TOTAL_WEIGHT),
        _best(keys, np.add.reduceat(spread > MAX_HOLDERS, starts, dtype=np.float64), MIN_WIDESPREAD),
    ]
    return sorted({names[key & 0xFFFFFFFF] for key in np.concatenate(chosen).tolist()})


def _find(hashes: Hashes, indexes: Iterable[Index]) -> tuple[list[str], Ints, Ints, Ints, Ints, Ints]:
    """All names; each trigram's first holders, as trigram and name numbers; how many hold each trigram;
    and for each name, how many trigrams it has in all and how many of these.
    """
    lookup, seen = Lookup(hashes), np.zeros(len(hashes), np.int64)
    names: list[str] = []
    found_trigrams, found_texts = [np.zeros(0, np.int64)], [np.zeros(0, np.int64)]
    sizes, shared = [np.zeros(0, np.int64)], [np.zeros(0, np.int64)]
    for index in indexes:
        places, trigrams = lookup.find(index.hashes)
        sizes.append(np.diff(index.bounds))
        shared.append(np.diff(places.searchsorted(index.bounds)))
        wanted = seen[trigrams] < MAX_HOLDERS
        numbers, places = sort_together(trigrams[wanted], places[wanted])
        early = seen[numbers] + ranks(numbers) < MAX_HOLDERS
        found_trigrams.append(numbers[early].astype(np.int64))
        found_texts.append(index.bounds.searchsorted(places[early], "right") - 1 + len(names))
        np.add.at(seen, numbers, 1)
        seen[trigrams[~wanted]] = MAX_HOLDERS + 1
        names += index.names
    holders = np.concatenate(found_trigrams), np.concatenate(found_texts)
    return names, *holders, seen, np.concatenate(sizes), np.concatenate(shared)


def _best(keys: Ints, weights: Floats, least: float) -> Ints:
    """The keys with the highest weights, so many for each text of the class."""
    keys, weights = keys[weights >= least], weights[weights >= least]
    keys = keys[np.lexsort((-weights, keys >> 32))]
    return keys[ranks(keys >> 32) < CLOSEST]


def _fingerprints(words: Words) -> tuple[Hashes, Bools]:
    """The hash of the trigram at each position, and whether it is in the half that is kept."""
    hashes, whole = words.phrases(3)
    hashes = scramble(hashes)
    return hashes, whole & (hashes & 1 == 0)
