"""Uploads that come one after another, and who is taken for whom."""

import random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from plagcheck.models import Student
from plagcheck.services import on_demand, reading, worker
from tests.essays import essay, zipped
from tests.services.test_deletion import SECRET, places_holding
from tests.services.test_regrouping import merge, split
from tests.teaching import work

ANA_AND_BEN = {("Ana Ruiz", "Ben Okafor")}


def table(*rows):
    return "\n".join(",".join(f'"{cell}"' for cell in row) for row in rows).encode()


def add(teacher, document_set, files):
    teacher.send(document_set, files=files)
    work()
    assert teacher.state(document_set) == "ready"
    return document_set


def test_files_are_read_in_batches_by_their_size_and_none_is_left_out(teacher, monkeypatch):
    monkeypatch.setattr(reading, "BATCH_BYTES", 3 * len(essay(0)))
    document_set = teacher.new_set()
    teacher.send(document_set, files={"class.zip": zipped({f"{n}.txt": essay(n) for n in range(9)})})
    worker.run_next_job()
    assert 2 < document_set.jobs.filter(kind="read").count() < 9
    work()
    assert len(teacher.report(document_set)["submissions"]) == 9


def test_a_copy_that_comes_later_in_a_zip_of_its_own_is_not_taken_for_a_repeat(teacher):
    essays, same = teacher.new_set(), zipped({"essay.txt": essay("ana")})
    for name in ("Ana Ruiz.zip", "Ben Okafor.zip", "Ben Okafor (1).zip"):
        add(teacher, essays, {name: same})
    assert teacher.pairs(essays).keys() == ANA_AND_BEN


def test_equal_answers_without_names_in_two_spreadsheets_are_two_students(teacher):
    quiz = teacher.new_set()
    for day in (4, 5):
        rows = [(f"2026-03-0{day} 10:0{n}:00", essay(seed, 6)) for n, seed in enumerate(("same", day))]
        add(teacher, quiz, {f"day {day}.csv": table(("Timestamp", "Answer"), *rows)})
    assert (len(teacher.report(quiz)["submissions"]), len(teacher.pairs(quiz))) == (4, 1)


def test_answers_under_different_headers_are_compared_in_the_scan_and_on_demand(teacher):
    quiz = teacher.new_set()
    for header, name in (("Answer", "Ana Ruiz"), ("Your essay", "Ben Okafor")):
        rows = (name, essay("same")), (f"Friend of {name}", essay(name))
        add(teacher, quiz, {f"{header}.csv": table(("Name", header), *rows)})
    assert teacher.pairs(quiz).keys() == ANA_AND_BEN
    quiz.refresh_from_db()
    assert on_demand.compare(quiz.pairs.get(score__gt=0.5)).share_a == 1


def test_typing_a_classmates_address_does_not_make_a_copy_ones_own_work(teacher):
    rows = [(name, "ana@example.org", essay("ana")) for name in ("Ana Ruiz", "Ben Okafor")]
    quiz = add(teacher, teacher.new_set(), {"quiz.csv": table(("Name", "Email", "Answer"), *rows)})
    assert teacher.pairs(quiz).keys() == ANA_AND_BEN


@pytest.mark.parametrize(("number", "other"), [("7", "Ana Okafor"), ("20260007", "Ben Okafor")])
def test_a_number_that_another_class_uses_too_does_not_join_two_students(teacher, number, other):
    first = teacher.new_set()
    second = teacher.new_set(course=first.course, name="Essay 2")
    for quiz, name in ((first, "Ana Ruiz"), (second, other)):
        add(teacher, quiz, {"q.csv": table(("Name", "Student no", "Answer"), (name, number, essay("ana")))})
    assert (len(teacher.pairs(second)), Student.objects.count()) == (1, 2)


def test_a_student_known_by_another_kind_of_id_is_not_flagged_against_her_draft(teacher):
    drafts = add(
        teacher, teacher.new_set(), {"12-34 - Ana Ruiz - Mar 4, 2026 926 PM - a.txt": essay(1).encode()}
    )
    form = table(("Name", "Email", "Answer"), ("Ana Ruiz", "ana@example.org", essay(1)))
    for name in ("Finals", "Resits"):
        report = teacher.report(
            add(teacher, teacher.new_set(course=drafts.course, name=name), {"f.csv": form})
        )
        assert not report["pairs"] and "probable" in [pair["own_work"] for pair in report["own_work"]]


def test_a_turkish_name_in_capitals_is_the_same_student(teacher):
    drafts = teacher.new_set({"IŞIL YILDIZ": essay(1)})
    assert not teacher.pairs(teacher.new_set({"Işıl Yıldız": essay(1)}, course=drafts.course))
    assert teacher.api("GET", f"/sets/{drafts.id}/files?q=yıldız")["count"] == 1


def test_a_revised_file_brings_a_hint_to_merge_and_then_one_student_remains(teacher, essays):
    teacher.upload(essays, {"Finn Walsh": essay("finn") + " Revised."})
    [hint] = teacher.report(essays)["notes"]
    assert "“Finn Walsh (2)”" in hint and "merge" in hint
    merge(teacher, essays, "Finn Walsh", "Finn Walsh (2)")
    assert teacher.report(essays)["notes"] == []
    assert not teacher.pairs(teacher.new_set({"Finn Walsh": essay("finn")}, course=essays.course))


def test_a_split_parts_the_students_that_a_merge_joined(teacher, administrator, essays):
    merge(teacher, essays, "Finn Walsh", "Dev Patel")
    split(teacher, essays, "Finn Walsh", "Dev Patel.txt", "Dev Patel")
    for student in Student.objects.filter(name="Dev Patel"):
        administrator.api("POST", f"/students/{student.id}/erase")
    work()
    names = {submission["name"] for submission in teacher.report(essays)["submissions"]}
    assert "Finn Walsh" in names and "Dev Patel" not in names


def test_very_long_and_odd_names_are_stored(teacher):
    rng = random.Random(0)
    long = "".join(chr(rng.randrange(0x20000, 0x2A000)) for _ in range(3000))  # too random to compress
    hangul = "".join(chr(rng.randrange(0xAC00, 0xD7A3)) for _ in range(590))
    roster = f'submission_1:\n  :submitters:\n  - :name: "{long}\\0"\n    :sid: {long}'
    members = {
        "g/submission_metadata.yml": roster,
        "g/submission_1/a.txt": essay(1),
        "E_a_attempt_2026-03-04-21-26-05.txt": f"Name: Ana ({long})\n{essay(2)}",
        f"{hangul}.txt": essay(3),
    }
    essays = add(teacher, teacher.new_set(), {"upload.zip": zipped(members)})
    assert len(teacher.report(essays)["submissions"]) == 3
    assert all(len(row.name.encode()) < 2000 for row in essays.submissions.all())
    assert all(len((row.name_key + row.identifier).encode()) < 2600 for row in Student.objects.all())


ROWS = [
    ("Name", "Why?", "How?"),
    ("Ana Ruiz", essay(1, 6), essay(4, 6)),
    ("Ben Okafor", f"{essay(1, 6)} {SECRET}", essay(5, 6)),
    ("Chloe Martin", "", ""),
]
LATER_ROWS = [*ROWS[:3], ("Chloe Martin", essay(2, 6), essay(6, 6)), ("Dev Patel", essay(3, 6), essay(6, 6))]


@pytest.mark.parametrize("corrected_first", [True, False])
def test_corrected_columns_hold_for_every_export_of_a_spreadsheet(teacher, corrected_first):
    def correct():
        body = {"name_columns": [0], "answer_columns": [1]}
        teacher.api("PUT", f"/sheets/{quiz.sheets.latest('created_at').id}/columns", body)
        work()

    quiz = add(teacher, teacher.new_set(), {"quiz.csv": table(*ROWS)})
    teacher.review(teacher.pairs(quiz)["Ana Ruiz", "Ben Okafor"], "dismissed")
    if corrected_first:
        correct()
    add(teacher, quiz, {"quiz (1).csv": table(*LATER_ROWS)})
    if not corrected_first:
        correct()
    report = teacher.report(quiz)
    assert [submission["files"] for submission in report["submissions"]] == [["Why?.txt"]] * 4
    assert [(pair["verdict"], pair["since_review"]) for pair in report["pairs"]] == [("dismissed", None)]
    assert not report["not_checked"]  # Chloe has answered since


def test_files_of_one_name_in_one_upload_are_each_accounted_for(teacher):
    sheets = [table(("Name", "Answer"), (name, essay(1))) for name in ("Ana Ruiz", "Ben Okafor")]
    sent = [SimpleUploadedFile("quiz.csv", sheet) for sheet in sheets]
    sent += [SimpleUploadedFile("essay.docx", b"PK\x03\x04" + end) for end in (b"a", b"b")]
    quiz = teacher.new_set()
    teacher.client.post(f"/api/v1/sets/{quiz.id}/files", {"files": sent})
    work()
    body = {"name_columns": [0], "answer_columns": [1]}
    teacher.api("PUT", f"/sheets/{quiz.sheets.first().id}/columns", body)
    work()
    assert teacher.pairs(quiz).keys() == ANA_AND_BEN
    assert {row["file"] for row in teacher.report(quiz)["not_checked"]} == {"essay.docx", "essay (2).docx"}


def test_a_draft_and_a_final_in_one_upload_bring_a_hint_to_merge(teacher):
    essays = teacher.new_set({"Ana Ruiz draft": essay(1), "Ana Ruiz final": essay(1), "Ben Okafor": essay(2)})
    [hint] = teacher.report(essays)["notes"]
    assert hint.startswith("“Ana Ruiz draft” and “Ana Ruiz final”") and "merge" in hint
    merge(teacher, essays, "Ana Ruiz final", "Ana Ruiz draft")
    assert teacher.report(essays)["notes"] == []


def test_deleting_an_answer_takes_every_export_that_holds_it(teacher):
    quiz = add(teacher, teacher.new_set(), {"quiz.csv": table(*ROWS)})
    add(teacher, quiz, {"quiz.csv": table(ROWS[0], *LATER_ROWS[2:])})
    teacher.api("DELETE", f"/submissions/{quiz.submissions.get(name='Ben Okafor').id}")
    work()
    assert places_holding("zebrafish", "Okafor") == set()


@pytest.mark.parametrize("erased", [True, False])
def test_a_name_goes_from_refusals_and_notes_too(teacher, administrator, erased):
    members = {
        "Ben Okafor/essay.txt": essay(1),
        "Ben Okafor/notes.zip": b"PK\x03\x04 cut off",
        "Ana Ruiz/essay.txt": essay(2),
        "Ana Ruiz/notes.zip": b"PK\x03\x04 cut off",
        "Dev Patel/essay.txt": essay(3),
    }
    essays = add(teacher, teacher.new_set(), {"upload.zip": zipped(members)})
    essays.layout_notes = ["It is not clear that a folder (“Ben Okafor”) is one student's."]
    essays.save(update_fields=["layout_notes"])
    if erased:
        administrator.api("POST", f"/students/{Student.objects.get(name='Ben Okafor').id}/erase")
    else:
        teacher.api("DELETE", f"/submissions/{essays.submissions.get(name='Ben Okafor').id}")
    work()
    assert places_holding("Okafor") == set()
    assert [row["file"] for row in teacher.report(essays)["not_checked"]] == ["upload.zip/Ana Ruiz/notes.zip"]


def folders(*students):
    return {f"{who}/{file}.txt": essay(who + file) for who in students for file in ("essay", "notes")}


def test_files_that_came_alone_are_known_when_they_come_again_in_a_students_folder(teacher):
    document_set = add(teacher, teacher.new_set(), {"a.zip": zipped(folders("Ana Ruiz", "Ben Okafor"))})
    add(teacher, document_set, {"b.zip": zipped(folders("Ana Ruiz", "Ben Okafor", "Cy Young", "Di Lane"))})
    assert (document_set.documents.count(), teacher.pairs(document_set)) == (8, {})


def test_equal_files_in_one_folder_are_both_kept_for_a_split_to_part(teacher):
    files = folders("Cy Young", "Di Lane") | {
        "Mr Smith/1.txt": essay("copy"),
        "Mr Smith/2.txt": essay("copy"),
    }
    document_set = add(teacher, teacher.new_set(), {"a.zip": zipped(files)})
    add(teacher, document_set, {"again.zip": zipped(files)})
    kept = document_set.submissions.get(name="Mr Smith").documents
    assert sorted(kept.values_list("name", flat=True)) == ["1.txt", "2.txt"]
