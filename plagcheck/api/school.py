"""For administrators: the school's settings, and a student's data."""

from uuid import UUID

from django.http import FileResponse
from ninja import Field, Router, Schema, Status

from plagcheck import access
from plagcheck.api.common import Name, Request
from plagcheck.models import School
from plagcheck.services import school, student_data

router = Router(tags=["school"])


class SchoolSettings(Schema):
    time_zone: Name
    shares_archive: bool
    retention_days: int | None = Field(description="null keeps everything. Older sets are deleted for good.")


@router.get("/school", response=SchoolSettings)
def get_school(request: Request) -> School:
    access.require_administrator(request.user)
    return School.load()


@router.put("/school", response=SchoolSettings)
def put_school(request: Request, body: SchoolSettings) -> School:
    access.require_administrator(request.user)
    return school.change(request.user, **body.model_dump())


@router.get("/students/{uuid:student_id}/export")
def export_student(request: Request, student_id: UUID) -> FileResponse:
    """A zip of all that is held on the student."""
    return student_data.export(request.user, access.student_to_administer(request.user, student_id))


@router.post("/students/{uuid:student_id}/erase", response={204: None})
def erase_student(request: Request, student_id: UUID) -> Status[None]:
    """Erase the student's work, whatever cases rest on it. This cannot be undone."""
    student_data.erase(request.user, access.student_to_administer(request.user, student_id))
    return Status(204, None)
