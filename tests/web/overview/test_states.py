"""What a teacher is told where a report is missing, or says less than it seems to."""

import pytest

from plagcheck.services import jobs, status
from tests.essays import a_class, essay, zipped
from tests.teaching import work
from tests.web.overview.reading import page, texts


def test_a_first_scan_that_ends_while_the_page_is_being_made_is_shown(teacher, monkeypatch):
    document_set, status_of = teacher.new_set(), status.of
    teacher.send(document_set, files={"class.zip": zipped({f"{n}.txt": t for n, t in a_class().items()})})

    def after_the_scan(loaded_before):
        work()
        return status_of(loaded_before)

    monkeypatch.setattr(status, "of", after_the_scan)
    assert "6 submissions" in texts(page(teacher, "set", document_set.id), ".sentence")[0]


def test_a_lone_submission_is_not_called_clear(teacher):
    document_set = teacher.new_set({"Ana Ruiz": essay("ana")})
    assert "nothing to compare it with" in texts(page(teacher, "set", document_set.id), ".sentence")[0]
    teacher.upload(document_set, sources={"Article": essay("article")})
    assert "none is flagged" in texts(page(teacher, "set", document_set.id), ".sentence")[0]


def test_the_summary_says_what_else_was_compared(teacher, essays):
    later = teacher.new_set({"Gita Rao": essay("gita")}, course=essays.course)
    (said,) = texts(page(teacher, "set", later.id), "#summary")
    assert "none is flagged" in said
    assert "Also compared with 6 submissions in other sets" in said


@pytest.mark.parametrize("tab", ["set", "set_map", "set_files"])
def test_a_cancelled_first_scan_is_not_blamed_on_the_files(teacher, tab):
    document_set = teacher.new_set()
    teacher.send(document_set, files={"class.zip": zipped({f"{n}.txt": t for n, t in a_class().items()})})
    jobs.cancel_scan(teacher.user, document_set)
    (said,) = texts(page(teacher, tab, document_set.id), "main")
    assert "Nothing has been checked yet. The scan was cancelled." in said
    assert "at least two" not in said
    assert "could not be" not in said


def test_a_source_is_called_one_and_can_be_read(teacher):
    document_set = teacher.new_set({"Zoe Hart": essay("model")}, sources={"Answer": essay("model")})
    pair, html = document_set.pairs.get(), page(teacher, "set", document_set.id)
    assert texts(html, "#cases .names") == ["Zoe Hart and Answer.txt"]
    assert "with a source" in texts(html, "#cases .who")[0]
    assert "uploaded as a source" in texts(page(teacher, "pair", pair.id), ".notice")[0]
    assert page(teacher, "set_files", document_set.id).css(f"a[href='{pair.b.get_absolute_url()}']")
    assert essay("model")[:40] in page(teacher, "submission", pair.b_id).text()


def test_work_in_another_course_says_which(teacher, essays):
    later = teacher.new_set({"Gita Rao": essay("finn")})
    later.compared_sets.add(essays)
    teacher.upload(later, {"Hal Reed": essay("hal")})
    (said,) = texts(page(teacher, "pair", later.pairs.get().id), ".notice")
    assert said == "Finn Walsh (Essay 1) is from another course: Course of teacher."


def test_one_name_under_two_ids_is_pointed_out(teacher, essays):
    later = teacher.new_set({"Finn Walsh": essay("finn")}, course=essays.course)
    pair = later.pairs.get()
    assert "different students. If" not in page(teacher, "pair", pair.id).text()
    later.pairs.update(own_work="")
    assert "different students. If" in page(teacher, "pair", pair.id).text()


def test_a_reviewer_without_courses_is_shown_the_way_to_the_cases(reviewer, teacher):
    assert "teachers confirm or escalate" in reviewer.pages.get("/").text
    assert "teachers confirm or escalate" not in teacher.pages.get("/").text


def test_the_histogram_and_the_map_follow_scans_and_deletions(teacher, essays):
    def counts():
        summary, window = (teacher.api("GET", f"/sets/{essays.id}/{part}") for part in ("summary", "matrix"))
        return sum(summary["histogram"]), window["total"]

    assert counts() == (6, 6)
    teacher.upload(essays, {"Gita Rao": essay("gita")})
    assert counts() == (7, 7)
    essays.submissions.get(name="Gita Rao").delete()
    assert counts() == (6, 6)
