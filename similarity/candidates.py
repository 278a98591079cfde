"""Picks the pairs of documents that are worth a close look, without visiting every pair."""

from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Ints, batches, changes, distinct, offsets, ranges, ranks, runs
from .grouping import LARGE_GROUP
from .rarity import Rarity

MAX_HOLDERS = 12  # of a bigram that can nominate a pair
WORD_BUDGET = 1_000_000  # spent on each document's runners-up, so a small class is searched more widely
MIN_RUNS = 10  # shared six-word runs that nominate a pair whatever else its documents share
OUTSIDE_HUBS = 8
BACKGROUND_RANK = 3
BATCH_LINKS = 1 << 22

_BITS = 24  # of a document's number in a packed key
_MASK = (1 << _BITS) - 1


def pair_keys(a: Ints, b: Ints) -> Ints:
    """One integer for each unordered pair of documents."""
    return np.minimum(a, b).astype(np.int64) << _BITS | np.maximum(a, b)


def split_keys(keys: Ints) -> tuple[Ints, Ints]:
    return keys >> _BITS, keys & _MASK


def all_pairs(documents: Ints) -> Ints:
    a, b = np.triu_indices(len(documents), 1)
    return pair_keys(documents[a], documents[b])


@dataclass(frozen=True, slots=True)
class Overlaps:
    """How much rare wording pairs share, wherever it stands, for their length."""

    keys: Ints  # sorted
    values: Floats
    background: Floats  # for each document, its overlap with its fourth-closest classmate
    closest: Ints  # keys of each document's closest pairs

    def of(self, keys: Ints) -> Floats:
        slots = np.searchsorted(self.keys, keys)
        found: Floats = np.append(self.values, 0)[slots] * (np.append(self.keys, -1)[slots] == keys)
        return found


def find_overlaps(rarity: Rarity) -> Overlaps:
    corpus = rarity.corpus
    keys, totals = _shared_weight(rarity)
    a, b = split_keys(keys)
    wanted = corpus.comparable(a, b)
    keys, a, b = keys[wanted], a[wanted], b[wanted]
    values = totals[wanted] / np.sqrt(corpus.own_words[a] * corpus.own_words[b])

    # Each document's partners, closest first: document, nearness and partner in one sortable integer.
    farness = 0x7FFF - np.minimum(np.sqrt(values) * 8192, 0x7FFF).astype(np.int64)
    ranked = np.concatenate([(a << 15 | farness) << _BITS | b, (b << 15 | farness) << _BITS | a])
    ranked.sort()
    documents, partners = ranked >> (_BITS + 15), ranked & _MASK
    width = int(np.clip(WORD_BUDGET // max(len(corpus.words), 1), 1, LARGE_GROUP))
    rank = ranks(documents)
    near = rank < max(width, 4 * (BACKGROUND_RANK + 1))
    documents, partners, rank = documents[near], partners[near], rank[near]
    nearness = values[np.searchsorted(keys, pair_keys(documents, partners))]

    background = _background(rarity, documents, partners, nearness)
    chosen = (rank < width) | (nearness > 2 * background[documents])
    return Overlaps(keys, values, background, pair_keys(documents[chosen], partners[chosen]))


def _background(rarity: Rarity, documents: Ints, partners: Ints, nearness: Floats) -> Floats:
    """Each author counts once, so that one classmate's drafts do not fill the first places."""
    authors = rarity.corpus.authors
    classmates = np.flatnonzero((authors[partners] >= 0) & (authors[partners] != authors[documents]))
    firsts = np.unique(documents[classmates] << _BITS | authors[partners[classmates]], return_index=True)[1]
    classmates = classmates[np.sort(firsts)]
    at_rank = classmates[ranks(documents[classmates]) == BACKGROUND_RANK]
    background = np.zeros(len(authors))
    background[documents[at_rank]] = nearness[at_rank]
    return background


def _shared_weight(rarity: Rarity) -> tuple[Ints, Floats]:
    """For each pair with two rare bigrams or more, the sum of their weights."""
    corpus, bigrams = rarity.corpus, rarity.bigrams
    holders = np.diff(bigrams.bounds)
    rare = np.flatnonzero((bigrams.authors + bigrams.outsiders <= MAX_HOLDERS) & (holders <= 8 * MAX_HOLDERS))
    weights = np.round(rarity.weights(rare) * 16).astype(np.int64)
    rare, weights = rare[weights > 0], weights[weights > 0]
    entries = bigrams.entries(rare)
    uncited = ~corpus.cited[bigrams.positions[entries]]
    documents = bigrams.documents[entries[uncited]].astype(np.int64)
    phrases = np.repeat(np.arange(len(rare)), holders[rare])[uncited]
    starts, sizes = runs(changes(phrases))
    later = np.repeat(starts + sizes, sizes) - np.arange(len(documents)) - 1
    later[documents >= corpus.submitted] = 0
    heads = documents << (_BITS + 8) | weights[phrases]

    found_keys, found_totals = [np.zeros(0, np.int64)], [np.zeros(0)]
    for part in batches(np.bincount(documents, later).astype(np.int64), BATCH_LINKS):
        here = np.flatnonzero((documents >= part.start) & (documents < part.stop))
        links = documents[ranges(here + 1, later[here])]
        links <<= 8
        links |= np.repeat(heads[here], later[here])
        links.sort()
        starts, sizes = runs(changes(links >> 8))
        running = offsets(links & 0xFF)
        starts, sizes = starts[sizes > 1], sizes[sizes > 1]
        found_keys.append(links[starts] >> 8)
        found_totals.append((running[starts + sizes] - running[starts]) / 16)
    return np.concatenate(found_keys), np.concatenate(found_totals)


def sharing_runs(rarity: Rarity) -> Ints:
    """Pairs with many six-word runs in common, however many others have those runs too.

    Each holder of a run is linked to its first holder, to the one before, and to the archive and source
    documents that have it. That connects a ring of any size, at a cost that grows with its size alone.
    """
    index, corpus = rarity.runs, rarity.corpus
    holders = np.diff(index.bounds)
    numbers = np.repeat(np.arange(len(holders)), holders)
    entries = np.arange(len(numbers))
    submitted = index.documents < corpus.submitted
    later = submitted & (entries > index.bounds[numbers])
    hubs = np.minimum(index.outsiders[numbers], OUTSIDE_HUBS) * submitted
    outside = ranges(index.bounds[numbers + 1] - index.outsiders[numbers], hubs)
    found = []
    for ours, theirs in [
        (index.documents[later], index.bounds[numbers[later]]),
        (index.documents[later], entries[later] - 1),
        (np.repeat(index.documents, hubs), outside),
    ]:
        keys = np.sort(pair_keys(ours, index.documents[theirs]))
        starts, sizes = runs(changes(keys))
        found.append(keys[starts[sizes >= MIN_RUNS]])
    return distinct(np.concatenate(found))


def ruled_pairs(rarity: Rarity) -> Ints:
    """Pairs that connect the holders of each passage that was ruled to be copying."""
    found = [np.zeros(0, np.int64)]
    for holders in rarity.ruled_holders:
        if len(holders) <= LARGE_GROUP:
            found.append(all_pairs(holders))
        else:
            found += [pair_keys(holders[1:], holders[:-1]), pair_keys(holders[1:], holders[:1])]
    return distinct(np.concatenate(found))
