"""The places where two documents have the same bigram, and the chains that they form."""

from dataclasses import dataclass

import numpy as np

from .arrays import (
    GOLDEN,
    Bools,
    Floats,
    Ints,
    batches,
    changes,
    look_up,
    offsets,
    ranges,
    scramble,
    sort_together,
)
from .phrases import MAX_REPEATS, index_phrases
from .rarity import Rarity

BATCH_WORDS = 1 << 18
LONG_WORDS = 5000
MAX_STEP = 14  # words from one match of a chain to the next
LOOK_BACK = 6  # matches; some between two of a chain belong elsewhere
SKIP_COST = 0.05  # for each word that a chain passes over
SHIFT_COST = 0.25  # and for each that it passes over on one side only


@dataclass(frozen=True, slots=True)
class Matches:
    """For a batch of pairs, in order of pair and then of position in `a`."""

    first: Ints  # for each pair, its two documents
    second: Ints
    pairs: Ints  # for each match, its pair and its two positions
    a: Ints
    b: Ints
    previous: Ints  # the match that it continues most directly, or itself
    costs: Floats  # of that step
    gaps: Ints  # the most words that it passes over on either side

    def __len__(self) -> int:
        return len(self.a)

    def chains(self, weights: Floats) -> Floats:
        """The weight, less costs, of the best chain that ends at each match.

        This is `best = weight + max(0, best[previous] - cost)`. Such steps compose, so each round can
        double the length of chain that is taken into account.
        """
        best, gain, jump = weights.copy(), weights - self.costs, self.previous.copy()
        active = np.flatnonzero(jump != np.arange(len(self)))
        while len(active):
            to = jump[active]
            best[active] = np.maximum(best[active], gain[active] + best[to])
            gain[active] += gain[to]
            jump[active] = jump[to]
            active = active[np.isfinite(gain[active])]
        return best

    def roots(self, linked: Bools) -> Ints:
        """The first match of each match's chain, following only the steps that are marked."""
        roots = np.where(linked, self.previous, np.arange(len(self)))
        while not np.array_equal(further := roots[roots], roots):
            roots = further
        return roots


class Matcher:
    """Joins the bigrams of any pairs of documents."""

    def __init__(self, rarity: Rarity) -> None:
        extra_positions, extra_numbers = _longer_phrases(rarity)
        usable = rarity.bigram_at > 0
        usable[rarity.bigrams.late] = False
        positions = np.arange(len(usable), dtype=np.int32)[usable]
        slots = positions.searchsorted(extra_positions, "right")
        self._positions = np.insert(positions, slots, extra_positions)
        del positions
        self._hashes = scramble(np.insert(rarity.bigram_at[usable], slots, -extra_numbers))
        self._sizes = np.diff(self._positions.searchsorted(rarity.corpus.words.bounds.astype(np.int32)))
        self._bounds = offsets(self._sizes)

    def batches(self, first: Ints, second: Ints) -> list[slice]:
        """As many of these pairs at a time as `match` should be given."""
        return list(batches(self._sizes[first] + self._sizes[second] + 1, BATCH_WORDS))

    def match(self, first: Ints, second: Ints) -> Matches:
        documents = np.concatenate([first, second])
        sizes = self._sizes[documents]
        items = ranges(self._bounds[documents], sizes)
        pairs = np.repeat(np.tile(np.arange(len(first), dtype=np.uint32), 2), sizes)
        split = int(sizes[: len(first)].sum())
        keys, order = sort_together(self._hashes[items] ^ scramble(pairs * GOLDEN), None)

        keys, order = np.ascontiguousarray(keys), np.ascontiguousarray(order)
        # Equal keys now stand together, those of side `a` first, so all partners lie a few places on.
        here = np.flatnonzero(keys[:-1] == keys[1:])
        here = here[order[here] < split]
        found_a, found_b = [], []
        for step in range(1, 2 * MAX_REPEATS + 2):
            here = here[here + step < len(keys)]
            here = here[keys[here] == keys[here + step]]
            ours, theirs = order[here], order[here + step]
            partners = (theirs >= split) & (pairs[ours] == pairs[theirs])
            found_a.append(ours[partners])
            found_b.append(theirs[partners])
        in_a, in_b = np.concatenate(found_a), np.concatenate(found_b)
        positions = self._positions[items]
        in_a -= (
            (positions[in_a] == positions[in_a - 1]) & (pairs[in_a] == pairs[in_a - 1]) & (in_a > 0)
        )  # two items of one position
        in_a, b = sort_together(in_a, positions[in_b])
        once = changes(in_a) | changes(b)
        in_a, b = in_a[once], b[once]
        a = positions[in_a]
        owners = pairs[in_a].astype(np.int32)
        return Matches(first, second, owners, a, b, *_link(owners, a, b))


def _longer_phrases(rarity: Rarity) -> tuple[Ints, Ints]:
    """Positions, and numbers to match them by, for the bigrams that some text repeats too often to match.

    In a thesis that is most of them. They are matched by the trigram that they open, or if that is repeated
    as often, by the run of words.
    """
    corpus = rarity.corpus
    overused = look_up(rarity.bigrams.overused(rarity.bigram_at), rarity.bigram_at)
    numbers = rarity.run_at * overused
    numbers[rarity.runs.late] = 0
    if corpus.sizes.max() > LONG_WORDS:
        overused[:-1] &= rarity.bigram_at[1:] > 0
        trigrams = index_phrases(corpus.words.phrases(3)[0], overused, corpus.words.owners, corpus.authors)
        trigram_at = trigrams.locate(len(numbers))
        rare = (trigram_at > 0) & ~look_up(trigrams.overused(trigram_at), trigram_at)
        numbers[rare] = trigram_at[rare] + len(rarity.runs)
    positions = np.flatnonzero(numbers > 0).astype(np.int32)
    return positions, numbers[positions]


def _link(pairs: Ints, a: Ints, b: Ints) -> tuple[Ints, Floats, Ints]:
    previous, distances = np.arange(len(a)), np.full(len(a), 2 * MAX_STEP, np.uint32)
    for back in range(1, LOOK_BACK + 1):
        # Unsigned, a step backwards is a huge one.
        skipped_b = (b[back:] - b[:-back] - 1).view(np.uint32)
        near = np.flatnonzero(skipped_b < MAX_STEP)
        skipped_a = (a[near + back] - a[near] - 1).view(np.uint32)
        allowed = (skipped_a < MAX_STEP) & (pairs[near] == pairs[near + back])
        near, skipped_a = near[allowed], skipped_a[allowed]
        shorter, longer = np.minimum(skipped_a, skipped_b[near]), np.maximum(skipped_a, skipped_b[near])
        distance = shorter + 2 * (longer - shorter)
        better = distance < distances[near + back]
        near = near[better]
        previous[near + back], distances[near + back] = near, distance[better]
    step_a, step_b = a - a[previous], b - b[previous]
    gaps, shifts = np.maximum(step_a, step_b) - 1, np.abs(step_a - step_b)
    costs = np.where(gaps < 0, np.inf, SKIP_COST * (gaps - shifts) + SHIFT_COST * shifts).astype(np.float32)
    return previous, costs, gaps
