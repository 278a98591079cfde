from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet
from ninja import Router, Schema, Status
from ninja.pagination import paginate

from plagcheck import access
from plagcheck.api.common import Named, Request
from plagcheck.models import Course, DocumentSet
from plagcheck.services import courses, deletion, listing, sample

router = Router(tags=["courses"])


class Listed(Schema):
    id: UUID
    name: str
    created_at: datetime


class ListedSet(Listed):
    to_review: int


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


@router.delete("/courses/{uuid:course_id}", response={204: None})
def delete_course(request: Request, course_id: UUID) -> Status[None]:
    deletion.delete_course(request.user, access.course(request.user, course_id, manage=True))
    return Status(204, None)


@router.post("/sample", response={201: Listed})
def add_sample_class(request: Request) -> Status[DocumentSet]:
    """Make a course with one set of model-written essays, and give that set."""
    return Status(201, sample.create(request.user))


@router.get("/courses/{uuid:course_id}/sets", response=list[ListedSet])
@paginate
def list_sets(request: Request, course_id: UUID) -> QuerySet[DocumentSet]:
    return listing.sets(access.course(request.user, course_id))


@router.post("/courses/{uuid:course_id}/sets", response={201: Listed})
def create_set(request: Request, course_id: UUID, body: Named) -> Status[DocumentSet]:
    return Status(201, courses.create_set(request.user, access.course(request.user, course_id), body.name))
