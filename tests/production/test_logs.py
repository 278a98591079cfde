import errno
import json
import logging

import pytest
from django.urls import resolve

from plagcheck import logs

SECRET = "Ana wrote this"


def failure():
    try:
        try:
            raise OSError(errno.ENOSPC, SECRET, SECRET)
        except OSError as cause:
            raise ValueError(SECRET) from cause
    except ValueError as error:
        return error


def line(formatter, logger, message, *arguments, error=None, **extra):
    exc_info = error and (type(error), error, error.__traceback__)
    record = logging.getLogger().makeRecord(
        logger, logging.ERROR, "", 0, message, arguments, exc_info, extra=extra
    )
    return formatter().format(record)


@pytest.mark.parametrize("formatter", [logs.JsonLines, logs.Text])
@pytest.mark.parametrize(
    "call",
    [
        ("plagcheck.services.worker", "Failed: %s", failure()),
        ("plagcheck.services.worker", failure()),
        ("plagcheck.services.worker", "Wrong format %d", SECRET),
        ("celery.app.trace", "Task raised %(exc)s", {"exc": repr(failure())}),
        ("django.security.SuspiciousOperation", failure()),
        ("some.library", "Cannot parse %r", SECRET),
        ("waitress", f"Exception while serving /join/{SECRET}/"),
    ],
)
def test_no_value_gets_out(formatter, call):
    written = line(formatter, *call, error=failure())
    assert not any(word in written for word in SECRET.split())
    assert "No space left on device" in written
    assert f"{__file__}:" in written


def test_a_request_is_given_by_its_route(rf):
    request = rf.get("/join/one-time/")
    request.resolver_match = resolve(request.path)
    written = line(
        logs.JsonLines, "django.request", "%s: %s", "Error", request.path, request=request, status_code=500
    )
    assert json.loads(written)["message"] == "GET /join/<str:secret>/ answered 500"


def test_a_line_is_json_with_its_fields():
    entry = json.loads(line(logs.JsonLines, "plagcheck", "Job %s\nfailed.", 7, fields={"kind": "scan"}))
    assert entry.items() >= {"level": "ERROR", "message": "Job 7\nfailed.", "kind": "scan"}.items()
