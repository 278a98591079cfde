from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet
from ninja import Router, Schema, Status
from ninja.pagination import paginate

from plagcheck import access
from plagcheck.api.common import Named, Request
from plagcheck.models import Course, DocumentSet
from plagcheck.services import courses

router = Router(tags=["courses"])


class Listed(Schema):
    id: UUID
    name: str
    created_at: datetime


@router.get("/courses", response=list[Listed])
@paginate
def list_courses(request: Request) -> QuerySet[Course]:
    return access.courses(request.user).order_by("-created_at", "id")


@router.post("/courses", response={201: Listed})
def create_course(request: Request, body: Named) -> Status[Course]:
    return Status(201, courses.create_course(request.user, body.name))


@router.get("/courses/{uuid:course_id}", response=Listed)
def get_course(request: Request, course_id: UUID) -> Course:
    return access.course(request.user, course_id)


@router.patch("/courses/{uuid:course_id}", response=Listed)
def rename_course(request: Request, course_id: UUID, body: Named) -> Course:
    course = access.course(request.user, course_id, manage=True)
    courses.rename_course(request.user, course, body.name)
    return course


@router.get("/courses/{uuid:course_id}/sets", response=list[Listed])
@paginate
def list_sets(request: Request, course_id: UUID) -> QuerySet[DocumentSet]:
    return access.course(request.user, course_id).sets.order_by("-created_at", "id")


@router.post("/courses/{uuid:course_id}/sets", response={201: Listed})
def create_set(request: Request, course_id: UUID, body: Named) -> Status[DocumentSet]:
    return Status(201, courses.create_set(request.user, access.course(request.user, course_id), body.name))
