"""Cuts texts into words and hashes them, on arrays of code points, so that no word becomes an object."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .arrays import (
    GOLDEN,
    Bools,
    Hashes,
    Ints,
    batches,
    changes,
    distinct,
    offsets,
    ranges,
    runs,
    scramble,
    sort_together,
)
from .letters import AMONG_LATIN, APOSTROPHES, Kind, fold, kind_of
from .results import Span
from .threads import in_parallel

STEM_LETTERS = 5  # cutting words short stems any language about equally well
BATCH_CHARACTERS = 1 << 18

_BASE = 0x01F35A7B
_GAP = ord(" ")
_ASCII = np.array([ord(fold(chr(code))) for code in range(128)], np.uint32)
_THIN_SPACE = re.compile("[\u2006\u200a]")
_WORD_WITH_THIN_SPACE = re.compile(r"(?<![^ \n])(?=[^ \n]{1,24}(?![^ \n]))[^ \n]*[\u2006\u200a][^ \n]*")


@dataclass(frozen=True, slots=True)
class Words:
    """The words of several texts, end to end. A word's index in these arrays is its *position*."""

    texts: Sequence[str]
    bounds: Ints  # text i holds the positions from bounds[i] to bounds[i + 1]
    owners: Ints  # the text that each word is in
    starts: Ints  # offsets in that text
    ends: Ints
    forms: Hashes  # of the whole word
    stems: Hashes

    def __len__(self) -> int:
        return len(self.forms)

    def span(self, start: int, end: int) -> Span:
        """The offsets of the words from one position up to another."""
        return int(self.starts[start]), int(self.ends[end - 1])

    def written(self, start: int, end: int) -> str:
        return self.texts[int(self.owners[start])][self.starts[start] : self.ends[end - 1]]

    def each_written(self, positions: Ints) -> list[str]:
        places = (array[positions].tolist() for array in (self.owners, self.starts, self.ends))
        return [self.texts[text][start:end] for text, start, end in zip(*places, strict=True)]

    def position(self, texts: Ints, offsets: Ints) -> Ints:
        """The first word at or after each offset in its text, by a binary search in all of them at once."""
        low, high = self.bounds[texts], self.bounds[texts + 1]
        while (unsettled := low < high).any():
            middle = (low + high) // 2
            before = unsettled & (self.starts.take(middle, mode="clip") < offsets)
            low, high = np.where(before, middle + 1, low), np.where(before, high, middle)
        return low

    def spell(self, forms: Hashes, texts: Ints) -> list[str]:
        """Each word as it is first written in its text, which must have it."""
        positions = np.zeros(len(forms), np.int64)
        order = np.argsort(texts, kind="stable")
        for start, size in zip(*runs(changes(texts[order])), strict=True):
            ours, text = order[start : start + size], texts[order[start]]
            first, last = self.bounds[text : text + 2]
            known, places = sort_together(self.forms[first:last], None)
            positions[ours] = places[known.searchsorted(forms[ours])] + first
        return self.each_written(positions)

    def phrases(self, size: int) -> tuple[Hashes, Bools]:
        """The hash of the `size` stems from each position on, and whether its text has that many left."""
        hashes = self.stems.copy()
        for step in range(1, size):
            hashes *= GOLDEN
            hashes[:-step] += self.stems[step:]
        whole = np.ones(len(self), bool)
        tails = np.minimum(np.diff(self.bounds), size - 1)
        whole[ranges(self.bounds[1:] - tails, tails)] = False
        return hashes, whole


def read_words(texts: Sequence[str], *, by_syllable: bool = False) -> Words:
    """Scripts without spaces are cut into word-sized pieces, or with `by_syllable` into the smallest ones."""
    lengths = np.array([len(text) + 1 for text in texts], np.int64)
    parts = list(batches(lengths, BATCH_CHARACTERS)) or [slice(0)]
    powers = _Powers(max(int(lengths[part].sum()) for part in parts) * 9 // 8 + 2)

    def read(part: slice) -> tuple[Ints, Ints, Ints, Hashes, Hashes]:
        return _read(texts[part], lengths[part], by_syllable, powers)

    columns = [bytearray() for _ in range(5)]  # grown in place: joining the batches would hold all twice
    for arrays in in_parallel(read, parts):
        for column, array in zip(columns, arrays, strict=True):
            column += array.data
    counts, starts, ends = (np.frombuffer(column, np.int32) for column in columns[:3])
    forms, stems = (np.frombuffer(column, np.uint32) for column in columns[3:])
    owners = np.repeat(np.arange(len(texts), dtype=np.int32), counts)
    return Words(texts, offsets(counts), owners, starts, ends, forms, stems)


def _read(
    texts: Sequence[str], lengths: Ints, by_syllable: bool, powers: "_Powers"
) -> tuple[Ints, Ints, Ints, Hashes, Hashes]:
    letters, origins, kinds = _fold("\n".join([*map(_close_thin_spaces, texts), ""]) + "\n")
    if kinds is None:
        edges = np.flatnonzero(np.diff(letters != _GAP, prepend=False))
        first, last = edges[::2].copy(), edges[1::2].copy()
    else:
        cuts = np.flatnonzero(_cuts(letters, kinds, by_syllable))
        is_word = kinds[cuts[:-1]] != Kind.GAP
        first, last = cuts[:-1][is_word], cuts[1:][is_word]
    starts = origins[first]
    ends = np.maximum(origins[last], origins[last - 1] + 1)  # with any accents that trail the last letter
    text_starts = offsets(lengths)
    counts = np.diff(np.searchsorted(starts, text_starts)).astype(np.int32)
    shift = np.repeat(text_starts[:-1], counts)
    forms, stems = _hash(
        letters, first, last, powers if len(letters) <= len(powers.up) else _Powers(len(letters))
    )
    return counts, (starts - shift).astype(np.int32), (ends - shift).astype(np.int32), forms, stems


def _close_thin_spaces(text: str) -> str:
    """A hair of a space inside a word that has ordinary spaces around it does not part that word."""
    if "\u200a" not in text and "\u2006" not in text:
        return text
    return _WORD_WITH_THIN_SPACE.sub(lambda word: _THIN_SPACE.sub("\u200b", word[0]), text)


def _fold(text: str) -> tuple[Hashes, Ints, Ints | None]:
    """The folded letters, the offset that each came from, and their kinds if some script has no spaces."""
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")
    unusual = np.flatnonzero((codes > 127) | (codes == ord("'")) | (codes == ord("`")))
    found = codes[unusual]
    alphabet = distinct(found)
    folded = [fold(chr(code)) for code in alphabet.tolist()]
    spelling = np.array([ord(letter) for letter in "".join(folded) + " "], np.uint32)
    sizes = np.array([len(letters) for letters in folded], np.int64)
    slots = np.zeros(int(found.max(initial=0)) + 1, np.int32)
    slots[alphabet] = np.arange(len(alphabet))
    entries = slots[found]
    spelt_from, spelt_size = offsets(sizes)[entries], sizes[entries]

    letters = _ASCII.take(codes, mode="clip")
    letters[unusual] = spelling[spelt_from]
    for character in set(map(chr, alphabet.tolist())) & {*APOSTROPHES, *AMONG_LATIN}:
        here = np.flatnonzero(found == ord(character))
        before, after = unusual[here] - 1, unusual[here] + 1
        if character in APOSTROPHES:
            spelt_size[here[letters[after] != _GAP]] = 0
        else:
            latin = [_ASCII.take(codes[side], mode="clip") >= ord("a") for side in (before, after)]
            letters[unusual[here[latin[0] | latin[1]]]] = ord(AMONG_LATIN[character])

    copies = np.ones(len(codes), np.int8)
    copies[unusual] = spelt_size
    long = spelt_size > 1
    if long.any():
        origins = np.repeat(np.arange(len(codes)), copies)
        letters = letters[origins]
        places = ranges(np.searchsorted(origins, unusual[long]), spelt_size[long])
        letters[places] = spelling[ranges(spelt_from[long], spelt_size[long])]
    else:
        origins = np.flatnonzero(copies.view(bool))
        letters = letters[copies.view(bool)]
    return letters, origins, _kinds(letters, spelling)


def _kinds(letters: Hashes, spelling: Hashes) -> Ints | None:
    kinds = [kind_of(chr(code)) for code in spelling.tolist()]
    if max(kinds) <= Kind.LETTER:
        return None
    table = np.full(max(int(spelling.max()), 127) + 1, Kind.LETTER, np.int8)
    table[spelling] = kinds
    return table[letters]


def _cuts(letters: Hashes, kinds: Ints, by_syllable: bool) -> Bools:
    """Where words and gaps begin.

    Without spaces or a dictionary, the cuts are chosen by the hashes of the neighbouring characters. The
    same text is thus cut alike wherever it stands, into pieces of two ideographs or three syllables on
    average, which later stages can treat as words.
    """
    cuts: Bools = np.diff(np.minimum(kinds, Kind.SYLLABLE), prepend=-1) != 0
    ideographs = np.flatnonzero(kinds == Kind.IDEOGRAPH)
    opens = (kinds == Kind.SYLLABLE) | (kinds == Kind.LEADING_VOWEL)
    syllables = np.flatnonzero(opens & (np.roll(kinds, 1) != Kind.LEADING_VOWEL))
    if not by_syllable:
        ideographs = ideographs[scramble(letters[ideographs]) <= scramble(letters[ideographs - 1])]
        run = np.cumsum(cuts)[syllables]
        height = scramble(letters[syllables] * GOLDEN + letters[syllables + 1])
        lowest = (height[1:-1] <= height[:-2]) & (height[1:-1] <= height[2:]) & (run[:-2] == run[2:])
        syllables = syllables[1:-1][lowest]
    cuts[ideographs] = cuts[syllables] = True
    return cuts


class _Powers:
    """The powers of the base and of its inverse, modulo 2 ** 32, from the first on."""

    def __init__(self, count: int) -> None:
        self.up, self.down = (
            np.cumprod(np.full(count, base, np.uint32), dtype=np.uint32)
            for base in (_BASE, pow(_BASE, -1, 1 << 32))
        )


def _hash(letters: Hashes, first: Ints, last: Ints, powers: _Powers) -> tuple[Hashes, Hashes]:
    """Polynomial hashes of each word and of its stem, from one running sum."""
    running = np.zeros(len(letters) + 1, np.uint32)
    np.cumsum(letters * powers.up[: len(letters)], dtype=np.uint32, out=running[1:])
    before, unshift = running[first], powers.down[first]
    plural = (letters[last - 1] == ord("s")) & (last - first > 3)
    stem_ends = np.minimum(last - plural, first + STEM_LETTERS)
    return scramble((running[last] - before) * unshift), scramble((running[stem_ends] - before) * unshift)
