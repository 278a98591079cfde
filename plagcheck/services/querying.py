"""Reading thousands of rows quickly, or only the few that matter."""

from collections.abc import Collection
from typing import TypeVar

from django.db.models import Model, QuerySet, TextField, Value
from django.db.models.functions import Cast, Replace

MOST_VALUES = 500  # databases cap the values in one query

Row = TypeVar("Row", bound=Model)


def in_hex(field: str) -> Replace:
    """An id as its `hex`. Making a UUID of each takes longer than the query."""
    return Replace(Cast(field, TextField()), Value("-"), output_field=TextField())


def narrowed(rows: QuerySet[Row], field: str, values: Collection[str]) -> QuerySet[Row]:
    """At least the rows with one of these values. Adding one file must not read a whole set."""
    return rows.filter(**{f"{field}__in": values}) if len(values) <= MOST_VALUES else rows
