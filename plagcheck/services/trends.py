"""Counts over time for the whole school, by its own clocks. The sample class is left out."""

from bisect import bisect
from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from statistics import median
from typing import Any

from django.db import models
from django.db.models import Count, QuerySet, When
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from plagcheck.models import Case, DocumentSet, Pair, School, Submission

PERIODS = 12
DAY = timedelta(days=1)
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
    dates = list(cases.exclude(closed_at__lt=edges[0]).values_list("created_at", "closed_at", "outcome"))
    opened = Counter(bisect(edges, start) - 1 for start, _end, _outcome in dates)
    closed = Counter((bisect(edges, end) - 1, outcome) for _start, end, outcome in dates if end)
    uploads, flags = per_period(submissions, edges), per_period(flagged, edges)
    closed_days = [(end - start) / DAY for start, end, _outcome in dates if end]
    now = timezone.now()
    return Trends(
        periods=[
            Period(days[n], uploads[n], flags[n], opened[n], **{o: closed[n, o] for o in Case.Outcome.values})
            for n in range(PERIODS)
        ],
        waits=waits([(now - start) / DAY for start, end, _outcome in dates if not end], closed_days),
        median_days_to_close=median(closed_days) if closed_days else None,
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


def per_period(rows: QuerySet[Any], edges: list[datetime]) -> list[int]:
    # Plain comparisons: SQLite would truncate each date by calling back into Python.
    latest_first = [When(created_at__gte=edges[number], then=number) for number in reversed(range(PERIODS))]
    in_view = rows.filter(created_at__gte=edges[0], created_at__lt=edges[-1])
    counts = dict(in_view.values_list(models.Case(*latest_first)).annotate(count=Count("*")))
    return [counts.get(number, 0) for number in range(PERIODS)]


def waits(open_days: list[float], closed_days: list[float]) -> list[Wait]:
    still_open, closed = (
        Counter(bisect(WAIT_LIMITS_DAYS, d) for d in days) for days in (open_days, closed_days)
    )
    bands = zip([0, *WAIT_LIMITS_DAYS], [*WAIT_LIMITS_DAYS, None], strict=True)
    return [Wait(start, end, still_open[band], closed[band]) for band, (start, end) in enumerate(bands)]
