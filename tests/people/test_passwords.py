from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.test import Client

from tests.people.visiting import NEW_PASSWORD, PASSWORD, is_signed_in, link_in, reset, sign_in, with_password


def reset_link(administrator, person):
    return administrator.api("POST", f"/users/{person.user.id}/reset-link")["link"]


def test_a_new_password_ends_other_sessions_and_keeps_this_one(teacher):
    with_password(teacher)
    elsewhere = sign_in("teacher").client
    body = {"password": PASSWORD, "new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}
    teacher.pages.post("/account/password/", body)
    assert is_signed_in(teacher.pages)
    assert not is_signed_in(elsewhere)
    assert is_signed_in(sign_in("teacher", NEW_PASSWORD).client)


@pytest.mark.parametrize(
    ("current", "new"), [("wrong", NEW_PASSWORD), (PASSWORD, "password123"), (PASSWORD, "")]
)
def test_a_change_needs_the_present_password_and_a_strong_new_one(teacher, current, new):
    with_password(teacher)
    teacher.pages.post(
        "/account/password/", {"password": current, "new_password1": new, "new_password2": new}
    )
    answer = teacher.call("PUT", "/me/password", {"current_password": current, "new_password": new})
    assert answer.status_code in (400, 422)
    assert is_signed_in(sign_in("teacher").client)


def test_a_mailed_link_uses_the_configured_address_and_works_once(teacher, mail_server, mailoutbox):
    Client().post("/password/", {"username": "Teacher@Example.org"}, headers={"Host": "localhost:6666"})
    [message] = mailoutbox
    link = link_in(message.body)
    assert message.to == ["teacher@example.org"]
    assert link.startswith("https://plagcheck.example.org/password/")
    assert is_signed_in(reset(link).client)
    assert not is_signed_in(teacher.pages)
    assert reset(link, PASSWORD).status_code == 404


def test_asking_tells_nothing_of_the_account_and_cannot_flood_it(teacher, mail_server, mailoutbox):
    answers = [
        Client().post("/password/", {"username": name}, follow=True) for name in ["teacher"] * 3 + ["nobody"]
    ]
    assert len({str(*answer.context["messages"]) for answer in answers}) == 1
    assert len(mailoutbox) == 1


@pytest.mark.parametrize("lacking", [{"MAIL_IS_SET_UP": False}, {"PUBLIC_URL": ""}])
def test_without_mail_or_an_address_the_page_points_to_an_administrator(
    teacher, mail_server, settings, mailoutbox, lacking
):
    for name, value in lacking.items():
        setattr(settings, name, value)
    assert "Ask an administrator" in Client().post("/password/", {"username": "teacher"}).text
    assert mailoutbox == []


def test_an_administrators_link_resets_a_password_and_ends_a_lockout(administrator, teacher):
    for _ in range(settings.AXES_FAILURE_LIMIT):
        sign_in("teacher", "a wrong guess")
    link = link_in(administrator.pages.post(f"/dashboard/people/{teacher.user.id}/reset-link/").text)
    assert "too common" in reset(link, "password123").text
    reset(link)
    assert is_signed_in(sign_in("teacher", NEW_PASSWORD).client)


def test_a_link_opens_only_its_own_account(administrator, teacher):
    link = reset_link(administrator, teacher)
    assert reset(link.replace(str(teacher.user.id), str(administrator.user.id))).status_code == 404


def test_a_link_expires(administrator, teacher, monkeypatch):
    link, later = (
        reset_link(administrator, teacher),
        PasswordResetTokenGenerator()._now() + timedelta(days=3.1),
    )
    monkeypatch.setattr(PasswordResetTokenGenerator, "_now", lambda _self: later)
    assert reset(link).status_code == 404


def test_deactivation_ends_a_link_for_good(administrator, teacher):
    link = reset_link(administrator, teacher)
    administrator.api("POST", f"/users/{teacher.user.id}/deactivate", {})
    assert reset(link).status_code == 404
    administrator.api("POST", f"/users/{teacher.user.id}/reactivate")
    assert reset(link).status_code == 404
