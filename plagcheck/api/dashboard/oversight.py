"""Every course, health and the audit log. For administrators."""

from datetime import date, datetime
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from ninja import Field, Query, Router, Schema
from ninja.pagination import paginate

from plagcheck import access
from plagcheck.api.common import Request
from plagcheck.api.people import Colleague, Words
from plagcheck.models import AuditEvent, Course, Job, User
from plagcheck.services import audit_log, health, members

router = Router(tags=["administration"])


class SchoolCourse(Schema):
    id: UUID
    name: str
    created_at: datetime
    teachers: list[Colleague]
    set_count: int

    @staticmethod
    def resolve_teachers(course: Any) -> list[User]:
        return [membership.user for membership in course.teaching]


class ListedJob(Schema):
    id: UUID
    set_id: UUID = Field(alias="document_set_id")
    kind: Job.Kind
    state: Job.State
    progress: float
    failures: int
    error: str
    created_at: datetime


class AuditFilter(Schema):
    q: Words = ""
    topic: audit_log.Topic | None = None
    actor: UUID | None = None
    since: date | None = None
    until: date | None = None


class Event(Schema):
    id: UUID
    created_at: datetime
    actor: Colleague | None
    action: str
    subject_kind: str
    subject_id: str
    details: dict[str, Any]


@router.get("/school/courses", response=list[SchoolCourse])
@paginate
def list_all_courses(request: Request, q: Words = "") -> QuerySet[Course]:
    """`q` looks in the names of courses and of their teachers."""
    access.require_administrator(request.user)
    return members.all_courses(q)


@router.get("/health", response=health.Health)
def get_health(request: Request) -> health.Health:
    access.require_administrator(request.user)
    return health.check()


@router.get("/jobs", response=list[ListedJob])
@paginate
def list_jobs(request: Request, state: Job.State | None = None) -> QuerySet[Job]:
    """Work not yet done, failed first. `POST /sets/{id}/retry` runs a set's failed jobs again."""
    access.require_administrator(request.user)
    return health.jobs(state)


@router.get("/audit", response=list[Event])
@paginate
def list_audit_events(request: Request, filters: Query[AuditFilter]) -> QuerySet[AuditEvent]:
    access.require_administrator(request.user)
    return audit_log.search(**filters.dict())


@router.get("/audit.csv")
def export_audit_events(request: Request, filters: Query[AuditFilter]) -> StreamingHttpResponse:
    access.require_administrator(request.user)
    return audit_log.export(request.user, audit_log.search(**filters.dict()))
