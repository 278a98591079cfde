"""A PDF page as lines of text with their places, in reading order."""

import ctypes
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

import pypdfium2 as pdfium
from pypdfium2 import raw

from plagcheck.intake.formats.pdf_objects import address
from plagcheck.intake.formats.pdf_rtl import SPACE, is_right_to_left, reading_order

HYPHEN = "\ufffe"  # PDFium's mark for a hyphen at the end of a line

_LINE = re.compile(f"[^\\s{HYPHEN}][^\r\n{HYPHEN}]*{HYPHEN}?")
_FEWEST_COLUMN_LINES = 4
_NARROWEST_COLUMN = 0.18  # of the page; table cells are mostly narrower
_NARROWEST_GUTTER = 9  # points

_Span = tuple[int, int]


@dataclass(slots=True)
class Line:
    text: str  # what can be seen of it
    pieces: list[
        tuple[str, bool | None]
    ]  # if any is hidden: each, and for a hidden one whether it takes room
    left: float
    right: float
    bottom: float
    height: float


def page_lines(text_page: pdfium.PdfTextPage, hidden: dict[int, bool], page_width: float) -> list[Line]:
    characters = _Characters(text_page)
    spans = [
        (found.start(), found.start() + len(found[0].rstrip())) for found in _LINE.finditer(characters.text)
    ]
    lines = [characters.line(span, hidden) for span in spans]
    wide = sum(line.right - line.left > 2.5 * _NARROWEST_COLUMN * page_width for line in lines)
    if wide >= _FEWEST_COLUMN_LINES and (gutters := _gutters(text_page, page_width)):
        return [characters.line(span, hidden) for span in _by_column(characters, spans, gutters)]
    return lines


class _Characters:
    """The page's text, with one character for each of PDFium's, so that indexes agree."""

    def __init__(self, text_page: pdfium.PdfTextPage) -> None:
        self._page = text_page.raw
        self._box = raw.FS_RECTF()
        count = text_page.count_chars()
        self.text: str = text_page.get_text_range()
        if len(self.text) != count:
            codes = (raw.FPDFText_GetUnicode(self._page, index) for index in range(count))
            self.text = "".join(HYPHEN if code == 2 else chr(min(code, 0x10FFFF)) for code in codes)

    def box(self, index: int) -> tuple[float, float, float, float]:
        box = self._box
        raw.FPDFText_GetLooseCharBox(self._page, index, box)
        return box.left, box.right, box.bottom, box.top

    def line(self, span: _Span, hidden: dict[int, bool]) -> Line:
        start, end = span
        left, first_right, bottom, top = self.box(start)
        last_left, right, last_bottom, _ = self.box(end - 1)
        text, pieces = self.text[start:end], []
        order: Sequence[int] = range(start, end)
        if is_right_to_left(text) and abs(bottom - last_bottom) < top - bottom:
            order = reading_order(self.text, order, self.box)
            text = self._spelled(order)
            edges = [edge for index in order if index != SPACE for edge in self.box(index)[:2]]
            left, right = min(edges), max(edges)
        if hidden:
            for room, indexes in groupby(order, lambda index: self._hidden_as(index, hidden)):
                pieces.append((_paired(self._spelled(indexes)), room))
            text = "".join(piece if room is None else " " * room for piece, room in pieces).strip()
        return Line(
            _paired(text), pieces, min(left, last_left), max(right, first_right), bottom, top - bottom
        )

    def _spelled(self, indexes: Iterable[int]) -> str:
        return "".join(" " if index == SPACE else self.text[index] for index in indexes)

    def _hidden_as(self, index: int, hidden: dict[int, bool]) -> bool | None:
        return hidden.get(address(raw.FPDFText_GetTextObject(self._page, index)))


def _paired(text: str) -> str:
    """PDFium counts a character beyond U+FFFF as two halves."""
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")


def _gutters(text_page: pdfium.PdfTextPage, page_width: float) -> list[float]:
    """Where columns part, on a page that was drawn across them row by row. Most are drawn in order."""
    edges = [ctypes.c_double() for _ in range(4)]
    rows: list[list[list[float]]] = []  # the left and right of each stretch of text in each row
    last_bottom = last_top = 0.0
    for index in range(raw.FPDFText_CountRects(text_page.raw, 0, -1)):
        raw.FPDFText_GetRect(text_page.raw, index, *edges)
        left, top, right, bottom = (edge.value for edge in edges)
        if not rows or top < last_bottom or bottom > last_top or left < rows[-1][-1][0]:
            rows.append([[left, right]])
            last_bottom, last_top = bottom, top
        elif left - rows[-1][-1][1] < _NARROWEST_GUTTER:
            rows[-1][-1][1] = right
        else:
            rows[-1].append([left, right])
    starts = [
        round(after[0])
        for row in rows
        for before, after in pairwise(row)
        if min(before[1] - before[0], after[1] - after[0]) > _NARROWEST_COLUMN * page_width
    ]
    gutters: list[float] = []
    for start in sorted(set(starts)):
        aligned = sum(start <= other <= start + 3 for other in starts)
        if aligned >= _FEWEST_COLUMN_LINES and not (gutters and start - gutters[-1] < 30):
            gutters.append(start - _NARROWEST_GUTTER / 2)
    return gutters


def _by_column(characters: _Characters, spans: list[_Span], gutters: list[float]) -> Iterator[_Span]:
    """Each column of a block of lines in turn. A line that crosses a gutter ends the block."""
    columns: list[list[_Span]] = [[] for _ in range(len(gutters) + 1)]
    for span in [*spans, None]:
        cells = _cells(characters, span, gutters) if span else None
        if cells is not None:
            for column, cell in cells:
                columns[column].append(cell)
            continue
        for waiting in columns:
            yield from waiting
            waiting.clear()
        if span:
            yield span


def _cells(characters: _Characters, span: _Span, gutters: list[float]) -> list[tuple[int, _Span]] | None:
    """The part of a line that lies in each column, or None if it runs across them."""
    cells: list[tuple[int, _Span]] = []
    last_right = 0.0
    for index in range(*span):
        if characters.text[index].isspace():
            continue
        left, right, _, _ = characters.box(index)
        column = sum(left > gutter for gutter in gutters)
        if cells and cells[-1][0] == column:
            cells[-1] = column, (cells[-1][1][0], index + 1)
        elif cells and left - last_right < _NARROWEST_GUTTER * 0.8:
            return None
        else:
            cells.append((column, (index, index + 1)))
        last_right = right
    return cells
