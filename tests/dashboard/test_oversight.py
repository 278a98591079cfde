import csv
import io
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from plagcheck.models import AuditEvent, Heartbeat, Job, School
from plagcheck.services import jobs
from tests.essays import a_class
from tests.teaching import work


def actions(administrator, **filters):
    """The actions found, which the page and the API must agree on."""
    on_page = [
        line.event.action for line in administrator.pages.get("/dashboard/audit/", filters).context["lines"]
    ]
    assert [
        row["action"] for row in administrator.client.get("/api/v1/audit", filters).json()["items"]
    ] == on_page
    return on_page


def test_a_failed_job_is_shown_and_retried(administrator, teacher, essays):
    jobs.scan_now(teacher.user, essays)
    Job.objects.update(state="failed", error="The disk is full.")
    assert administrator.api("GET", "/health")["jobs"] == {
        "queued": 0,
        "running": 0,
        "failed": 1,
        "cancelled": 0,
    }
    assert administrator.api("GET", "/jobs?state=failed")["items"][0]["set_id"] == str(essays.id)
    assert "The disk is full." in administrator.pages.get("/dashboard/health/").text

    administrator.pages.post(f"/dashboard/health/sets/{essays.id}/retry/")
    work()
    assert teacher.state(essays) == "ready"
    assert administrator.api("GET", "/jobs")["count"] == 0


def test_a_silent_process_is_pointed_out(administrator):
    Heartbeat.objects.create(name="worker", at=timezone.now())
    Heartbeat.objects.create(name="scheduler", at=timezone.now() - timedelta(minutes=5))
    health = administrator.api("GET", "/health")
    assert (health["worker"]["is_alive"], health["scheduler"]["is_alive"]) == (True, False)
    assert administrator.pages.get("/dashboard/health/").text.count("Silent") == 1


def test_storage_is_what_the_files_take(administrator, essays, tmp_path):
    storage = administrator.api("GET", "/health")["storage"]
    on_disk = sum(path.stat().st_size for path in (tmp_path / "stored").rglob("*") if path.is_file())
    assert storage["originals"] == sum(map(len, a_class().values()))
    assert storage["originals"] + storage["caches"] == on_disk
    assert storage["database"] > 0


def test_all_courses_are_found_by_name_or_teacher(administrator, teacher, outsider):
    teacher.new_set(course=teacher.new_set().course), outsider.api("POST", "/courses", {"name": "Français"})
    for q, expected in [("francais", [("Français", 0)]), ("TEACHER", [("Course of teacher", 2)])]:
        page = administrator.pages.get("/dashboard/courses/", {"q": q}).context["page"]
        assert [(course.name, course.set_count) for course in page] == expected
        listed = administrator.api("GET", f"/school/courses?q={q}")["items"]
        assert [(course["name"], course["set_count"]) for course in listed] == expected
    assert [person["username"] for person in listed[0]["teachers"]] == ["teacher"]


def test_the_log_has_each_kind_of_event_and_no_students_name(administrator, teacher, outsider, essays, case):
    document = essays.documents.get(submission__name="Finn Walsh")
    teacher.pages.get(f"/documents/{document.id}/original/").getvalue()
    teacher.pages.get(f"/sets/{essays.id}/pairs.csv").getvalue()
    teacher.api("DELETE", f"/submissions/{document.submission_id}")
    administrator.api("PUT", f"/users/{outsider.user.id}/role", {"role": "reviewer"})

    for topic, action in [
        ("uploads", "files.uploaded"),
        ("originals", "original.viewed"),
        ("verdicts", "pair.reviewed"),
        ("exports", "set.pairs_exported"),
        ("deletions", "submission.deleted"),
        ("roles", "user.role_changed"),
    ]:
        assert actions(administrator, topic=topic) == [action]
    assert actions(administrator, q="Teacher escalated") == ["pair.reviewed"]
    assert actions(administrator, q="essay upload") == ["files.uploaded"]
    assert actions(administrator, q=str(document.id)[:8]) == ["original.viewed"]
    assert actions(administrator, actor=administrator.user.id) == ["user.role_changed", "token.created"]
    everything = administrator.pages.get("/dashboard/audit.csv").getvalue().decode()
    assert [name for name in a_class() if name in everything] == []


@pytest.mark.parametrize(
    ("since", "until", "count"),
    [("2026-03-01", "2026-03-01", 1), ("2026-03-02", "9999-12-31", 0), ("0001-01-01", "2026-02-28", 0)],
)
def test_days_are_those_of_the_school(administrator, since, until, count):
    School(pk=1, time_zone="America/Chicago").save()
    AuditEvent.objects.update(created_at=datetime(2026, 3, 2, 3, tzinfo=UTC))
    assert len(actions(administrator, since=since, until=until)) == count


def test_the_export_follows_the_filter_is_safe_to_open_and_is_logged(administrator, teacher):
    teacher.api("POST", "/courses", {"name": "=1+1 café"})
    for answer in (
        administrator.pages.get("/dashboard/audit.csv", {"q": "course.created"}),
        administrator.call("GET", "/audit.csv?q=course.created"),
    ):
        [row] = csv.DictReader(io.StringIO(answer.getvalue().decode("utf-8-sig")))
        assert (row["username"], row["subject_name"]) == ("teacher", "'=1+1 café")
    assert actions(administrator, topic="exports") == ["audit.exported"] * 2
