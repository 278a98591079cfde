"""How often each text has each word."""

from dataclasses import dataclass

import numpy as np

from .arrays import Bools, Floats, Ints, changes, runs, sort_together
from .words import Words


@dataclass(frozen=True, slots=True)
class Counts:
    """A sparse matrix by columns: word w is in `texts[bounds[w]:bounds[w + 1]]`, so many times each."""

    bounds: Ints
    texts: Ints
    counts: Floats
    examples: Ints  # the first position of each word


def count_words(words: Words, counted: Bools) -> Counts:
    forms, positions = sort_together(words.forms[counted], np.arange(len(words), dtype=np.int32)[counted])
    new_word, texts = changes(forms), words.owners[positions]
    cells, counts = runs(new_word | changes(texts))
    bounds = np.append(np.flatnonzero(new_word[cells]), len(cells))
    return Counts(bounds, texts[cells], counts.astype(np.float32), positions[new_word])
