from datetime import timedelta

import pytest
from django.utils import timezone

from plagcheck.models import Case, Comment, School
from tests.dashboard.raising import raise_case, student
from tests.essays import essay


def queue(person, **filters):
    """The ids in the queue, which the page and the API must agree on."""
    on_page = [row.id for row in person.pages.get("/dashboard/", filters).context["page"]]
    assert [row["id"] for row in person.client.get("/api/v1/cases", filters).json()["items"]] == [
        *map(str, on_page)
    ]
    return on_page


def test_the_queue_filters_by_status_course_teacher_assignee_and_age(
    reviewer, teacher, outsider, essays, case
):
    closed = raise_case(teacher, essays, "Chloe Martin", "Dev Patel")
    other_set = outsider.new_set({"Gail Moss": essay(1), "Hal Reed": essay(1), "Ivy Lund": essay(2)})
    old = raise_case(outsider, other_set, "Gail Moss", "Hal Reed", verdict="confirmed")
    Case.objects.filter(id=old.id).update(created_at=timezone.now() - timedelta(days=8))
    reviewer.api("POST", f"/cases/{closed.id}/close", {"outcome": "upheld"})
    reviewer.api("PUT", f"/cases/{case.id}/assignee", {"assignee_id": str(reviewer.user.id)})

    for filters, expected in [
        ({}, [old, case]),
        ({"status": "escalated"}, [case]),
        ({"status": "confirmed"}, [old]),
        ({"status": "closed"}, [closed]),
        ({"status": "not_upheld"}, []),
        ({"status": "all", "course": essays.course_id}, [closed, case]),
        ({"teacher": outsider.user.id}, [old]),
        ({"assigned": "me"}, [case]),
        ({"assigned": "nobody"}, [old]),
        ({"min_days": 7}, [old]),
        ({"min_days": 14}, []),
    ]:
        assert queue(reviewer, **filters) == [row.id for row in expected], filters
    counts = reviewer.pages.get("/dashboard/").context["counts"]
    assert counts == {"open": 2, "unassigned": 1, "mine": 1, "waiting_long": 0}


@pytest.mark.parametrize("filters", [{"course": "x"}, {"status": "\0"}, {"min_days": "9" * 30}])
def test_a_bad_filter_finds_nothing_and_says_so(reviewer, case, filters):
    page = reviewer.pages.get("/dashboard/", filters)
    assert page.context["form"].errors
    assert not page.context["rows"]
    assert reviewer.client.get("/api/v1/cases", filters).status_code == 422


def test_the_teacher_sees_the_outcome_and_not_the_discussion(reviewer, teacher, case):
    path = case.get_absolute_url()
    reviewer.pages.post(f"{path}assign/", {"assignee": reviewer.user.id})
    reviewer.pages.post(f"{path}comment/", {"text": "<b>Between us</b>"})
    reviewer.pages.post(f"{path}close/", {"outcome": "not_upheld", "note": "Shared lab notes."})

    history = reviewer.api("GET", f"/cases/{case.id}/history")["items"]
    assert [entry["kind"] for entry in history] == ["verdict", "assigned", "comment", "closed"]
    assert "&lt;b&gt;Between us" in reviewer.pages.get(path).text
    teachers_page = teacher.pages.get(case.pair.get_absolute_url()).text
    assert "Not upheld" in teachers_page
    assert "Shared lab notes." in teachers_page
    assert "Between us" not in teachers_page


def test_a_second_outcome_does_not_overwrite_the_first(reviewer, administrator, case):
    reviewer.api("POST", f"/cases/{case.id}/close", {"outcome": "upheld"})
    late = administrator.pages.post(f"{case.get_absolute_url()}close/", {"outcome": "not_upheld"})
    assert "already closed" in late.text
    assert reviewer.api("GET", f"/cases/{case.id}")["outcome"] == "upheld"


def test_reopening_takes_back_the_outcome_and_keeps_its_note(reviewer, case):
    reviewer.api("POST", f"/cases/{case.id}/close", {"outcome": "upheld", "note": "Resubmit."})
    reopened = reviewer.api("POST", f"/cases/{case.id}/reopen")
    assert (reopened["outcome"], reopened["outcome_note"], reopened["closed_at"]) == (None, "", None)
    assert "Resubmit." in Comment.objects.get().text


def test_only_a_dismissed_pair_can_be_closed_as_withdrawn(reviewer, teacher, case):
    assert reviewer.call("POST", f"/cases/{case.id}/close", {"outcome": "withdrawn"}).status_code == 400
    teacher.review({"id": case.pair_id}, "dismissed")
    assert queue(reviewer, status="dismissed") == [case.id]
    reviewer.pages.post(f"{case.get_absolute_url()}close/", {"outcome": "withdrawn"})
    assert queue(reviewer, status="withdrawn") == [case.id]


def test_cases_are_held_only_by_active_reviewers(administrator, reviewer, teacher, case):
    path = f"/cases/{case.id}/assignee"
    assert reviewer.call("PUT", path, {"assignee_id": str(teacher.user.id)}).status_code == 400
    assert (
        reviewer.api("PUT", path, {"assignee_id": str(reviewer.user.id)})["assignee"]["username"]
        == "reviewer"
    )
    administrator.api("POST", f"/users/{reviewer.user.id}/deactivate", {})
    assert queue(administrator, assigned="nobody") == [case.id]


def test_a_reviewer_sees_both_sides_of_a_case_across_courses(reviewer, teacher, outsider, essays):
    School(pk=1, shares_archive=True).save()
    later = outsider.new_set({"Gail Moss": essay("eunji"), "Hal Reed": essay(1)})
    [pair] = outsider.pairs(later).values()
    outsider.review(pair, "escalated")
    [listed] = reviewer.api("GET", "/cases")["items"]
    assert (listed["a"], listed["b"]) == ("Gail Moss", "Eunji Park (Essay 1)")


def test_an_erased_case_keeps_its_verdict_and_takes_no_new_words(administrator, case):
    administrator.api("POST", f"/cases/{case.id}/comments", {"text": "Ben Okafor admits it."})
    administrator.api("POST", f"/students/{student('Ben Okafor').id}/erase")
    page = administrator.pages.get(case.get_absolute_url()).text
    assert "Evidence erased" in page
    assert "escalated the pair" in page
    assert [word for word in ("Okafor", "sat together", "admits") if word in page] == []

    assert administrator.call("POST", f"/cases/{case.id}/comments", {"text": "Ben"}).status_code == 400
    assert (
        administrator.call(
            "POST", f"/cases/{case.id}/close", {"outcome": "upheld", "note": "Ben"}
        ).status_code
        == 400
    )
    assert administrator.api("POST", f"/cases/{case.id}/close", {"outcome": "not_upheld"})["closed_at"]
