"""Making one call in one role, seeing all that it says and changes, and then undoing it."""

import copy
import re
from dataclasses import dataclass
from http.cookies import SimpleCookie

import pypdfium2
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve

from plagcheck.services import files

PLACEHOLDER = re.compile(r"\{(\w+)\}")
WRITE = re.compile(r'\s*(?:INSERT (?:OR IGNORE )?INTO|UPDATE|DELETE FROM) "(\w+)"')


def routes(patterns=None, prefix=""):
    """Each route that the resolver knows, with its name."""
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(entry.pattern).removeprefix("^")
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, route)
        else:
            yield route, entry.name


def filled(template, ids):
    if isinstance(template, dict):
        return {key: filled(value, ids) for key, value in template.items()}
    if isinstance(template, list):
        return [filled(value, ids) for value in template]
    if isinstance(template, bytes):
        return SimpleUploadedFile("Late Work.txt", template)
    return template.format_map(ids) if isinstance(template, str) else template


@dataclass(frozen=True)
class Call:
    method: str
    path: str
    allowed: frozenset
    body: dict
    changes: bool  # when it is allowed; a call that does nothing would show nothing by being refused

    def __str__(self):
        return f"{self.method} {self.path} {self.body or ''}".strip()

    @property
    def route(self):
        return resolve(
            PLACEHOLDER.sub("00000000-0000-0000-0000-000000000000", self.path.partition("?")[0])
        ).route

    @property
    def placeholders(self):
        return set(PLACEHOLDER.findall(f"{self.path} {self.body}"))


@dataclass
class Answer:
    status: int
    location: str
    text: str
    changed: set  # tables, and "files"

    @property
    def is_turned_away(self):
        return self.status == 401 or (self.status == 302 and self.location.startswith("/sign-in/?next="))


class Caller:
    def __init__(self, school):
        self.school, self.client = school, Client(raise_request_exception=False)

    def make(self, call, role, ids=None):
        ids = ids or self.school.ids
        path, body = filled(call.path, ids), filled(call.body, ids)
        options = self.credentials(role, path)
        if path.startswith("/api/") and call.method != "GET" and "files" not in body:
            options["content_type"] = "application/json"
        changed, stored = set(), set(files.names_in(""))

        def watch(execute, sql, *arguments):
            result = execute(sql, *arguments)
            write = WRITE.match(sql)
            if write and (sql.startswith("INSERT") or arguments[-1]["cursor"].rowcount):
                changed.add(write[1])
            return result

        with transaction.atomic(), connection.execute_wrapper(watch):
            response = getattr(self.client, call.method.lower())(path, body, **options)
            text = f"{readable(response)} {response.headers} {self.messages(response)}"
            transaction.set_rollback(True)
        for name in set(files.names_in("")) ^ stored:
            changed.add("files")
            default_storage.delete(name)
        # An id that comes back only because it was sent gives nothing away.
        for name in call.placeholders:
            text = text.replace(ids[name], "") if len(ids[name]) == 36 else text
        return Answer(response.status_code, response.get("Location", ""), text, changed - {"django_session"})

    def credentials(self, role, path):
        person = self.school.people.get(role)
        self.client.cookies = copy.deepcopy(person.pages.cookies) if person else SimpleCookie()
        return dict(person.client.defaults) if person and path.startswith("/api/") else {}

    @staticmethod
    def messages(response):
        return [str(message) for message in getattr(response.wsgi_request, "_messages", [])]


def readable(response):
    content = response.getvalue()
    if content.startswith(b"%PDF"):
        with pypdfium2.PdfDocument(content) as pdf:
            pages = [page.get_textpage().get_text_range() for page in pdf]
            return f"{pdf.get_metadata_dict()} {' '.join(pages)}"
    return content.decode(errors="replace")
