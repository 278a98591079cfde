"""The pages for a spreadsheet's columns, the settings of a course and the school, and a student's data."""

import io
import zipfile
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from plagcheck.models import Document, DocumentSet, School, Student
from tests.services.test_unpacking import ROWS, add, table
from tests.teaching import work


def test_a_spreadsheets_columns_are_shown_checked_and_corrected(teacher):
    quiz = add(teacher, teacher.new_set(), {"quiz.csv": table(*ROWS)})
    page = reverse("sheet_columns", args=[quiz.sheets.get().id])
    assert teacher.pages.get(page).context["form"].initial == {"names": [0], "answers": [1, 2]}
    for wrong in ({"names": [0]}, {"answers": [9]}, {"names": [1], "answers": [1]}):
        assert teacher.pages.post(page, wrong, follow=True).status_code < 500
        assert not quiz.jobs.exists()
    assert teacher.pages.post(page, {"names": [0], "answers": [2]}).url == reverse(
        "set_files", args=[quiz.id]
    )
    work()
    assert (quiz.sheets.get().answer_columns, teacher.pairs(quiz)) == ([2], {})


def test_a_course_is_renamed_and_gives_its_sets_a_schedule(teacher):
    essays = teacher.new_set()
    page = reverse("course_settings", args=[essays.course_id])
    assert teacher.pages.post(page, {"form": "name", "name": "a\0b"}).context["name_form"].errors
    assert (
        "Geography 10" in teacher.pages.post(page, {"form": "name", "name": "Geography 10"}, follow=True).text
    )
    teacher.pages.post(page, {"form": "schedule", "every": "week", "starts_at": "2999-01-01T07:00"})
    assert teacher.api("GET", f"/sets/{essays.id}")["next_run_at"].startswith("2999-01-01T07:00")
    teacher.pages.post(page, {"form": "schedule", "every": ""})
    assert teacher.api("GET", f"/sets/{essays.id}")["next_run_at"] is None


def test_a_retention_period_that_deletes_sets_at_once_must_be_confirmed(administrator, essays):
    for model in (DocumentSet, Document):
        model.objects.update(created_at=timezone.now() - timedelta(days=400))
    page, chosen = reverse("school_settings"), {"time_zone": "Europe/Paris", "retention_days": 365}
    assert administrator.pages.post(page, chosen | {"retention_days": 3}).context["form"].errors
    asked = administrator.pages.post(page, chosen).text
    assert "1 set is already older" in asked and 'type="checkbox" name="understood"' in asked
    assert School.load().retention_days is None
    administrator.pages.post(page, chosen | {"understood": "on"})
    assert (School.load().retention_days, School.load().time_zone) == (365, "Europe/Paris")


@pytest.fixture
def ben(essays):
    return Student.objects.get(name="Ben Okafor")


def test_an_export_is_described_and_then_downloaded(administrator, ben):
    page = reverse("student_export", args=[ben.id])
    assert "Essay 1" in administrator.pages.get(page).text
    archive = zipfile.ZipFile(io.BytesIO(administrator.pages.post(page).getvalue()))
    assert b"Ben Okafor" in archive.read("student.json")


def test_erasing_waits_for_the_tick(administrator, essays, ben):
    page = reverse("student_erase", args=[ben.id])
    assert "Ben Okafor" in administrator.pages.get(page).text
    administrator.pages.post(page)
    assert essays.submissions.filter(name="Ben Okafor").exists()
    after = administrator.pages.post(page, {"understood": "on"}, follow=True).text
    assert "has been erased" in after and "Okafor" not in after
    assert not essays.submissions.filter(name="Ben Okafor").exists()
