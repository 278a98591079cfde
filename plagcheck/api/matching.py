"""Correcting who wrote what. A scan follows each correction by itself."""

from uuid import UUID

from django.db.models import QuerySet
from ninja import Field, Router, Schema, Status
from ninja.pagination import paginate

from plagcheck import access
from plagcheck.api.common import Created, Named, Request
from plagcheck.models import Sheet, Submission
from plagcheck.services import deletion, regrouping, sheets, students

router = Router(tags=["files"])
DONE = Status(204, None)


class Merge(Schema):
    others: list[UUID] = Field(max_length=1000)


class Split(Named):
    documents: list[UUID] = Field(max_length=1000)


class NewRole(Schema):
    role: Submission.Role


class Columns(Schema):
    name_columns: list[int] = Field(description="Counted from 0.")
    answer_columns: list[int]


class SheetDetails(Columns):
    id: UUID
    name: str
    headers: list[str]


@router.put("/submissions/{uuid:submission_id}/name", response={204: None})
def rename_submission(request: Request, submission_id: UUID, body: Named) -> Status[None]:
    regrouping.rename(request.user, access.submission(request.user, submission_id), body.name)
    return DONE


@router.post("/submissions/{uuid:submission_id}/merge", response={204: None})
def merge_submissions(request: Request, submission_id: UUID, body: Merge) -> Status[None]:
    """Move the others' files into this submission."""
    kept = access.submission(request.user, submission_id)
    regrouping.merge(request.user, kept, access.among(kept.document_set.submissions.all(), body.others))
    return DONE


@router.post("/submissions/{uuid:submission_id}/split", response={201: Created})
def split_submission(request: Request, submission_id: UUID, body: Split) -> Status[Submission]:
    """Move some of its files into a new submission."""
    submission = access.submission(request.user, submission_id)
    moving = [document.id for document in access.among(submission.documents.all(), body.documents)]
    return Status(201, regrouping.split(request.user, submission, moving, body.name))


@router.post("/submissions/{uuid:submission_id}/unlink", response={204: None})
def unlink_student(request: Request, submission_id: UUID) -> Status[None]:
    """Undo the link to earlier work that was made on the name alone."""
    students.unlink(request.user, access.submission(request.user, submission_id))
    return DONE


@router.delete("/submissions/{uuid:submission_id}", response={204: None})
def delete_submission(request: Request, submission_id: UUID) -> Status[None]:
    deletion.delete_submission(request.user, access.submission(request.user, submission_id, manage=True))
    return DONE


@router.put("/documents/{uuid:document_id}/role", response={204: None})
def change_role(request: Request, document_id: UUID, body: NewRole) -> Status[None]:
    regrouping.change_role(request.user, access.document(request.user, document_id), body.role)
    return DONE


@router.delete("/documents/{uuid:document_id}", response={204: None})
def delete_document(request: Request, document_id: UUID) -> Status[None]:
    deletion.delete_document(request.user, access.document(request.user, document_id, manage=True))
    return DONE


@router.get("/sets/{uuid:set_id}/sheets", response=list[SheetDetails])
@paginate
def list_sheets(request: Request, set_id: UUID) -> QuerySet[Sheet]:
    document_set = access.document_set(request.user, set_id)
    sheets.require_names_shown(document_set)
    return document_set.sheets.order_by("created_at", "name")


@router.put("/sheets/{uuid:sheet_id}/columns", response={204: None})
def choose_columns(request: Request, sheet_id: UUID, body: Columns) -> Status[None]:
    """The sheet is cut up again, and comes back under a new id."""
    sheets.choose_columns(
        request.user, access.sheet(request.user, sheet_id), body.name_columns, body.answer_columns
    )
    return DONE
