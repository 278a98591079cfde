"""The sign-in limit, HTTPS and the logs, on real servers."""

import pytest
import requests
from django.conf import settings

from tests.production.school import LATE
from tests.server import PASSWORD, Server, wait_for

PUBLIC = "https://plagcheck.example.org"
BEHIND_PROXY = {"PLAGCHECK_URL": PUBLIC, "PLAGCHECK_TRUSTED_PROXY": "127.0.0.1"}
CSRF = "x" * 32


def send(server, method, path, headers, **options):
    with requests.Session() as session:
        session.trust_env = False
        return session.request(method, server.url + path, headers=headers, allow_redirects=False, **options)


def sign_in(server, password, headers):
    form = {"username": "admin", "password": password, "csrfmiddlewaretoken": CSRF}
    return send(server, "POST", "/sign-in/", headers | {"Cookie": f"csrftoken={CSRF}"}, data=form)


def forwarded(client, scheme="https"):
    """What the documented proxy adds."""
    return {
        "Host": "plagcheck.example.org",
        "Origin": PUBLIC,
        "X-Forwarded-For": client,
        "X-Forwarded-Proto": scheme,
    }


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("proxied"), **BEHIND_PROXY) as server:
        server.add_administrator()
        server.start()
        yield server


def test_the_deployment_check_is_clean_behind_https(proxied):
    assert proxied.command("check", "--deploy").endswith("no issues (0 silenced).")


def test_behind_https_cookies_are_secure_and_plain_http_is_sent_away(proxied):
    answer = sign_in(proxied, PASSWORD, forwarded("192.0.2.1"))
    assert answer.status_code == 302
    assert {cookie.name: cookie.secure for cookie in answer.cookies} == {"csrftoken": True, "sessionid": True}
    assert "max-age=31536000" in answer.headers["Strict-Transport-Security"]
    assert "default-src 'self'" in answer.headers["Content-Security-Policy"]
    assert "unsafe" not in answer.headers["Content-Security-Policy"]
    plain = send(proxied, "GET", "/sign-in/", forwarded("192.0.2.1", "http"))
    assert (plain.status_code, plain.headers["Location"]) == (301, f"{PUBLIC}/sign-in/")


def test_behind_the_proxy_only_the_guesser_is_locked_out(proxied):
    for number in range(settings.AXES_FAILURE_LIMIT):  # whatever it claims, the proxy adds its address last
        sign_in(proxied, "wrong", forwarded(f"198.51.100.{number}, 192.0.2.66"))
    assert sign_in(proxied, PASSWORD, forwarded("192.0.2.66")).status_code == 429
    assert sign_in(proxied, PASSWORD, forwarded("192.0.2.67")).status_code == 302


@pytest.mark.parametrize("trusted", ["", "192.0.2.200"], ids=["no proxy", "not from the proxy"])
def test_a_forged_address_does_not_escape_the_limit(tmp_path, trusted):
    def claiming(number):
        address = f"198.51.100.{number}"
        return {"X-Forwarded-For": address, "X-Real-IP": address, "Forwarded": f"for={address}"}

    with Server(tmp_path, PLAGCHECK_TRUSTED_PROXY=trusted) as server:
        server.add_administrator()
        server.start()
        for number in range(settings.AXES_FAILURE_LIMIT):
            sign_in(server, "wrong", claiming(number))
        assert sign_in(server, PASSWORD, claiming(99)).status_code == 429


def test_the_log_holds_no_secret_name_or_text(school):
    set_id, _report = school.reviewed_set()
    with school.gates.shut("scanning", "raise"):
        school.upload(set_id, files=LATE)
        wait_for(lambda: school.state(set_id) == "failed", "the scan to fail")
    assert school.logged("Job failed.")[0]["error"][0] == "ValueError"
    pages = school.signed_in()
    user_id = "00000000-0000-0000-0000-000000000000"
    for path in ("/join/SECRET/", "/join/SECRET", f"/password/{user_id}/SECRET/", "/no/such/SECRET"):
        pages.get(f"{school.url}{path}?q=SECRET")
        send(school, "POST", path, {"Referer": f"{school.url}/join/SECRET/"})  # fails the CSRF check
        send(school, "GET", path, {"Host": "SECRET.example.org"})
    send(school, "GET", "/api/v1/courses", {"Authorization": "Bearer SECRET"})
    pages.post(f"{school.url}/sign-in/", {"username": "SECRET", "password": "SECRET"})
    assert school.send(set_id, b"\x00SECRET\xff" * 50).ok
    school.report(set_id)

    log = school.log.read_text()
    assert school.logged("Request", route="/join/<str:secret>/", status=403)
    token = school.session.headers["Authorization"].split()[1]
    for secret in (
        "SECRET",
        token,
        pages.cookies["sessionid"],
        PASSWORD,
        "Ana Ruiz",
        "Late.txt",
        "student wrote",
    ):
        assert secret not in log
