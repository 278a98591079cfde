"""Log lines that cannot quote a student or give away a token or a one-time link.

An exception's message may hold any value, and a URL may hold a secret or a search. So a line
gives an exception's type and place, and a request's route.
"""

import json
import logging
import os
import re
import traceback
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from django.http import HttpRequest

# These log ids, counts and the broker's address. Any other library's strings are left out.
TRUSTED_LOGGERS = ("plagcheck", "celery.worker", "celery.beat", "kombu", "multiprocessing")
URL_PATH = re.compile(r"(?<![\w:/])/\S.*", re.DOTALL)  # to the end, since a decoded path may hold spaces


def describe(error: BaseException) -> str:
    """The error's type, with the system's or the database's code for it."""
    number = getattr(error, "errno", None)
    code = os.strerror(number) if isinstance(number, int) else None
    code = code or getattr(error, "sqlite_errorname", None) or getattr(error, "sqlstate", None)
    kind = f"{type(error).__module__}.{type(error).__name__}".removeprefix("builtins.")
    return f"{kind} ({code})" if code else kind


def trace(error: BaseException | None) -> Iterator[str]:
    """Where the error and its causes were raised."""
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield describe(error)
        for frame, line in traceback.walk_tb(error.__traceback__):
            yield f"  {frame.f_code.co_filename}:{line} in {frame.f_code.co_name}"
        error = error.__cause__ or error.__context__


def route_of(request: HttpRequest) -> str:
    return f"/{request.resolver_match.route}" if request.resolver_match else "(no route)"


def message_of(record: logging.LogRecord) -> str:
    is_trusted = record.name.startswith(TRUSTED_LOGGERS)

    def safe(value: object) -> object:
        if isinstance(value, BaseException):
            return describe(value)
        return value if is_trusted or isinstance(value, int | float) else "..."

    if isinstance(request := getattr(record, "request", None), HttpRequest):
        return f"{request.method} {route_of(request)} answered {getattr(record, 'status_code', 'an error')}"
    message = record.msg if isinstance(record.msg, str) else str(safe(record.msg))
    if isinstance(record.args, tuple) and record.args:
        message %= tuple(map(safe, record.args))
    elif isinstance(record.args, dict):
        message %= {name: safe(value) for name, value in record.args.items()}
    return message if is_trusted else URL_PATH.sub("/...", message)


def entry_of(record: logging.LogRecord) -> dict[str, Any]:
    try:
        message = message_of(record)
    except (TypeError, ValueError, KeyError):  # logging's own report of this would print the values
        message = f"A message from {record.module}:{record.lineno}"
    entry = {
        "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
        "level": record.levelname,
        "logger": record.name,
        "process": record.process,
        "message": message,
        **getattr(record, "fields", {}),
    }
    if record.exc_info and record.exc_info[1]:
        entry["error"] = list(trace(record.exc_info[1]))
    return entry


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return json.dumps(entry_of(record), default=str)


class Text(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = entry_of(record)
        fields = "".join(f" {name}={value}" for name, value in getattr(record, "fields", {}).items())
        first = f"{entry['time']} {entry['level']} {entry['message']}{fields}"
        return "\n  ".join([first, *entry.get("error", [])])
