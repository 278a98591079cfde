"""Lists, once each, the passages that many submissions share."""

import numpy as np

from .arrays import changes, distinct, runs
from .rarity import RUN_WORDS, Rarity
from .results import CommonPassage

MIN_WORDS = 10  # anything shorter is a stock phrase
MAX_EDITED = 3  # words in a row that one holder may have changed


def common_passages(rarity: Rarity) -> list[CommonPassage]:
    """The stretch that most others agree with stands for the passage; stretches like it are passed over."""
    corpus, index, words = rarity.corpus, rarity.runs, rarity.corpus.words
    submitted = slice(words.bounds[corpus.submitted])
    many = rarity.many
    positions = np.flatnonzero((index.authors >= many).take(index.numbers[submitted]))
    positions = positions[~corpus.cited[positions]]
    numbers = index.numbers[positions]
    authors = index.authors[numbers]
    # A sharp fall in the number of holders is where one passage ends and another begins.
    begins = changes(words.owners[positions])
    begins[1:] |= np.diff(positions) > RUN_WORDS + MAX_EDITED
    begins[1:] |= np.maximum(authors[1:], authors[:-1]) > 3 * np.minimum(authors[1:], authors[:-1])
    starts, sizes = runs(begins)
    support = np.add.reduceat(authors, starts)
    long = np.flatnonzero(sizes + RUN_WORDS - 1 >= MIN_WORDS)

    listed = np.zeros(len(index.authors), bool)
    found = []
    for stretch in long[np.argsort(-support[long], kind="stable")].tolist():
        part = slice(starts[stretch], starts[stretch] + sizes[stretch])
        if 2 * np.count_nonzero(listed[numbers[part]]) >= sizes[stretch]:
            continue
        phrases = distinct(numbers[part])
        entries = index.entries(phrases)
        documents = np.sort(index.documents[entries[~corpus.cited[index.positions[entries]]]])
        firsts, held = runs(changes(documents))
        holders = documents[
            firsts[held >= max(0.4 * len(phrases), min(len(phrases), MIN_WORDS - RUN_WORDS + 1))]
        ]
        holders = holders[holders < corpus.submitted]
        if len(distinct(corpus.authors[holders])) >= many:
            listed[phrases] = True
            text = words.written(positions[part.start], positions[part.stop - 1] + RUN_WORDS)
            found.append(CommonPassage(text, sorted({corpus.entries[n].name for n in holders.tolist()})))
    return found
