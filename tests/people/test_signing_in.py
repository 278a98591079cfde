from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.conf import settings
from django.db.models import F
from django.test import Client

from plagcheck.models import User
from tests.people.visiting import NEW_PASSWORD, PASSWORD, is_signed_in, sign_in, with_password


@pytest.mark.parametrize("typed", ["Élodie", "élodie", " ÉLODIE ", "E\u0301lodie", "E.Roy@Example.org"])
def test_signing_in_forgives_letter_case_and_takes_an_email_address(database, typed):
    User.objects.create_user("Élodie", "e.roy@example.org", PASSWORD)
    assert is_signed_in(sign_in(typed).client)


@pytest.mark.parametrize("typed", ["elo", "Élodi.", ".*", "(", "\\", "a\0b"])
def test_only_a_whole_name_signs_in(database, typed):
    User.objects.create_user("Élodie", password=PASSWORD)
    assert not is_signed_in(sign_in(typed).client)


def test_accounts_that_differ_only_in_case_stay_apart(database):
    User.objects.create_user("kim", password=PASSWORD)
    User.objects.create_user("Kim", password=NEW_PASSWORD)
    assert is_signed_in(sign_in("kim").client)
    assert is_signed_in(sign_in("Kim", NEW_PASSWORD).client)
    assert not is_signed_in(sign_in("Kim").client)


def test_all_spellings_of_an_account_share_one_throttle(teacher, outsider):
    with_password(teacher), with_password(outsider)
    spellings = ["teacher", "Teacher", "TEACHER@example.org"]
    for number in range(settings.AXES_FAILURE_LIMIT):
        sign_in(spellings[number % 3], "a wrong guess")
    assert sign_in("teacheR").status_code == 429
    assert is_signed_in(sign_in("outsider").client)

    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=16))
    assert is_signed_in(sign_in("teacher").client)


def test_an_unknown_name_is_throttled_alike_so_that_it_cannot_be_told_apart(database):
    for number in range(settings.AXES_FAILURE_LIMIT):
        answer = sign_in(["nobody", "NOBODY"][number % 2])
    assert answer.status_code == 429


def test_guesses_at_the_current_password_are_throttled_and_store_no_password(teacher):
    with_password(teacher)
    body = {"password": "a wrong guess", "new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}
    for _ in range(settings.AXES_FAILURE_LIMIT):
        teacher.pages.post("/account/password/", body)
    answer = teacher.call("PUT", "/me/password", {"current_password": PASSWORD, "new_password": NEW_PASSWORD})
    assert "Too many" in answer.json()["detail"]
    assert NEW_PASSWORD not in str(list(AccessAttempt.objects.values()))


def test_signing_in_never_leads_to_another_site(teacher):
    with_password(teacher)
    body = {"username": "teacher", "password": PASSWORD, "next": "https://elsewhere.example/"}
    assert Client().post("/sign-in/", body).url == "/"
