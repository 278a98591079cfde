"""Counts over time for the whole school, by its own clocks. The sample class is left out."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import pairwise
from typing import Any

from django.db import models
from django.db.models import Count, F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from plagcheck.models import Case, DocumentSet, Pair, School, Submission

PERIODS = 12
WAIT_LIMITS_DAYS = (1, 3, 7, 14, 30)


class Step(models.TextChoices):
    WEEK = "week", _("12 weeks")
    MONTH = "month", _("12 months")
    QUARTER = "quarter", _("3 years")


@dataclass(frozen=True)
class Period:
    starts_on: date
    submissions: int
    flagged_pairs: int
    cases_opened: int
    upheld: int
    not_upheld: int
    withdrawn: int


@dataclass(frozen=True)
class Wait:
    """How many cases waited at least `from_days`, and under `to_days`."""

    from_days: int
    to_days: int | None
    open: int
    closed: int


@dataclass(frozen=True)
class Trends:
    periods: list[Period]
    waits: list[Wait]
    median_days_to_close: float | None


def over(step: Step) -> Trends:
    zone = School.load().zone
    days = boundaries(step, timezone.localdate(timezone=zone))
    edges = [datetime.combine(day, time(), zone) for day in days]
    samples = DocumentSet.objects.filter(is_sample=True)
    submissions = Submission.objects.filter(role=Submission.Role.SUBMISSION).exclude(document_set__in=samples)
    flagged = Pair.objects.filter(was_ever_flagged=True).exclude(document_set__in=samples)
    cases = Case.objects.exclude(pair__document_set__in=samples)
    columns = [
        *(per_period(rows, "created_at", edges) for rows in (submissions, flagged, cases)),
        *(per_period(cases.filter(outcome=outcome), "closed_at", edges) for outcome in Case.Outcome),
    ]
    closed = cases.filter(closed_at__gte=edges[0]).annotate(wait=F("closed_at") - F("created_at"))
    return Trends(
        periods=[Period(day, *counts) for day, *counts in zip(days[:-1], *columns, strict=True)],
        waits=waits(cases.filter(closed_at=None), closed),
        median_days_to_close=median_days(closed.values_list("wait", flat=True).order_by("wait")),
    )


def boundaries(step: Step, today: date) -> list[date]:
    """The first day of each period, and of the one after the present."""
    offsets = range(1 - PERIODS, 2)
    if step == Step.WEEK:
        return [today + timedelta(weeks=offset, days=-today.weekday()) for offset in offsets]
    length = 3 if step == Step.QUARTER else 1
    present = (today.year * 12 + today.month - 1) // length
    months = (divmod((present + offset) * length, 12) for offset in offsets)
    return [date(year, month + 1, 1) for year, month in months]


def per_period(rows: QuerySet[Any], field: str, edges: list[datetime]) -> list[int]:
    # Plain comparisons: SQLite would truncate each date by calling back into Python.
    ranges = [Q(**{f"{field}__gte": start, f"{field}__lt": end}) for start, end in pairwise(edges)]
    return counted(rows.filter(**{f"{field}__gte": edges[0]}), ranges)


def counted(rows: QuerySet[Any], conditions: Sequence[Q]) -> list[int]:
    counts = rows.aggregate(**{f"n{i}": Count("id", filter=q) for i, q in enumerate(conditions)})
    return [counts[f"n{i}"] for i in range(len(conditions))]


def waits(still_open: QuerySet[Case], closed: QuerySet[Any]) -> list[Wait]:
    now, starts = timezone.now(), [0, *WAIT_LIMITS_DAYS]
    # Each list counts those that waited at least so long; neighbours differ by one band.
    opened = [*counted(still_open, [Q(created_at__lte=now - timedelta(days)) for days in starts]), 0]
    ended = [*counted(closed, [Q(wait__gte=timedelta(days)) for days in starts]), 0]
    return [
        Wait(start, end, opened[i] - opened[i + 1], ended[i] - ended[i + 1])
        for i, (start, end) in enumerate(zip(starts, [*WAIT_LIMITS_DAYS, None], strict=True))
    ]


def median_days(ordered: QuerySet[Any, timedelta]) -> float | None:
    count = ordered.count()
    middle = list(ordered[(count - 1) // 2 : count // 2 + 1]) if count else []
    return sum(middle, timedelta()) / len(middle) / timedelta(days=1) if middle else None
