import io
import json
import zipfile
from datetime import timedelta

import pytest
from django.conf import settings
from django.db import connection
from django.utils import timezone

from plagcheck.models import Case, Comment, Document, DocumentSet, Pair, Review, School, Student
from plagcheck.services import files, housekeeping, jobs, scans
from tests.essays import a_class, essay
from tests.teaching import work

SECRET = "zebrafish quietly juggle marmalade"
TEXTS = a_class() | {"Ben Okafor": f"{essay('ana')} {SECRET}."}


def places_holding(*phrases):
    """The tables and stored files that hold any of the phrases."""
    contents = {name: files.read_bytes(name).decode("latin-1") for name in files.names_in("")}
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            contents[table] = repr(cursor.fetchall())
    return {place for place, content in contents.items() if any(phrase in content for phrase in phrases)}


@pytest.fixture
def essays(teacher):
    return teacher.new_set(TEXTS)


@pytest.fixture
def ben(essays):
    return essays.submissions.get(name="Ben Okafor")


@pytest.mark.parametrize("kind", ["documents", "submissions", "sets", "courses"])
def test_deleting_leaves_no_trace_even_before_the_next_scan(teacher, essays, ben, kind):
    later = teacher.new_set({"Gita Rao": essay("ana")})
    teacher.api("PATCH", f"/sets/{later.id}", {"compared_sets": [str(essays.id)]})
    work()
    teacher.review(teacher.pairs(later)["Ben Okafor (Essay 1)", "Gita Rao"], "dismissed", "Okafor explained")
    assert len(places_holding("zebrafish", "Okafor")) > 5
    row = {"documents": ben.documents.get(), "submissions": ben, "sets": essays, "courses": essays.course}[
        kind
    ]
    teacher.api("DELETE", f"/{kind}/{row.id}")
    files.empty_trash()
    assert places_holding("zebrafish", "Okafor") == set()
    work()
    assert places_holding("zebrafish", "Okafor") == set()
    assert teacher.state(later) == "ready"


@pytest.mark.parametrize("verdict", ["confirmed", "escalated"])
def test_a_case_blocks_deletion_unless_it_was_not_upheld(teacher, essays, ben, verdict):
    pair = teacher.pairs(essays)["Ana Ruiz", "Ben Okafor"]
    teacher.review(pair, verdict)
    for path in (
        f"documents/{ben.documents.get().id}",
        f"submissions/{ben.id}",
        f"sets/{essays.id}",
        f"courses/{essays.course_id}",
    ):
        answer = teacher.call("DELETE", f"/{path}")
        assert (answer.status_code, "case" in answer.json()["detail"]) == (400, True)
    Case.objects.update(closed_at=timezone.now(), outcome=Case.Outcome.UPHELD)
    assert teacher.call("DELETE", f"/sets/{essays.id}").status_code == 400
    Case.objects.update(outcome=Case.Outcome.NOT_UPHELD)
    teacher.api("DELETE", f"/sets/{essays.id}")


def test_a_case_in_another_course_blocks_deletion_too(teacher, outsider, essays, ben):
    School.objects.create(shares_archive=True)
    for pair in outsider.pairs(outsider.new_set({"Gita Rao": essay("ana")})).values():
        outsider.review(pair, "escalated")
    assert teacher.call("DELETE", f"/submissions/{ben.id}").status_code == 400


def test_a_scan_under_way_cannot_bring_deleted_work_back(teacher, essays, ben, tmp_path):
    scans.forget_caches(essays)
    teacher.api("POST", f"/sets/{essays.id}/scans")

    def delete_midway(_progress):
        teacher.call("DELETE", f"/submissions/{ben.id}")

    with pytest.raises(jobs.Superseded):
        scans.run(jobs.claim_next(), tmp_path, delete_midway)
    work()
    assert places_holding("zebrafish", "Okafor") == set()
    assert teacher.pairs(essays).keys() == {("Chloe Martin", "Dev Patel")}


def test_deleting_one_answer_takes_the_spreadsheet_that_holds_it(teacher):
    quiz = teacher.new_set()
    rows = [f"{name},{essay(name, 6)}" for name in ("Ana Ruiz", "Dev Patel")]
    teacher.send(
        quiz,
        files={"quiz.csv": "\n".join(["Name,Answer", *rows, f"Ben Okafor,{SECRET} {essay(1, 6)}"]).encode()},
    )
    work()
    teacher.api("DELETE", f"/submissions/{quiz.submissions.get(name='Ben Okafor').id}")
    work()
    assert places_holding("zebrafish", "Okafor") == set()
    assert len(teacher.report(quiz)["submissions"]) == 2


def test_erasure_takes_a_spreadsheet_that_could_not_be_cut_into_answers(administrator):
    quiz = administrator.new_set(TEXTS)
    rows = ["Name,Answer,Mark", f"Ben Okafor,{SECRET} in the dark, and so on,7", "Dev Patel,None today,3"]
    administrator.send(quiz, files={"quiz.csv": "\n".join(rows).encode()})
    work()
    assert quiz.sheets.exists()
    assert len(administrator.report(quiz)["not_checked"]) == 1
    erase(administrator, "Ben Okafor")
    assert places_holding("zebrafish", "Okafor") == set()


def erase(administrator, name):
    administrator.api("POST", f"/students/{Student.objects.get(name=name).id}/erase")
    work()


def test_erasure_leaves_only_the_verdict_and_its_date(teacher, administrator, essays):
    pair = teacher.pairs(essays)["Ana Ruiz", "Ben Okafor"]
    teacher.review(pair, "escalated", f"Okafor wrote {SECRET}")
    Comment.objects.create(case=Case.objects.get(), author=administrator.user, text=SECRET)
    Case.objects.update(outcome_note=SECRET)
    reviewed_at = Review.objects.get().created_at
    erase(administrator, "Ben Okafor")
    assert places_holding("zebrafish", "Okafor") == set()
    left = teacher.pairs(essays)["Ana Ruiz", "Erased submission"]
    assert (left["id"], left["verdict"], left["since_review"]) == (pair["id"], "escalated", "erased")
    assert (left["passages"], left["terms"], Review.objects.get().created_at) == ([], [], reviewed_at)
    assert teacher.pages.get(Pair.objects.get(id=pair["id"]).get_absolute_url()).status_code == 200


def test_erasure_reaches_a_submission_that_was_merged_away(teacher, administrator, essays, ben):
    teacher.upload(essays, {"Okafor again": TEXTS["Ben Okafor"] + " Again."})
    again = essays.submissions.get(name="Okafor again")
    teacher.review(teacher.pairs(essays)["Ben Okafor", "Okafor again"], "dismissed", SECRET)
    teacher.api("POST", f"/submissions/{ben.id}/merge", {"others": [str(again.id)]})
    work()
    erase(administrator, "Ben Okafor")
    assert places_holding("zebrafish", "Okafor") == set()


@pytest.mark.django_db(transaction=True)
def test_erased_words_are_not_left_in_the_database_files(teacher, administrator, essays):
    erase(administrator, "Ben Okafor")
    # With PostgreSQL there are no such files here; its own vacuum reclaims the rows.
    assert not any(b"zebrafish" in path.read_bytes() for path in settings.DATA_DIR.glob("test.sqlite3*"))
    assert places_holding("zebrafish") == set()


def test_an_export_holds_the_students_data_and_nobody_elses(teacher, administrator, essays):
    teacher.review(teacher.pairs(essays)["Ana Ruiz", "Ben Okafor"], "confirmed", "spoke to both")
    answer = administrator.call("GET", f"/students/{Student.objects.get(name='Ben Okafor').id}/export")
    archive = zipfile.ZipFile(io.BytesIO(answer.getvalue()))
    [submission] = json.loads(archive.read("student.json"))["submissions"]
    assert archive.read(submission["documents"][0]["file"]).decode() == TEXTS["Ben Okafor"]
    assert submission["matches"][0]["reviews"][0]["note"] == "spoke to both"
    assert submission["matches"][0]["passages"][0]["text"] in archive.namelist()
    assert b"Ana" not in archive.read("student.json")


def test_retention_keeps_everything_by_default_and_never_a_case_or_recent_work(teacher, essays):
    with_case, recent = teacher.new_set(a_class()), teacher.new_set(a_class())
    teacher.review(teacher.pairs(with_case)["Ana Ruiz", "Ben Okafor"], "confirmed")
    long_ago = timezone.now() - timedelta(days=400)
    DocumentSet.objects.update(created_at=long_ago)
    Document.objects.exclude(id=recent.documents.first().id).update(created_at=long_ago)
    housekeeping.now_and_then()
    assert DocumentSet.objects.count() == 3
    School.objects.create(retention_days=365)
    housekeeping.now_and_then()
    work()
    assert set(DocumentSet.objects.all()) == {with_case, recent}
    assert places_holding("zebrafish") == set()
