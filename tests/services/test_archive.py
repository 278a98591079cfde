import json
from datetime import timedelta

import pytest
from django.core import mail
from django.utils import timezone

from plagcheck.models import School
from plagcheck.services import files, notifications, sample, schedules
from tests.essays import a_class, essay, zipped
from tests.teaching import work

LATER = {"Gita Rao": essay("finn"), "Hal Berg": essay("hal"), "Ida Nagy": essay("ida")}
ACROSS = {("Finn Walsh (Essay 1)", "Gita Rao")}


def test_a_set_is_compared_with_its_course_but_archive_not_with_archive(teacher, essays):
    later = teacher.new_set(LATER, course=essays.course, name="Essay 2")
    assert teacher.pairs(later).keys() == ACROSS
    teacher.api("PATCH", f"/sets/{later.id}", {"compares_with_course": False})
    work()
    assert teacher.pairs(later) == {}


def test_late_work_joins_the_archive_and_a_damaged_index_is_built_again(teacher, essays):
    teacher.upload(essays, {"Lea Late": essay("hal")})
    both = ACROSS | {("Hal Berg", "Lea Late (Essay 1)")}
    later = teacher.new_set(LATER, course=essays.course, name="Essay 2")
    assert teacher.pairs(later).keys() == both
    files.store_bytes(essays.scan.index_stored_as, b"damaged")
    teacher.upload(later, {"Max Late": essay("max")})
    assert (teacher.state(later), teacher.pairs(later).keys()) == ("ready", both)


def test_another_course_is_compared_only_when_picked_and_only_ones_own(teacher, outsider, essays):
    later = teacher.new_set(LATER, name="Essay 2")
    assert teacher.pairs(later) == {}
    teacher.api("PATCH", f"/sets/{later.id}", {"compared_sets": [str(essays.id)]})
    work()
    assert teacher.pairs(later).keys() == ACROSS
    theirs = outsider.new_set(LATER)
    assert (
        outsider.call("PATCH", f"/sets/{theirs.id}", {"compared_sets": [str(essays.id)]}).status_code == 404
    )


def test_a_match_in_an_unseen_course_shows_only_the_course(outsider, essays):
    School.objects.create(shares_archive=True)
    report = outsider.report(outsider.new_set(LATER))
    [pair] = report["pairs"]
    assert (pair["a"], essays.course.name in pair["b"]) == ("Gita Rao", True)
    assert all(passage["a"] and passage["b"] is None for passage in pair["passages"])
    assert "Finn" not in json.dumps(report)
    outsider.review(pair, "escalated")


def test_sample_classes_stay_out_of_the_archive(teacher, outsider):
    School.objects.create(shares_archive=True)
    first = sample.create(teacher.user)
    work()
    second = sample.create(outsider.user)
    work()
    assert outsider.pairs(second).keys() == teacher.pairs(first).keys()


@pytest.fixture
def finals(teacher, essays):
    texts = {
        "WALSH, Finn": essay("finn") + " The end.",
        "Eunji Park": essay("eunji"),
        "Hal Berg": essay("hal"),
    }
    return teacher.new_set(texts, course=essays.course, name="Finals")


def test_finals_are_not_flagged_against_drafts(teacher, finals):
    report = teacher.report(finals)
    assert report["pairs"] == []
    assert [pair["own_work"] for pair in report["own_work"]] == ["probable", "probable"]


def test_a_link_by_name_can_be_undone(teacher, finals):
    teacher.api("POST", f"/submissions/{finals.submissions.get(name='Eunji Park').id}/unlink")
    work()
    assert teacher.pairs(finals).keys() == {("Eunji Park", "Eunji Park (Essay 1)")}


def canvas(teacher, course, **essays_by_id):
    document_set = teacher.new_set(course=course)
    export = {f"ruizana_{key[2:]}_88{key[2:]}_essay.txt": text for key, text in essays_by_id.items()}
    teacher.send(document_set, files={"submissions.zip": zipped(export)})
    work()
    return document_set


def test_a_platform_id_makes_the_link_certain_and_keeps_namesakes_apart(teacher):
    drafts = canvas(teacher, None, id5012=essay("one"), id5013=essay("two"))
    report = teacher.report(canvas(teacher, drafts.course, id5012=essay("one"), id5013=essay("one")))
    assert [pair["own_work"] for pair in report["own_work"]] == ["certain"]
    assert len(report["pairs"]) == 2  # the namesake, with the final and with the draft


def test_a_scheduled_run_flags_the_earlier_side_too_and_notifies_once(teacher, essays, settings):
    settings.MAIL_IS_SET_UP = True
    teacher.review(teacher.pairs(essays)["Ana Ruiz", "Ben Okafor"], "dismissed")
    teacher.api("PUT", f"/sets/{essays.id}/schedule", {"every": "day"})
    teacher.new_set(LATER, course=essays.course, name="Essay 2")
    for days in (1, 2):
        schedules.start_due(timezone.now() + timedelta(days=days, minutes=1))
        work()
        notifications.send_waiting_mail()
    pairs = teacher.pairs(essays)
    assert ("Finn Walsh", "Gita Rao (Essay 2)") in pairs
    assert pairs["Ana Ruiz", "Ben Okafor"]["verdict"] == "dismissed"
    assert [news["new_pairs"] for news in teacher.api("GET", "/notifications")["items"]] == [1]
    [message] = mail.outbox
    assert not any(word in message.body for word in ("Finn", "Gita", essay("finn").split()[0]))
    history = teacher.api("GET", f"/sets/{essays.id}/scans")["items"]
    assert [(scan["trigger"], scan["added"], scan["dropped"]) for scan in history] == [
        ("schedule", 1, 0),
        ("upload", 2, 0),
    ]


def test_two_sets_that_cite_each_other_do_not_scan_for_ever(teacher, essays):
    later = teacher.new_set(a_class(), course=essays.course)
    for document_set in (essays, later, essays, later):
        teacher.api("POST", f"/sets/{document_set.id}/scans")
        work()
    assert (essays.scans.count(), later.scans.count()) == (2, 1)
