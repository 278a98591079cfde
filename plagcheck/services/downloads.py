from collections.abc import Iterable
from itertools import chain

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from plagcheck.spreadsheet import csv_lines


def as_csv(name: str, header: Iterable[object], rows: Iterable[Iterable[object]]) -> StreamingHttpResponse:
    """The file `name`.csv, sent a line at a time."""
    return StreamingHttpResponse(
        chain(["\ufeff"], csv_lines(chain([header], rows))),  # without this mark, Excel misreads accents
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, f"{name}.csv")},
    )
