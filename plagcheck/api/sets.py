from dataclasses import asdict
from typing import Any, Literal
from uuid import UUID

from ninja import Router, Schema

from plagcheck import access
from plagcheck.api.common import Request
from plagcheck.services import reports, status
from plagcheck.services.viewing import Viewer

router = Router(tags=["sets"])


class SetState(Schema):
    state: Literal["empty", "working", "ready", "failed"]


@router.get("/sets/{uuid:set_id}", response=SetState)
def get_set(request: Request, set_id: UUID) -> dict[str, Any]:
    return asdict(status.of(access.document_set(request.user, set_id)))


@router.get("/sets/{uuid:set_id}/report")
def get_report(request: Request, set_id: UUID) -> dict[str, Any]:
    return reports.report(Viewer(request.user, access.document_set(request.user, set_id)))
