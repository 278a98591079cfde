"""Arabic and Hebrew lines, put in order by where their letters stand.

PDFium turns ligatures round, and misplaces words that are next to a vowel sign or a number.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import groupby

SPACE = -1  # in place of an index

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_LATIN = re.compile("[A-Za-z]")
_LAM_ALEF = re.compile("ل[اأإآ]")
# In a line written as one letter for each glyph's direction: Latin words, or a number.
_LEFT_TO_RIGHT_RUN = re.compile(r"D*L(?:[LD. ]*L)?D*|D+(?:\.D+)*")
_DIRECTIONS = {"L": "L", "EN": "D", "AN": "D", "R": "R", "AL": "R"}
_WORD_GAP = 0.12  # of the line's height


@dataclass(slots=True)
class _Glyph:
    indexes: list[int]
    left: float
    right: float
    height: float


def is_right_to_left(line: str) -> bool:
    return not line.isascii() and len(_RIGHT_TO_LEFT.findall(line)) > len(_LATIN.findall(line))


def reading_order(
    text: str, line: Iterable[int], box: Callable[[int], tuple[float, float, float, float]]
) -> list[int]:
    """The indexes into `text` of a line's characters, as they are read."""
    glyphs: list[_Glyph] = []
    marks: list[_Glyph] = []
    for (left, right, bottom, top), group in groupby((i for i in line if not text[i].isspace()), box):
        indexes = list(group)
        spelling = "".join(text[index] for index in indexes)
        if _RIGHT_TO_LEFT.search(spelling) and not _LAM_ALEF.fullmatch(spelling):
            indexes.reverse()
        indexes.sort(key=lambda index: bool(unicodedata.combining(text[index])))
        is_mark = unicodedata.combining(text[indexes[0]])
        (marks if is_mark else glyphs).append(_Glyph(indexes, left, right, top - bottom))
    if not glyphs:
        return [index for mark in marks for index in mark.indexes]
    glyphs.sort(key=lambda glyph: -glyph.left - glyph.right)
    for mark in marks:
        min(
            glyphs, key=lambda glyph: abs(glyph.left + glyph.right - mark.left - mark.right)
        ).indexes += mark.indexes
    units, directions = [], []
    for number, glyph in enumerate(glyphs):
        if number and glyphs[number - 1].left - glyph.right > glyph.height * _WORD_GAP:
            units.append([SPACE])
            directions.append(" ")
        units.append(glyph.indexes)
        directions.append(_DIRECTIONS.get(unicodedata.bidirectional(text[glyph.indexes[0]]), "."))
    for run in _LEFT_TO_RIGHT_RUN.finditer("".join(directions)):
        units[run.start() : run.end()] = reversed(units[run.start() : run.end()])
    return [index for unit in units for index in unit]
