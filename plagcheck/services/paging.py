from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from django.db.models import QuerySet

Shown = TypeVar("Shown")


class Described(Generic[Shown]):
    """A list for a paginator, whose rows are fetched and described only once a page is cut from it."""

    def __init__(
        self, rows: QuerySet[Any, Any] | Sequence[Any], describe: Callable[[Any], list[Shown]]
    ) -> None:
        self.rows, self.describe = rows, describe

    @classmethod
    def each(cls, rows: QuerySet[Any, Any], describe: Callable[[Any], Shown]) -> "Described[Shown]":
        """For rows that are described one by one."""
        return cls(rows, lambda some: list(map(describe, some)))

    def __len__(self) -> int:
        return self.rows.count() if isinstance(self.rows, QuerySet) else len(self.rows)

    def __getitem__(self, part: slice) -> list[Shown]:
        return self.describe(list(self.rows[part]))
