"""What somebody without a session does."""

import re
from urllib.parse import urlsplit

from django.test import Client

PASSWORD = "tangerine walrus kettle"
NEW_PASSWORD = "another quiet lighthouse"


def with_password(person):
    person.user.set_password(PASSWORD)
    person.user.save()
    person.pages.force_login(person.user)
    return person


def sign_in(username, password=PASSWORD):
    return Client().post("/sign-in/", {"username": username, "password": password})


def is_signed_in(client):
    return client.get("/account/").status_code == 200


def link_in(text):
    return re.search(r"https?://[^\s\"]+/(join|password)/[^\s\"]+", text)[0]


def join(link, username="newcomer", **fields):
    body = {"username": username, "password1": PASSWORD, "password2": PASSWORD} | fields
    return Client().post(urlsplit(link).path, body)


def reset(link, password=NEW_PASSWORD):
    return Client().post(urlsplit(link).path, {"new_password1": password, "new_password2": password})
