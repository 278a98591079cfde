"""How often each text has each word."""

from dataclasses import dataclass

import numpy as np

from .arrays import Bools, Floats, Hashes, Ints, changes, runs, sort_together
from .words import Words


@dataclass(frozen=True, slots=True)
class Counts:
    """A sparse matrix by columns: word w is in `texts[bounds[w]:bounds[w + 1]]`, so many times each."""

    forms: Hashes  # of each column's word
    bounds: Ints
    texts: Ints
    counts: Floats


def count_words(words: Words, counted: Bools) -> Counts:
    forms, texts = sort_together(words.forms, words.owners, counted)
    new_word = changes(forms)
    new_cell = new_word | changes(texts)
    counts = runs(new_cell)[1].astype(np.float32)
    return Counts(
        forms[new_word], np.append(np.flatnonzero(new_word[new_cell]), len(counts)), texts[new_cell], counts
    )
