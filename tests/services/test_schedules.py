from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from plagcheck.models import Job, Schedule
from plagcheck.services import schedules
from tests.teaching import work

PARIS = ZoneInfo("Europe/Paris")


def runs(every, start, count, ends_on=None):
    schedule, found, after = Schedule(every=every, starts_at=start, ends_on=ends_on), [], start
    while len(found) < count and (after := schedules.next_run(schedule, None, after, PARIS)):
        found.append(after.astimezone(PARIS).strftime("%d %H:%M %Z"))
    return found


def test_a_daily_run_keeps_its_time_when_the_clocks_change():
    assert runs("day", datetime(2027, 3, 26, 7, tzinfo=PARIS), 3) == [
        "27 07:00 CET",
        "28 07:00 CEST",
        "29 07:00 CEST",
    ]


def test_a_time_that_the_clocks_skip_runs_an_hour_later_that_night_only():
    assert runs("day", datetime(2027, 3, 27, 2, 30, tzinfo=PARIS), 2) == ["28 03:30 CEST", "29 02:30 CEST"]


def test_a_time_that_comes_twice_runs_once():
    assert runs("day", datetime(2027, 10, 30, 2, 30, tzinfo=PARIS), 2) == ["31 02:30 CEST", "01 02:30 CET"]


def test_hourly_runs_are_an_hour_apart_through_the_change():
    assert runs("hour", datetime(2027, 10, 31, 1, 15, tzinfo=PARIS), 3) == [
        "31 02:15 CEST",
        "31 02:15 CET",
        "31 03:15 CET",
    ]


def test_the_end_date_is_the_last_day_on_the_schools_clocks():
    start = datetime(2027, 6, 1, 0, 30, tzinfo=PARIS)  # still the day before in UTC
    assert runs("week", start, 9, date(2027, 6, 21)) == ["08 00:30 CEST", "15 00:30 CEST"]


moments = st.datetimes(datetime(2026, 1, 1), datetime(2029, 1, 1), timezones=st.just(UTC))  # noqa: DTZ001
zones = st.sampled_from(["UTC", "Europe/Paris", "America/Santiago", "Australia/Lord_Howe"]).map(ZoneInfo)


@settings(derandomize=True, deadline=None)
@given(moments, moments, zones)
def test_the_next_daily_run_is_later_and_no_day_is_missed(start, now, zone):
    run = schedules.next_run(Schedule(every="day", starts_at=start), None, now, zone)
    assert now < run <= max(start + timedelta(hours=1), now + timedelta(hours=25))


def test_after_downtime_it_runs_once_and_skips_when_nothing_changed(teacher, essays):
    teacher.api("PUT", f"/sets/{essays.id}/schedule", {"every": "hour"})
    next_week = timezone.now() + timedelta(days=7)
    schedules.start_due(next_week)
    assert Job.objects.count() == 1
    work()
    schedules.start_due(next_week)
    assert Job.objects.count() == 0
    assert essays.scans.count() == 1
    essays.refresh_from_db()
    assert next_week < essays.next_run_at <= next_week + timedelta(hours=1)


def test_a_set_follows_its_course_until_it_has_a_schedule_of_its_own(teacher, essays):
    teacher.api("PUT", f"/courses/{essays.course_id}/schedule", {"every": "week"})
    later = teacher.new_set(course=essays.course)
    assert teacher.api("GET", f"/sets/{later.id}/schedule")["next_run_at"]
    assert teacher.api("PUT", f"/sets/{later.id}/schedule", {"every": None})["next_run_at"] is None
    teacher.api("PUT", f"/courses/{essays.course_id}/schedule", {"every": "day"})
    assert teacher.api("GET", f"/sets/{later.id}/schedule")["next_run_at"] is None
    assert teacher.api("DELETE", f"/sets/{later.id}/schedule")["every"] == "day"


def test_a_deadline_run_happens_once_and_follows_an_extension(teacher, essays):
    path = f"/sets/{essays.id}"
    assert teacher.call("PUT", f"{path}/schedule", {"every": "deadline"}).status_code == 400
    teacher.api("PATCH", path, {"deadline": "2100-05-01T17:00:00Z"})
    teacher.api("PUT", f"{path}/schedule", {"every": "deadline"})
    assert (
        teacher.api("PATCH", path, {"deadline": "2100-05-03T17:00:00Z"})["next_run_at"]
        == "2100-05-03T17:00:00Z"
    )
    schedules.start_due(datetime(2100, 5, 2, tzinfo=UTC))
    assert not Job.objects.exists()
    schedules.start_due(datetime(2100, 5, 4, tzinfo=UTC))
    assert Job.objects.exists()
    assert teacher.api("GET", path)["next_run_at"] is None


def test_changing_the_schools_zone_keeps_the_times_that_were_typed(teacher, administrator, essays):
    path = f"/sets/{essays.id}/schedule"
    teacher.api("PUT", path, {"every": "day", "starts_at": "2100-01-05T17:00:00Z"})
    administrator.api(
        "PUT", "/school", {"time_zone": "Asia/Tokyo", "shares_archive": False, "retention_days": None}
    )
    assert teacher.api("GET", path)["next_run_at"] == "2100-01-05T08:00:00Z"


@pytest.mark.parametrize("body", [{"every": "month"}, {}, {"every": "day", "ends_on": "2001-01-01"}])
def test_a_schedule_that_could_never_run_is_refused(teacher, essays, body):
    assert teacher.call("PUT", f"/sets/{essays.id}/schedule", body).status_code in (400, 422)
