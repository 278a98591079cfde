"""A set: its state, settings, report and history."""

from dataclasses import asdict
from datetime import datetime
from typing import Any, Literal
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from ninja import Field, Router, Schema, Status
from ninja.pagination import paginate

from plagcheck import access
from plagcheck.api.common import Moment, Name, Request
from plagcheck.models import Change, DocumentSet, Scan
from plagcheck.services import courses, deletion, jobs, listing, reports, status
from plagcheck.services.viewing import Viewer

router = Router(tags=["sets"])


class SetDetails(Schema):
    id: UUID
    course_id: UUID
    name: str
    state: Literal["empty", "working", "ready", "failed"]
    progress: float
    message: str = Field(description="The step under way, or why the work stopped.")
    score_threshold: float
    cosine_threshold: float
    ignore_quotations: bool
    ignore_references: bool
    hides_names: bool
    compares_with_course: bool
    compared_sets: list[UUID] = Field(description="Those of your sets that it is also compared with.")
    deadline: datetime | None
    next_run_at: datetime | None


class SetChanges(Schema):
    """What is left out stays as it is."""

    name: Name = "unchanged"
    score_threshold: float = Field(1, allow_inf_nan=False)
    cosine_threshold: float = Field(1, allow_inf_nan=False)
    ignore_quotations: bool = True
    ignore_references: bool = True
    compares_with_course: bool = True
    compared_sets: list[UUID] = Field([], max_length=1000)
    deadline: Moment | None = None


class ScanSummary(Schema):
    id: UUID
    created_at: datetime
    trigger: Scan.Trigger
    options: dict[str, Any]
    engine_version: int
    submission_count: int
    archive_count: int
    added: int
    changed: int
    dropped: int


class ScanChange(Schema):
    pair_id: UUID
    kind: Change.Kind


def details(request: Request, document_set: DocumentSet) -> dict[str, Any]:
    compared = access.sets(request.user).filter(id__in=document_set.compared_sets.values("id"))
    return (
        vars(document_set)
        | asdict(status.of(document_set))
        | {"compared_sets": [other.id for other in compared]}
    )


@router.get("/sets/{uuid:set_id}", response=SetDetails)
def get_set(request: Request, set_id: UUID) -> dict[str, Any]:
    """`ready` means that every stored file is in the report."""
    return details(request, access.document_set(request.user, set_id))


@router.patch("/sets/{uuid:set_id}", response=SetDetails)
def change_set(request: Request, set_id: UUID, body: SetChanges) -> dict[str, Any]:
    """A threshold takes effect at once. A change that alters the findings starts a scan."""
    document_set = access.document_set(request.user, set_id, manage=True)
    changes = body.model_dump(exclude_unset=True)
    with transaction.atomic():
        if "compared_sets" in changes:
            others = access.among(
                access.comparable_sets(request.user, document_set), changes.pop("compared_sets")
            )
            courses.compare_with(request.user, document_set, others)
        courses.change_set(request.user, document_set, **changes)
    return get_set(request, set_id)


@router.delete("/sets/{uuid:set_id}", response={204: None})
def delete_set(request: Request, set_id: UUID) -> Status[None]:
    deletion.delete_set(request.user, access.document_set(request.user, set_id, manage=True))
    return Status(204, None)


@router.get("/sets/{uuid:set_id}/report")
def get_report(request: Request, set_id: UUID) -> dict[str, Any]:
    """The whole report, as `plagcheck scan --json` gives it. Pairs also have an `id` and a `verdict`."""
    return reports.report(Viewer(request.user, access.document_set(request.user, set_id)))


@router.get("/sets/{uuid:set_id}/scans", response=list[ScanSummary])
@paginate
def list_scans(request: Request, set_id: UUID) -> QuerySet[Scan]:
    return listing.scans(access.document_set(request.user, set_id))


@router.post("/sets/{uuid:set_id}/scans", response={202: SetDetails})
def scan_now(request: Request, set_id: UUID) -> Status[dict[str, Any]]:
    """Scan again. It is skipped if nothing has changed."""
    jobs.scan_now(request.user, access.document_set(request.user, set_id))
    return Status(202, get_set(request, set_id))


@router.post("/sets/{uuid:set_id}/cancel", response=SetDetails)
def cancel_scan(request: Request, set_id: UUID) -> dict[str, Any]:
    jobs.cancel_scan(request.user, access.document_set(request.user, set_id))
    return get_set(request, set_id)


@router.post("/sets/{uuid:set_id}/retry", response={202: SetDetails})
def retry(request: Request, set_id: UUID) -> Status[dict[str, Any]]:
    """Run again what failed or was cancelled."""
    jobs.retry(request.user, access.document_set(request.user, set_id))
    return Status(202, get_set(request, set_id))


@router.get("/scans/{uuid:scan_id}/changes", response=list[ScanChange])
@paginate
def list_changes(request: Request, scan_id: UUID) -> QuerySet[Change]:
    return listing.changes(access.scan(request.user, scan_id))
