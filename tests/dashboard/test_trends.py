from datetime import UTC, date, datetime, timedelta
from itertools import pairwise

import pytest
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from plagcheck.models import Case, DocumentSet, School, Submission
from plagcheck.services import trends
from plagcheck.web.dashboard.charts import BASELINE, TALLEST, Series, chart
from tests.dashboard.raising import raise_case


@settings(derandomize=True, max_examples=60, database=None)
@given(st.dates(date(2000, 1, 1), date(2100, 1, 1)), st.sampled_from(trends.Step))
def test_periods_are_whole_and_the_last_holds_today(today, step):
    days = trends.boundaries(step, today)
    shortest, longest = {"week": (7, 7), "month": (28, 31), "quarter": (90, 92)}[step]
    assert days[-2] <= today < days[-1]
    assert all(shortest <= (end - start).days <= longest for start, end in pairwise(days))
    assert all(day.weekday() == 0 if step == "week" else day.day == 1 for day in days)


def test_counts_and_waits(reviewer, teacher, essays, case):
    closed = raise_case(teacher, essays, "Chloe Martin", "Dev Patel")
    reviewer.api("POST", f"/cases/{closed.id}/close", {"outcome": "not_upheld"})
    Case.objects.filter(id=case.id).update(created_at=timezone.now() - timedelta(days=35))
    Case.objects.filter(id=closed.id).update(created_at=timezone.now() - timedelta(days=7, hours=12))

    found = reviewer.api("GET", "/trends")
    totals = {name: sum(period[name] for period in found["periods"]) for name in [*found["periods"][0]][1:]}
    assert totals == {
        "submissions": 6,
        "flagged_pairs": 2,
        "cases_opened": 2,
        "upheld": 0,
        "not_upheld": 1,
        "withdrawn": 0,
    }
    assert found["periods"][-6]["cases_opened"] == 1
    waits = [(w["from_days"], w["open"], w["closed"]) for w in found["waits"] if w["open"] or w["closed"]]
    assert waits == [(7, 0, 1), (30, 1, 0)]
    assert found["median_days_to_close"] == pytest.approx(7.5, abs=0.01)
    assert [c.total for c in reviewer.pages.get("/dashboard/charts/").context["charts"]] == [6, 2, 2, 1, 1, 1]

    DocumentSet.objects.update(is_sample=True)
    assert [c.total for c in reviewer.pages.get("/dashboard/charts/").context["charts"]] == [0] * 6


@pytest.mark.parametrize(("zone", "month"), [("UTC", -2), ("America/Chicago", -3)])
def test_months_begin_by_the_schools_clocks(reviewer, essays, zone, month):
    school = School(pk=1, time_zone=zone)
    school.save()
    first = trends.boundaries(trends.Step.MONTH, timezone.localdate(timezone=school.zone))[-3]
    Submission.objects.update(created_at=datetime(first.year, first.month, 1, 2, tzinfo=UTC))
    assert reviewer.api("GET", "/trends?step=month")["periods"][month]["submissions"] == 6


def test_bars_are_stacked_to_scale_from_zero():
    low, high = chart("", "", ["a", "b"], Series("", "", [1, 3]), Series("", "", [0, 1])).bars
    assert (low.top, high.top) == (BASELINE - TALLEST / 4, BASELINE - TALLEST)
    assert [block.height for block in high.blocks] == [TALLEST * 3 / 4, TALLEST / 4]
