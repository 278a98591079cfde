"""How much rare wording pairs share, wherever it stands. This finds reordered and paraphrased text."""

from dataclasses import dataclass

import numpy as np

from .arrays import Bools, Floats, Ints, batches, changes, ranges, ranks, runs, sums
from .candidates import BITS, MASK, pair_keys, split_keys
from .corpus import Corpus
from .grouping import LARGE_GROUP
from .phrases import Phrases
from .rarity import Rarity

MAX_HOLDERS = 12  # of a stem or bigram that counts as rare
MIN_SHARED = 3
BACKGROUND_RANK = 3  # from 0: the three closest classmates may be in on it
ESSAY_WORDS = 400
LONG = 2.5  # essays
WORD_BUDGET = 500_000  # spent on each document's runners-up, so a small class is searched more widely
BATCH_LINKS = 1 << 19

# What a pair is taken to share at least, in weight per essay, where the class cannot show it.
ALONE = 68.0  # with no fourth classmate
SMALL_CLASS = 60.0  # falling with the size of the class
OWN_TOPIC, TOPIC_WORDS = 30.0, 3  # with so many key words that the class does not use
KEY_USES, KEY_SHARE = 3, 0.008  # a key word is used so many times, and makes up so much of the text
CHANCE, SHORT_CHANCE, SHORT = 1.0, 4.0, 0.6  # added for luck; more of it below that length, in essays
ARCHIVE_CAUTION = 1.25  # archived texts were picked, out of very many, for what they share
NEARLY = 1.4  # a ratio that earns a closer look


@dataclass(frozen=True, slots=True)
class Overlaps:
    keys: Ints  # sorted
    totals: Floats  # of the weights of what each pair shares
    ratios: Floats  # each pair's overlap, over what its documents usually share with classmates
    own_topic: Floats  # from 0 to 1: how far the pair has its topic to itself
    closest: Ints  # keys of the pairs that deserve a closer look

    def of(self, keys: Ints) -> tuple[Floats, Floats, Floats]:
        """The total, the ratio and the `own_topic` of any pairs."""
        slots = np.searchsorted(self.keys, keys)
        known = np.flatnonzero(slots < len(self.keys))
        known = known[self.keys[slots[known]] == keys[known]]
        found = np.zeros((3, len(keys)))
        found[:, known] = [values[slots[known]] for values in (self.totals, self.ratios, self.own_topic)]
        return found[0], found[1], found[2]


def rare_weights(holders: Ints) -> Floats:
    """What a stem or bigram adds to an overlap: 1 / sqrt(holders - 1), and nothing unless it is rare."""
    weights: Floats = (holders <= MAX_HOLDERS) / np.sqrt(np.maximum(holders - 1, 1))
    return weights


def find_overlaps(rarity: Rarity) -> Overlaps:
    corpus = rarity.corpus
    keys, totals = _shared_weight(rarity)
    wanted = corpus.comparable(*split_keys(keys))
    keys, totals = keys[wanted], totals[wanted]
    a, b = split_keys(keys)
    # Long texts share more for each word than short ones do, since each holds more of the language.
    length = np.sqrt(corpus.own_words[a] * corpus.own_words[b]) / ESSAY_WORDS
    values = totals / (length * np.maximum(length / LONG, 1) ** 0.5)

    documents, partners, rank, nearness = _nearest(keys, values)
    background = _background(corpus, documents, partners, nearness)
    # In a class that draws on the same material, even those who share little get the benefit of the doubt.
    present = background[np.flatnonzero(background[: corpus.submitted])]
    prior = (
        ALONE if rarity.class_size <= BACKGROUND_RANK + 1 else SMALL_CLASS / (rarity.class_size - 1) ** 0.7
    )
    usual = np.maximum(
        (background[a] + background[b]) / 2, max(np.percentile(present, 60) if len(present) else 0, prior)
    )
    own_topic = np.minimum(_own_key_words(rarity, keys) / TOPIC_WORDS, 1)
    usual = np.maximum(usual, OWN_TOPIC * own_topic)
    usual += CHANCE + SHORT_CHANCE * np.maximum(SHORT / length - 1, 0)
    usual[(b >= corpus.submitted) & ~corpus.is_source[b]] *= ARCHIVE_CAUTION
    ratios = values / (usual * max(rarity.class_size / 200, 1) ** 0.08)  # more pairs, more flukes

    width = np.clip(WORD_BUDGET // max(len(corpus.words), 1), 1, LARGE_GROUP)
    closest = pair_keys(documents[rank < width], partners[rank < width])
    return Overlaps(keys, totals, ratios, own_topic, np.concatenate([closest, keys[ratios >= NEARLY]]))


def _own_key_words(rarity: Rarity, keys: Ints) -> Ints:
    """For each pair, the stems that both keep using and that too few classmates use to give a background.

    Such words mark a topic that the two have to themselves, which makes all its vocabulary look rare.
    """
    stems, corpus = rarity.stems, rarity.corpus
    numbers = stems.entry_numbers()
    frequent = (
        stems.uses(corpus.words.owners) >= np.maximum(KEY_USES, KEY_SHARE * corpus.own_words)[stems.documents]
    )
    few = (sums(frequent, stems.bounds) <= BACKGROUND_RANK + 1) & (stems.authors <= 2 * (BACKGROUND_RANK + 1))
    keyed = frequent & few[numbers]
    documents, numbers = stems.documents[keyed], numbers[keyed]
    found: list[Ints] = [np.zeros(0, np.int64)]
    for step in range(1, BACKGROUND_RANK + 1):
        same = numbers[step:] == numbers[:-step]
        found.append(pair_keys(documents[:-step][same], documents[step:][same]))
    shared = np.sort(np.concatenate(found))
    return shared.searchsorted(keys, "right") - shared.searchsorted(keys)


def _nearest(keys: Ints, values: Floats) -> tuple[Ints, Ints, Ints, Floats]:
    """Each document's closest partners in order: documents, partners, ranks and values."""
    a, b = split_keys(keys)
    farness = 0x7FFF - np.minimum(np.sqrt(values) * 1024, 0x7FFF).astype(np.int64)
    ranked = np.concatenate([(a << 15 | farness) << BITS | b, (b << 15 | farness) << BITS | a])
    ranked.sort()
    rank = ranks(ranked >> (BITS + 15))
    ranked, rank = ranked[rank < 2 * MAX_HOLDERS], rank[rank < 2 * MAX_HOLDERS]
    return ranked >> (BITS + 15), ranked & MASK, rank, ((0x7FFF - (ranked >> BITS & 0x7FFF)) / 1024) ** 2


def _background(corpus: Corpus, documents: Ints, partners: Ints, nearness: Floats) -> Floats:
    """Each document's overlap with its fourth-closest classmate. One classmate's drafts count as one."""
    authors = corpus.authors
    classmates = np.flatnonzero((authors[partners] >= 0) & (authors[partners] != authors[documents]))
    if corpus.class_size < corpus.submitted:
        pairs = documents[classmates] << BITS | authors[partners[classmates]]
        classmates = classmates[np.sort(np.unique(pairs, return_index=True)[1])]
    at_rank = classmates[ranks(documents[classmates]) == BACKGROUND_RANK]
    background = np.zeros(len(authors))
    background[documents[at_rank]] = nearness[at_rank]
    return background


def _shared_weight(rarity: Rarity) -> tuple[Ints, Floats]:
    """The pairs that share a few rare stems and bigrams, and for each the sum of their weights."""
    stems = _holders(rarity.corpus, rarity.stems, rarity.topical_stems)
    bigrams = _holders(rarity.corpus, rarity.bigrams, rarity.topical_bigrams)
    documents, later, weights = (np.concatenate(both) for both in zip(stems, bigrams, strict=True))
    del stems, bigrams
    tails = documents << 8
    heads = documents << (BITS + 8) | weights

    found_keys, found_totals = [np.zeros(0, np.int64)], [np.zeros(0)]
    for part in batches(
        np.bincount(documents, later).astype(np.int64), max(BATCH_LINKS, int(later.sum()) // 32)
    ):
        here = np.flatnonzero((documents >= part.start) & (documents < part.stop) & (later > 0))
        links = tails[ranges(here + 1, later[here])]
        links |= np.repeat(heads[here], later[here])
        links.sort()
        pairs = links >> 8
        links = links[_in_long_runs(pairs)]
        starts = np.flatnonzero(changes(links >> 8))
        found_keys.append(links[starts] >> 8)
        found_totals.append(np.add.reduceat(links & 0xFF, starts) / 255)
    return np.concatenate(found_keys), np.concatenate(found_totals)


def _in_long_runs(values: Ints) -> Bools:
    opens = values[MIN_SHARED - 1 :] == values[: 1 - MIN_SHARED]
    inside = np.zeros(len(values), bool)
    for step in range(MIN_SHARED):
        inside[step : step + len(opens)] |= opens
    return inside


def _holders(corpus: Corpus, phrases: Phrases, topical: Bools) -> tuple[Ints, Ints, Ints]:
    """For each holder of each rare phrase: its document, how many holders follow, and a weight in 255ths."""
    sizes, holders = np.diff(phrases.bounds), phrases.authors + phrases.outsiders
    rare = np.flatnonzero((holders <= MAX_HOLDERS) & (sizes > 1) & (sizes <= 8 * MAX_HOLDERS) & ~topical)
    entries = phrases.entries(rare)
    uncited = ~corpus.cited[phrases.positions[entries]]
    documents = phrases.documents[entries[uncited]].astype(np.int64)
    numbers = np.repeat(rare, sizes[rare])[uncited]
    starts, counts = runs(changes(numbers))
    later = np.repeat(starts + counts, counts) - np.arange(len(documents)) - 1
    later[documents >= corpus.submitted] = 0
    weights = np.round(255 * rare_weights(np.arange(MAX_HOLDERS + 1))).astype(np.uint8)
    return documents, later, weights[holders[numbers]]
