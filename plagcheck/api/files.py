from uuid import UUID

from django.http import FileResponse
from ninja import Router, Status

from plagcheck import access, incoming
from plagcheck.api.common import Request
from plagcheck.services import originals, uploads

router = Router(tags=["files"])

FILE_LIST = {"type": "array", "items": {"type": "string", "format": "binary"}}
UPLOAD_FIELDS = dict.fromkeys(incoming.FIELDS, FILE_LIST) | {
    "files_paths": {"type": "string", "description": "A JSON list: each file's path within its folder."},
    "group_by": {"type": "string", "enum": ["auto", "file", "folder"], "default": "auto"},
}
UPLOAD_BODY = {
    "content": {"multipart/form-data": {"schema": {"type": "object", "properties": UPLOAD_FIELDS}}}
}


@router.post(
    "/sets/{uuid:set_id}/files", response={202: dict[str, str]}, openapi_extra={"requestBody": UPLOAD_BODY}
)
def upload(request: Request, set_id: UUID) -> Status[dict[str, str]]:
    """Store files, folders or zips. A scan follows by itself."""
    document_set = access.document_set(request.user, set_id)
    uploads.accept(request.user, document_set, incoming.files_by_role(request), incoming.group_by(request))
    return Status(202, {"state": "working"})


@router.delete("/sets/{uuid:set_id}/failed-uploads", response={204: None})
def abandon_failed_uploads(request: Request, set_id: UUID) -> Status[None]:
    uploads.abandon_failed(request.user, access.document_set(request.user, set_id, manage=True))
    return Status(204, None)


@router.get("/documents/{uuid:document_id}/original")
def download_original(request: Request, document_id: UUID) -> FileResponse:
    return originals.download(request.user, access.original(request.user, document_id))
