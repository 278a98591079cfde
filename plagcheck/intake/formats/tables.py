"""Spreadsheets and CSV files, as rows of text."""

import csv
import io
import re
from collections import Counter
from datetime import date, time
from itertools import islice
from typing import TYPE_CHECKING

from plagcheck.intake import formats, reasons
from plagcheck.intake.columns import HEADER_ROWS, known_headers
from plagcheck.intake.formats.draft import Draft
from plagcheck.intake.formats.source import Source
from plagcheck.intake.text import storable

if TYPE_CHECKING:
    from _csv import Reader

Rows = list[list[str]]

_SEPARATORS = ("\t", ";", ",", "|")
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\n')
_SAMPLE_ROWS = 200
_MOST_CELLS = 5_000_000


def worksheets(source: Source) -> list[tuple[str, Rows]]:
    """Each worksheet that holds anything, with its title, and without empty rows."""
    kind = formats.kind_of(source)
    if kind in ("workbook", "odf"):
        found = _workbook(source)
    elif kind == "encrypted":
        raise reasons.password()
    elif kind == "text":
        found = [("", _delimited(storable(source.text)))]
    elif kind == "damaged":
        raise reasons.damaged()
    else:
        raise reasons.unsupported("not a spreadsheet inside", "Save it as CSV or XLSX.")
    filled = [(title, [row for row in rows if "".join(row).strip(",; ")]) for title, rows in found]
    if not any(rows for _, rows in filled):
        raise reasons.no_text()
    # The rows go to a process that has no cap on its memory.
    if sum(len(rows) * max(map(len, rows), default=0) for _, rows in filled) > _MOST_CELLS:
        raise reasons.Unreadable("limit", f"It has more than {_MOST_CELLS:,} cells. Split it.")
    if sum(len(cell) for _, rows in filled for row in rows for cell in row) > source.limits.file_bytes:
        raise reasons.over_limit("file_bytes", source.limits)
    return [(title, rows) for title, rows in filled if rows]


def read(source: Source, draft: Draft) -> None:
    """A spreadsheet that is one student's work."""
    for _, rows in worksheets(source):
        for row in rows:
            draft.add("\t".join(row) + "\n")
        draft.end_paragraph()


def _workbook(source: Source) -> list[tuple[str, Rows]]:
    import python_calamine as calamine

    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(source.data))
    except calamine.PasswordError as error:
        raise reasons.password() from error
    titles = [sheet.name for sheet in book.sheets_metadata if sheet.typ == calamine.SheetTypeEnum.WorkSheet]
    return [
        (title, [[_cell(value) for value in row] for row in book.get_sheet_by_name(title).to_python()])
        for title in titles
    ]


def _cell(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value.isoformat() if isinstance(value, date | time) else storable(str(value)).strip()


def _delimited(text: str) -> Rows:
    csv.field_size_limit(max(len(text), 1))
    if declared := _SEPARATOR_LINE.match(text):  # Excel's own hint
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = max(_SEPARATORS, key=lambda separator: _fit(text, separator))
    _check_quotation_marks(text, separator)
    return [[cell.strip() for cell in row] for row in _reader(text, separator)]


def _reader(text: str, separator: str, *, strict: bool = False) -> "Reader":
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)


def _check_quotation_marks(text: str, separator: str) -> None:
    """A mark that is never closed swallows the rows after it, and their students with them."""
    reader = _reader(text + "\n\n", separator, strict=True)
    while True:
        first_line = reader.line_num + 1
        try:
            if next(reader, None) is None:
                return
        except csv.Error as error:
            if reader.line_num > first_line:  # within one line, a stray mark loses nothing
                raise reasons.Unreadable(
                    "damaged",
                    f"Line {first_line} opens a quotation mark that is not closed properly. "
                    "Mend that line, or export the file again.",
                ) from error


def _fit(text: str, separator: str) -> float:
    """The share of rows that this separator cuts alike, plus credit for known headers that it brings out.

    csv.Sniffer is misled by prose, which has more commas than the table has separators.
    """
    rows = list(islice(filter(any, _reader(text, separator)), _SAMPLE_ROWS))
    headers = max((known_headers(row[:50]) for row in rows[:HEADER_ROWS] if len(row) > 1), default=0)
    widths = Counter(map(len, rows))
    alike = max((count for width, count in widths.items() if width > 1), default=0)
    return alike / max(len(rows), 1) + min(headers, 3) / 3
