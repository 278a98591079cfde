"""Scheduled re-scans, and the news that they bring."""

from datetime import date, datetime
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from ninja import Field, Router, Schema, Status
from ninja.pagination import paginate

from plagcheck import access
from plagcheck.api.common import Moment, Request
from plagcheck.models import Course, DocumentSet, Notification, Schedule
from plagcheck.services import notifications, schedules

router = Router(tags=["schedules"])


class NewSchedule(Schema):
    every: Schedule.Every | None = Field(description="null: never. `deadline`: once, at the set's deadline.")
    starts_at: Moment | None = Field(None, description="Gives the time of day and the weekday. Default: now.")
    ends_on: date | None = None


class CourseSchedule(Schema):
    every: Schedule.Every | None = None
    starts_at: datetime | None = None
    ends_on: date | None = None


class SetSchedule(CourseSchedule):
    follows_course: bool
    next_run_at: datetime | None
    last_run_at: datetime | None


class News(Schema):
    id: UUID
    created_at: datetime
    set_id: UUID = Field(validation_alias="document_set_id")
    new_pairs: int
    is_read: bool


def described(schedule: Schedule | None) -> dict[str, Any]:
    return vars(schedule) | {"every": schedule.every or None} if schedule else {}


def choose(request: Request, owner: Course | DocumentSet, body: NewSchedule) -> None:
    schedules.choose(request.user, owner, body.every or "", body.starts_at, body.ends_on)


@router.get("/sets/{uuid:set_id}/schedule", response=SetSchedule)
def get_set_schedule(request: Request, set_id: UUID) -> dict[str, Any]:
    document_set = access.document_set(request.user, set_id)
    own = {"follows_course": not hasattr(document_set, "schedule")}
    return vars(document_set) | described(schedules.in_force(document_set)) | own


@router.put("/sets/{uuid:set_id}/schedule", response=SetSchedule)
def put_set_schedule(request: Request, set_id: UUID, body: NewSchedule) -> dict[str, Any]:
    choose(request, access.document_set(request.user, set_id, manage=True), body)
    return get_set_schedule(request, set_id)


@router.delete("/sets/{uuid:set_id}/schedule", response=SetSchedule)
def follow_course_schedule(request: Request, set_id: UUID) -> dict[str, Any]:
    """Follow the course's schedule again."""
    schedules.follow_course(request.user, access.document_set(request.user, set_id, manage=True))
    return get_set_schedule(request, set_id)


@router.get("/courses/{uuid:course_id}/schedule", response=CourseSchedule)
def get_course_schedule(request: Request, course_id: UUID) -> dict[str, Any]:
    return described(getattr(access.course(request.user, course_id), "schedule", None))


@router.put("/courses/{uuid:course_id}/schedule", response=CourseSchedule)
def put_course_schedule(request: Request, course_id: UUID, body: NewSchedule) -> dict[str, Any]:
    """The default for sets that have no schedule of their own."""
    choose(request, access.course(request.user, course_id, manage=True), body)
    return get_course_schedule(request, course_id)


@router.get("/notifications", response=list[News])
@paginate
def list_notifications(request: Request) -> QuerySet[Notification]:
    return access.notifications(request.user)


@router.post("/notifications/read", response={204: None})
def mark_notifications_read(request: Request) -> Status[None]:
    notifications.mark_read(request.user)
    return Status(204, None)
