import re

import pytest
from django.test import Client

from plagcheck.models import ApiToken, AuditEvent, Membership, User
from tests.people.visiting import PASSWORD, is_signed_in, sign_in, with_password


def roles(course):
    return dict(Membership.objects.filter(course=course).values_list("user__username", "role"))


def test_a_token_is_shown_once_stored_hashed_and_revocable(teacher):
    secret = re.search(r"pc_[\w-]+", teacher.pages.post("/account/tokens/", {"name": "Script"}).text)[0]
    script = Client(headers={"Authorization": f"Bearer {secret}"})
    assert script.get("/api/v1/me").json()["username"] == "teacher"
    assert secret not in teacher.pages.get("/account/").text
    assert secret[3:] not in str([*ApiToken.objects.values(), *AuditEvent.objects.values()])

    teacher.pages.post(f"/account/tokens/{ApiToken.objects.get(name='Script').id}/revoke/")
    assert script.get("/api/v1/me").status_code == 401
    assert [token["name"] for token in teacher.api("GET", "/me/tokens")["items"]] == ["test"]


def test_a_new_email_address_needs_the_password_and_must_be_free(teacher, outsider):
    with_password(teacher)
    assert teacher.api("PATCH", "/me", {"first_name": "Thu"})["first_name"] == "Thu"
    for body, status in [
        ({"email": "new@example.org"}, 400),
        ({"email": "OUTSIDER@example.org", "current_password": PASSWORD}, 400),
        ({"email": "no address", "current_password": PASSWORD}, 422),
    ]:
        assert teacher.call("PATCH", "/me", body).status_code == status
    assert "not your current" in teacher.pages.post("/account/details/", {"email": "new@example.org"}).text
    assert teacher.api("GET", "/me")["email"] == "teacher@example.org"

    teacher.pages.post("/account/details/", {"email": "new@example.org", "password": PASSWORD})
    assert teacher.api("GET", "/me")["email"] == "new@example.org"


def test_nobody_raises_their_own_role_through_their_details(teacher):
    wish = {"role": "administrator", "is_superuser": True, "is_reviewer": True, "email": teacher.user.email}
    teacher.api("PATCH", "/me", wish)
    teacher.pages.post("/account/details/", wish)
    assert teacher.api("GET", "/me")["role"] == "staff"


def test_a_role_takes_effect_at_once_and_is_logged(administrator, teacher):
    administrator.pages.post(f"/dashboard/people/{teacher.user.id}/role/", {"role": "reviewer"})
    assert teacher.pages.get("/dashboard/").status_code == 200
    assert AuditEvent.objects.get(action="user.role_changed").details == {
        "before": "staff",
        "after": "reviewer",
    }
    administrator.api("PUT", f"/users/{teacher.user.id}/role", {"role": "staff"})
    assert teacher.pages.get("/dashboard/").status_code == 404


@pytest.mark.parametrize(("method", "step"), [("PUT", "role"), ("POST", "deactivate")])
def test_the_school_keeps_an_active_administrator(administrator, teacher, method, step):
    User.objects.create_superuser("gone", is_active=False)
    path = f"/users/{administrator.user.id}/{step}"
    assert "needs an administrator" in administrator.call(method, path, {"role": "staff"}).json()["detail"]
    administrator.api("PUT", f"/users/{teacher.user.id}/role", {"role": "administrator"})
    administrator.api(method, path, {"role": "staff"})
    assert administrator.pages.get("/dashboard/people/").status_code != 200


def test_deactivation_ends_sessions_and_tokens_for_good(administrator, teacher):
    with_password(teacher)
    administrator.pages.post(f"/dashboard/people/{teacher.user.id}/deactivate/")
    assert not is_signed_in(sign_in("teacher").client)

    administrator.pages.post(f"/dashboard/people/{teacher.user.id}/reactivate/")
    assert not is_signed_in(teacher.pages)
    assert teacher.call("GET", "/me").status_code == 401
    assert is_signed_in(sign_in("teacher").client)


@pytest.mark.parametrize(("body", "heir"), [({}, "administrator"), ({"successor": "Outsider"}, "outsider")])
def test_a_leavers_own_courses_are_handed_over(administrator, teacher, outsider, reviewer, body, heir):
    alone, shared = teacher.new_set().course, teacher.new_set().course
    teacher.api("POST", f"/courses/{shared.id}/members", {"username": "reviewer", "role": "teacher"})
    administrator.api("POST", f"/users/{teacher.user.id}/deactivate", body)
    assert roles(alone) == {"teacher": "teacher", heir: "teacher"}
    assert roles(shared) == {"teacher": "teacher", "reviewer": "teacher"}


@pytest.mark.parametrize("successor", ["teacher", "nobody"])
def test_a_bad_successor_stops_the_deactivation(administrator, teacher, successor):
    teacher.new_set()
    answer = administrator.call("POST", f"/users/{teacher.user.id}/deactivate", {"successor": successor})
    assert answer.status_code == 400
    assert is_signed_in(teacher.pages)


def test_a_teacher_adds_promotes_and_removes_a_colleague(teacher, outsider):
    course = teacher.new_set().course
    page = f"/courses/{course.id}/members/"
    assert (
        "No active account" in teacher.pages.post(f"{page}add/", {"username": "x", "role": "assistant"}).text
    )
    teacher.pages.post(f"{page}add/", {"username": "Outsider@example.org", "role": "assistant"})
    assert roles(course) == {"teacher": "teacher", "outsider": "assistant"}
    teacher.pages.post(f"{page}{outsider.user.id}/role/", {"role": "teacher"})
    assert roles(course)["outsider"] == "teacher"
    teacher.pages.post(f"{page}{outsider.user.id}/remove/")
    assert outsider.pages.get(page).status_code == 404
    assert AuditEvent.objects.filter(action__startswith="member.").count() == 3


def test_an_assistant_may_leave(teacher, outsider):
    course = teacher.new_set().course
    teacher.api("POST", f"/courses/{course.id}/members", {"username": "outsider", "role": "assistant"})
    outsider.api("DELETE", f"/courses/{course.id}/members/{outsider.user.id}")
    assert roles(course) == {"teacher": "teacher"}


def test_a_course_keeps_an_active_teacher(teacher, outsider, administrator):
    course = teacher.new_set().course
    members = f"/courses/{course.id}/members"
    teacher.api("POST", members, {"username": "outsider", "role": "teacher"})
    administrator.api("POST", f"/users/{outsider.user.id}/deactivate", {})
    for person in (teacher, administrator):
        assert person.call("DELETE", f"{members}/{teacher.user.id}").status_code == 400
        assert person.call("PUT", f"{members}/{teacher.user.id}", {"role": "assistant"}).status_code == 400
        assert person.call("POST", members, {"username": "teacher", "role": "assistant"}).status_code == 400
    assert roles(course)["teacher"] == "teacher"
