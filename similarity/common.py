"""Lists, once each, the passages that many submissions share."""

import numpy as np

from .arrays import Bools, Floats, Ints, best_run, changes, distinct, look_up, runs
from .rarity import RUN_WORDS, Rarity
from .results import CommonPassage

MIN_RUNS = 5  # ten words; anything shorter is a stock phrase
MIN_ARCHIVED_RUNS = 18  # where it takes the archive to make many: about enough to flag, had they been few
MAX_STEP = 2 * RUN_WORDS + 3  # from one run to the next, past the words that a holder has changed
HELD_SHARE = 0.35  # of a passage's runs; each changed word costs a holder six of them


def common_passages(rarity: Rarity) -> list[CommonPassage]:
    """The stretch that most others agree with stands for its passage; stretches like it are passed over."""
    corpus, words = rarity.corpus, rarity.corpus.words
    submitted = rarity.run_at[: words.bounds[corpus.submitted]]
    positions = np.flatnonzero(look_up(rarity.sharers >= rarity.many, submitted))
    positions = positions[~corpus.cited[positions]]
    numbers = rarity.run_at[positions]
    authors = rarity.sharers[numbers]
    starts, sizes = runs(_begins(words.owners[positions], positions, authors))
    long = np.flatnonzero(sizes >= MIN_RUNS)
    support = np.add.reduceat(authors, starts, dtype=np.int64)[long]
    costs = 0.5 * (np.diff(positions, prepend=0) - 1)  # of the words passed over before each run
    costs[starts] = 0

    listed = np.zeros(len(rarity.runs), bool)
    found = []
    for stretch in long[np.argsort(-support, kind="stable")].tolist():
        part = slice(starts[stretch], starts[stretch] + sizes[stretch])
        if 2 * np.count_nonzero(listed[numbers[part]]) >= sizes[stretch]:
            continue
        core = _core(authors[part], costs[part])
        phrases = distinct(numbers[part][core])
        if len(phrases) < MIN_RUNS or 2 * np.count_nonzero(listed[phrases]) >= len(phrases):
            continue
        holders = _holders(rarity, phrases)
        submitters = holders[holders < corpus.submitted]
        counted = holders if len(phrases) >= MIN_ARCHIVED_RUNS else submitters
        if len(submitters) and len(distinct(corpus.authors[counted])) >= rarity.many:
            listed[phrases] = True
            first, last = positions[part][core][[0, -1]]
            names = {corpus.entries[number].name for number in submitters.tolist()}
            found.append(CommonPassage(words.written(first, last + RUN_WORDS), sorted(names)))
    return found


def _begins(documents: Ints, positions: Ints, authors: Ints) -> Bools:
    """A stretch ends at a gap, or at a sharp and lasting change in the number of holders."""
    level = _slide(np.minimum, _slide(np.maximum, authors))
    begins = changes(documents)
    begins[1:] |= np.diff(positions) > MAX_STEP
    begins[1:] |= np.maximum(level[1:], level[:-1]) > 3 * np.minimum(level[1:], level[:-1])
    return begins


def _slide(pick: np.ufunc, values: Ints) -> Ints:
    """The greatest or least value within a run's length of each."""
    picked = values.copy()
    for step in range(1, RUN_WORDS + 1):
        pick(picked[step:], values[:-step], out=picked[step:])
        pick(picked[:-step], values[step:], out=picked[:-step])
    return picked


def _core(authors: Ints, costs: Floats) -> slice:
    """A stretch less the stock phrases that happen to adjoin it in this one document."""
    ordered = np.sort(authors)
    running = np.cumsum(ordered)
    typical = ordered[running.searchsorted(running[-1] / 2)]
    return best_run(authors / typical - 0.5, costs)


def _holders(rarity: Rarity, phrases: Ints) -> Ints:
    """The documents that have enough of these runs outside quotation marks."""
    index, corpus = rarity.runs, rarity.corpus
    entries = index.entries(phrases)
    documents = np.sort(index.documents[entries[~corpus.cited[index.positions[entries]]]])
    firsts, held = runs(changes(documents))
    holders: Ints = documents[firsts[held >= max(HELD_SHARE * len(phrases), MIN_RUNS)]]
    return holders
