"""CSV that is safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Iterator

_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def csv_lines(rows: Iterable[Iterable[object]]) -> Iterator[str]:
    """One line for each row. Numbers stay numbers, and text that looks like a formula stays text."""
    buffer = io.StringIO()
    # Quoting all text also keeps "a;=1+1" one cell for a spreadsheet that splits on semicolons.
    writer = csv.writer(buffer, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow(map(_cell, row))
        yield buffer.getvalue()
        buffer.seek(0)
        buffer.truncate()


def _cell(value: object) -> object:
    if value is None or isinstance(value, int | float):
        return value
    text = str(value)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) or text.startswith(("\t", "\r")) else text
