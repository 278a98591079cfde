"""Reading the audit log: searching it, putting words to its ids, and exporting it."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, time
from itertools import islice
from typing import Any
from uuid import UUID

from django.db import models
from django.db.models import Q, QuerySet
from django.http import StreamingHttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from plagcheck.models import AuditEvent, Case, Course, Document, DocumentSet, Pair, School, Submission, User
from plagcheck.services import accounts, audit, downloads, matching


class Topic(models.TextChoices):
    UPLOADS = "uploads", _("Uploads")
    ORIGINALS = "originals", _("Views of originals")
    VERDICTS = "verdicts", _("Verdicts and cases")
    EXPORTS = "exports", _("Exports")
    DELETIONS = "deletions", _("Deletions and erasures")
    ROLES = "roles", _("Roles and accounts")
    SIGN_INS = "sign_ins", _("Sign-ins, passwords and tokens")


# An action is "noun.what_happened", so new ones fall under a topic by their wording.
ACTION_PARTS: dict[str, tuple[str, ...]] = {
    Topic.UPLOADS: ("upload",),
    Topic.ORIGINALS: ("original.",),
    Topic.VERDICTS: ("reviewed", "case."),
    Topic.EXPORTS: ("exported",),
    Topic.DELETIONS: ("deleted", "erased", "expired"),
    Topic.ROLES: ("member.", "invitation.", "user.role", "user.joined", "activated"),
    Topic.SIGN_INS: ("signed_in", "password.", "token."),
}

# For each kind of subject: its model, the field that says which or where it is, and its page.
SUBJECTS: dict[str, tuple[type[models.Model], str, str | None]] = {
    "course": (Course, "name", "course"),
    "documentset": (DocumentSet, "name", "set"),
    "user": (User, "username", "person"),
    "pair": (Pair, "document_set__name", "pair"),
    "case": (Case, "pair__document_set__name", "case"),
    "submission": (Submission, "document_set__name", "submission"),
    "document": (Document, "document_set__name", None),
}
KIND_LABELS = {
    "documentset": _("Set"),
    "apitoken": _("API token"),
    "document": _("File"),
    "user": _("Account"),
}


@dataclass(frozen=True)
class Line:
    event: AuditEvent
    what: str
    kind: str
    name: str  # of the subject or of its set; blank once it is deleted
    url: str
    details: list[tuple[str, Any]]


def search(
    q: str = "",
    topic: str | None = None,
    actor: UUID | None = None,
    since: date | None = None,
    until: date | None = None,
) -> QuerySet[AuditEvent]:
    zone = School.load().zone
    rows = AuditEvent.objects.filter(*map(mentions, q.split()))
    if topic:
        rows = rows.filter(Q(*(Q(action__contains=part) for part in ACTION_PARTS[topic]), _connector=Q.OR))
    if actor:
        rows = rows.filter(actor=actor)
    if since:
        rows = rows.filter(created_at__gte=datetime.combine(max(since, date(1970, 1, 1)), time.min, zone))
    if until:
        rows = rows.filter(created_at__lte=datetime.combine(min(until, date(9000, 1, 1)), time.max, zone))
    return rows.select_related("actor").order_by("-created_at", "id")


def mentions(word: str) -> Q:
    """In the action or details, the name of whoever acted, or the name or id of a course, set or account."""
    people = accounts.search(word).order_by()
    found = Q(action__icontains=word) | Q(details__icontains=word) | Q(subject_id__startswith=word.lower())
    found |= Q(actor__in=people)
    named = matching.has_words(word, "name")
    for rows in (people, Course.objects.filter(named), DocumentSet.objects.filter(named)):
        found |= Q(subject_id__in=[str(row_id) for row_id in rows.values_list("id", flat=True)])
    return found


def lines(events: Iterable[AuditEvent]) -> list[Line]:
    events = list(events)
    wanted = defaultdict(set)
    for event in events:
        wanted[event.subject_kind].add(event.subject_id)
        if event.details.get("user"):
            wanted["user"].add(event.details["user"])
    names = {
        str(row_id): name
        for kind, (model, field, _page) in SUBJECTS.items()
        for row_id, name in model._default_manager.filter(id__in=wanted[kind]).values_list("id", field)
    }
    return [line(event, names) for event in events]


def line(event: AuditEvent, names: dict[str, str]) -> Line:
    name = names.get(event.subject_id, "")
    page = SUBJECTS[event.subject_kind][2] if name else None
    return Line(
        event=event,
        what=event.action.replace(".", " ").replace("_", " ").capitalize(),
        kind=str(KIND_LABELS.get(event.subject_kind, event.subject_kind.capitalize())),
        name=name,
        url=reverse(page, args=[event.subject_id]) if page else "",
        details=[
            (key.replace("_", " "), names.get(str(value), value)) for key, value in event.details.items()
        ],
    )


def export(user: User, events: QuerySet[AuditEvent]) -> StreamingHttpResponse:
    school = School.load()
    audit.record(user, "audit.exported", school)
    header = ["time", "username", "action", "subject_kind", "subject_id", "subject_name", "details"]

    def rows() -> Iterator[list[object]]:
        remaining = events.iterator()
        while batch := lines(islice(remaining, 500)):
            for found in batch:
                event = found.event
                yield [
                    event.created_at.astimezone(school.zone).isoformat(timespec="seconds"),
                    event.actor.username if event.actor else "",
                    event.action,
                    event.subject_kind,
                    event.subject_id,
                    found.name,
                    json.dumps(event.details, ensure_ascii=False),
                ]

    return downloads.as_csv("audit-log", header, rows())
