"""Uploading files, and who was matched to which."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.http import FileResponse
from ninja import Field, Router, Schema, Status
from ninja.pagination import paginate

from plagcheck import access, incoming
from plagcheck.api.common import Request
from plagcheck.models import Document, Submission
from plagcheck.services import listing, originals, uploads
from plagcheck.services.paging import Described
from plagcheck.services.viewing import Viewer

router = Router(tags=["files"])

FILE_LIST = {"type": "array", "items": {"type": "string", "format": "binary"}}
UPLOAD_FIELDS = dict.fromkeys(incoming.FIELDS, FILE_LIST) | {
    "files_paths": {"type": "string", "description": "A JSON list: each file's path within its folder."},
    "group_by": {"type": "string", "enum": ["auto", "file", "folder"], "default": "auto"},
}
UPLOAD_BODY = {
    "content": {"multipart/form-data": {"schema": {"type": "object", "properties": UPLOAD_FIELDS}}}
}


class StoredFile(Schema):
    id: UUID
    name: str
    question: str
    size: int
    checksum: str
    submitted_at: datetime | None
    is_read: bool
    reason: str = Field(description="Why it was not checked.")


class Matched(Schema):
    id: UUID
    name: str
    role: Submission.Role
    documents: list[StoredFile]


@router.post(
    "/sets/{uuid:set_id}/files", response={202: dict[str, str]}, openapi_extra={"requestBody": UPLOAD_BODY}
)
def upload(request: Request, set_id: UUID) -> Status[dict[str, str]]:
    """Store files, folders or zips. A scan follows by itself."""
    document_set = access.document_set(request.user, set_id)
    uploads.accept(request.user, document_set, incoming.files_by_role(request), incoming.group_by(request))
    return Status(202, {"state": "working"})


def stored_file(viewer: Viewer, document: Document) -> dict[str, Any]:
    return vars(document) | {"name": viewer.file_name(document), "is_read": document.text_id is not None}


@router.get("/sets/{uuid:set_id}/files", response=list[Matched])
@paginate
def list_files(request: Request, set_id: UUID, q: str = "", not_checked: bool = False) -> Described[Any]:
    """Submissions, handouts and sources, each with its files. `q` searches their names."""
    viewer = Viewer(request.user, access.document_set(request.user, set_id))

    def matched(submission: Submission) -> dict[str, Any]:
        documents = [stored_file(viewer, document) for document in submission.documents.all()]
        return vars(submission) | {"name": viewer.name(submission), "documents": documents}

    return Described.each(listing.submissions(viewer.document_set, q, not_checked=not_checked), matched)


@router.get("/sets/{uuid:set_id}/unopened-files", response=list[StoredFile])
@paginate
def list_unopened_files(request: Request, set_id: UUID) -> Described[Any]:
    """Files that were refused before their author was known, such as a damaged zip."""
    viewer = Viewer(request.user, access.document_set(request.user, set_id))
    return Described.each(
        listing.unopened(viewer.document_set), lambda document: stored_file(viewer, document)
    )


@router.delete("/sets/{uuid:set_id}/failed-uploads", response={204: None})
def abandon_failed_uploads(request: Request, set_id: UUID) -> Status[None]:
    uploads.abandon_failed(request.user, access.document_set(request.user, set_id, manage=True))
    return Status(204, None)


@router.get("/documents/{uuid:document_id}/original")
def download_original(request: Request, document_id: UUID) -> FileResponse:
    return originals.download(request.user, access.original(request.user, document_id))
