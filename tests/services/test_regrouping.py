import csv
import io

import pytest

from plagcheck import intake
from plagcheck.models import Document, Text
from plagcheck.services import housekeeping
from tests.essays import LIFTED, essay, zipped
from tests.teaching import work


def id_of(essays, name):
    return str(essays.submissions.get(name=name).id)


def merge(teacher, essays, kept, other):
    teacher.api("POST", f"/submissions/{id_of(essays, kept)}/merge", {"others": [id_of(essays, other)]})
    work()


def split(teacher, essays, name, file, new_name):
    body = {"name": new_name, "documents": [str(essays.documents.get(name=file).id)]}
    teacher.api("POST", f"/submissions/{id_of(essays, name)}/split", body)
    work()


def verdicts(teacher, essays):
    return {names: pair["verdict"] for names, pair in teacher.pairs(essays).items()}


def test_merged_files_are_not_compared_with_each_other_until_split(teacher, essays):
    merge(teacher, essays, "Ana Ruiz", "Ben Okafor")
    assert teacher.pairs(essays).keys() == {("Chloe Martin", "Dev Patel")}
    split(teacher, essays, "Ana Ruiz", "Ben Okafor.txt", "Ben Okafor")
    assert ("Ana Ruiz", "Ben Okafor") in teacher.pairs(essays)


def test_a_verdict_follows_its_evidence_through_a_merge_and_a_split(teacher, essays):
    pair = teacher.pairs(essays)["Chloe Martin", "Dev Patel"]
    teacher.review(pair, "confirmed")
    merge(teacher, essays, "Finn Walsh", "Dev Patel")
    assert verdicts(teacher, essays) == {
        ("Ana Ruiz", "Ben Okafor"): None,
        ("Chloe Martin", "Finn Walsh"): "confirmed",
    }
    split(teacher, essays, "Finn Walsh", "Dev Patel.txt", "Dev")
    after = teacher.pairs(essays)["Chloe Martin", "Dev"]
    assert (after["id"], after["verdict"], after["since_review"]) == (pair["id"], "confirmed", None)


def test_a_reviewed_pair_stays_listed_with_its_evidence_when_its_sides_become_one(teacher, essays):
    pair = teacher.pairs(essays)["Ana Ruiz", "Ben Okafor"]
    teacher.review(pair, "dismissed")
    merge(teacher, essays, "Ana Ruiz", "Ben Okafor")
    after = teacher.pairs(essays)["Ana Ruiz", "Ben Okafor"]
    assert (after["verdict"], after["since_review"], after["words"]) == ("dismissed", "gone", pair["words"])
    split(teacher, essays, "Ana Ruiz", "Ben Okafor.txt", "Ben Okafor")
    again = teacher.pairs(essays)["Ana Ruiz", "Ben Okafor"]
    assert (again["id"], again["since_review"], again["flagged"]) == (pair["id"], None, True)


def test_a_dismissed_pair_whose_passages_grow_returns_to_the_queue(teacher, essays):
    teacher.review(teacher.pairs(essays)["Chloe Martin", "Dev Patel"], "dismissed")
    teacher.upload(essays, {"Second part": essay("chloe")})
    merge(teacher, essays, "Dev Patel", "Second part")
    assert teacher.pairs(essays)["Chloe Martin", "Dev Patel"]["since_review"] == "grew"
    assert essays.pairs.listed(essays.options).undecided().count() == 2


def test_a_name_that_is_taken_is_refused(teacher, essays):
    path = f"/submissions/{id_of(essays, 'Ana Ruiz')}/name"
    assert teacher.call("PUT", path, {"name": "Ben Okafor"}).status_code == 400
    teacher.api("PUT", path, {"name": "Ana R."})
    work()
    assert ("Ana R.", "Ben Okafor") in teacher.pairs(essays)


def test_a_file_marked_as_a_handout_counts_for_nothing_and_can_come_back(teacher, essays):
    path = f"/documents/{essays.documents.get(name='Dev Patel.txt').id}/role"
    for role, pairs in (("handout", 1), ("submission", 2)):
        teacher.api("PUT", path, {"role": role})
        work()
        assert len(teacher.pairs(essays)) == pairs


def test_a_students_next_file_does_not_follow_one_marked_as_a_handout(teacher, essays):
    folder = "Gita Rao_77_assignsubmission_file"
    teacher.send(essays, files={"a.zip": zipped({f"{folder}/prompt.txt": LIFTED})})
    work()
    teacher.api(
        "PUT", f"/documents/{essays.documents.get(name__endswith='prompt.txt').id}/role", {"role": "handout"}
    )
    teacher.send(essays, files={"b.zip": zipped({f"{folder}/essay.txt": essay("finn")})})
    work()
    assert any("Finn Walsh" in names for names in teacher.pairs(essays))


@pytest.fixture
def quiz(teacher):
    out = io.StringIO()
    rows = csv.writer(out)
    rows.writerow(["Name", "Why?", "How?"])
    for name, why, how in (
        ("Ana Ruiz", 1, 4),
        ("Ben Okafor", 1, 5),
        ("Dev Patel", 2, 6),
        ("Finn Walsh", 3, 6),
    ):
        rows.writerow([name, essay(why, 6), essay(how, 6)])
    document_set = teacher.new_set()
    document_set.file = {"quiz.csv": out.getvalue().encode()}
    teacher.send(document_set, files=document_set.file)
    work()
    return document_set


def test_columns_can_be_corrected_and_verdicts_on_the_rest_stay(teacher, quiz):
    teacher.review(teacher.pairs(quiz)["Ana Ruiz", "Ben Okafor"], "dismissed")
    assert len(teacher.pairs(quiz)) == 2
    [sheet] = teacher.api("GET", f"/sets/{quiz.id}/sheets")["items"]
    teacher.api("PUT", f"/sheets/{sheet['id']}/columns", {"name_columns": [0], "answer_columns": [1]})
    work()
    teacher.send(quiz, files=quiz.file)  # the same export again must not bring the other column back
    work()
    assert verdicts(teacher, quiz) == {("Ana Ruiz", "Ben Okafor"): "dismissed"}
    assert teacher.pairs(quiz)["Ana Ruiz", "Ben Okafor"]["since_review"] is None
    assert (quiz.documents.count(), quiz.sheets.get().answer_columns) == (4, [1])


def test_a_better_reader_reads_old_files_again(teacher, essays, monkeypatch):
    Text.objects.filter(document__name="Ben Okafor.txt").update(content="garbled by the old reader")
    monkeypatch.setattr(intake, "READER_VERSION", intake.READER_VERSION + 1)
    housekeeping.now_and_then()
    work()
    assert Document.objects.get(name="Ben Okafor.txt").text.content.split() == essay("ana").split()
    assert Text.objects.count() == 7  # a new version only where the text differs
    assert ("Ana Ruiz", "Ben Okafor") in teacher.pairs(essays)
