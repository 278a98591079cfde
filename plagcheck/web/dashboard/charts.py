"""Bar charts, laid out here and drawn as SVG by a template."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from plagcheck import access
from plagcheck.models import Case
from plagcheck.services import trends
from plagcheck.web.requests import Request

# Across, in percent, so that a chart fits any width without scaling its text. Down, in pixels.
BASELINE = 160
TALLEST = 135
BAR_SHARE = 0.68


@dataclass(frozen=True)
class Series:
    label: str
    colour: str  # a class in dashboard.css
    values: Sequence[int]


@dataclass(frozen=True)
class Block:
    series: Series
    value: int
    top: float
    height: float


@dataclass(frozen=True)
class Bar:
    label: str
    total: int
    left: float
    middle: float
    width: float
    top: float
    blocks: list[Block]


@dataclass(frozen=True)
class Chart:
    title: str
    about: str
    series: Sequence[Series]
    bars: list[Bar]
    total: int


def chart(title: str, about: str, labels: Sequence[str], *series: Series) -> Chart:
    """One bar for each label, with the series stacked in it."""
    totals = [sum(values) for values in zip(*(s.values for s in series), strict=True)]
    scale, slot = TALLEST / max(*totals, 1), 100 / len(labels)
    bars = []
    for place, label in enumerate(labels):
        top, blocks = float(BASELINE), []
        for one in series:
            height = one.values[place] * scale
            top -= height
            blocks.append(Block(one, one.values[place], top, height))
        middle, width = (place + 0.5) * slot, slot * BAR_SHARE
        bars.append(Bar(label, totals[place], middle - width / 2, middle, width, top, blocks))
    return Chart(title, about, series, bars, sum(totals))


def period_label(day: date, step: trends.Step) -> str:
    return date_format(day, "j M" if step == trends.Step.WEEK else "M ’y")


def wait_label(wait: trends.Wait) -> str:
    return f"{wait.from_days}–{wait.to_days}" if wait.to_days else f"{wait.from_days}+"


def charts_of(found: trends.Trends, step: trends.Step) -> list[Chart]:
    periods = [period_label(period.starts_on, step) for period in found.periods]
    waits = [wait_label(wait) for wait in found.waits]

    def counts(label: str, field: str, colour: str = "main") -> Series:
        return Series(label, colour, [getattr(period, field) for period in found.periods])

    outcomes = [counts(str(outcome.label), outcome.value, outcome.value) for outcome in Case.Outcome]
    waiting = Series(_("Cases"), "flags", [wait.open for wait in found.waits])
    waited = Series(_("Cases"), "main", [wait.closed for wait in found.waits])
    return [
        chart(
            _("Submissions"),
            _("By when they were uploaded."),
            periods,
            counts(_("Submissions"), "submissions"),
        ),
        chart(
            _("Flagged pairs"),
            _("By when a scan first found them. A flag is not a verdict."),
            periods,
            counts(_("Pairs"), "flagged_pairs", "flags"),
        ),
        chart(
            _("Cases opened"),
            _("Pairs that a teacher confirmed or escalated."),
            periods,
            counts(_("Cases"), "cases_opened"),
        ),
        chart(_("Outcomes"), _("By when the case was closed."), periods, *outcomes),
        chart(_("Open cases: days waited so far"), _("Every case that is open now."), waits, waiting),
        chart(
            _("Closed cases: days to an outcome"), median_sentence(found.median_days_to_close), waits, waited
        ),
    ]


def median_sentence(days: float | None) -> str:
    if days is None:
        return _("Cases closed in this period.")
    return _("Cases closed in this period. The median is %(days).1f days.") % {"days": days}


@require_safe
def charts(request: Request) -> HttpResponse:
    access.require_reviewer(request.user)
    asked = request.GET.get("step")
    step = trends.Step(asked) if asked in trends.Step.values else trends.Step.WEEK
    context = {"charts": charts_of(trends.over(step), step), "step": step, "steps": trends.Step.choices}
    return render(request, "dashboard/charts.html", context | {"baseline": BASELINE})
