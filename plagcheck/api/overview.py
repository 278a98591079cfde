"""What the overview, the class map and the search show, and the actions on them."""

from typing import Annotated, Any
from uuid import UUID

from django.http import Http404, StreamingHttpResponse
from ninja import Field, Query, Router, Schema, Status
from ninja.pagination import paginate
from pydantic import StringConstraints

from plagcheck import access
from plagcheck.api.common import NO_NUL, Created, Note, Request
from plagcheck.models import Ruling, Verdict
from plagcheck.services import queue
from plagcheck.services.overview import (
    attention,
    deciding,
    exports,
    listing,
    matrix,
    names,
    passages,
    searching,
    summary,
)
from plagcheck.services.paging import Described
from plagcheck.services.viewing import Viewer

router = Router(tags=["overview"])

CSV = {"responses": {200: {"description": "CSV", "content": {"text/csv": {"schema": {"type": "string"}}}}}}


class QueueFilter(Schema):
    name: Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)] = ""
    state: listing.State | None = None
    order: listing.Order = listing.Order.UNDECIDED


class GroupVerdict(Schema):
    verdict: Verdict
    note: Note = ""
    fingerprint: str = Field(description="The group's, as last read. If the group has changed since, 400.")
    replace: bool = Field(False, description="Also review the pairs that have a verdict already.")


class Reviewed(Schema):
    reviewed: int


class NewRuling(Schema):
    kind: Ruling.Kind


class WindowWanted(Schema):
    row: int = Field(0, ge=0)
    column: int = Field(0, ge=0)
    size: int = Field(matrix.MOST_CELLS, ge=1, le=matrix.WIDEST)


class Search(Schema):
    q: Annotated[str, StringConstraints(min_length=1, max_length=searching.LONGEST_QUERY, pattern=NO_NUL)]
    scope: searching.Scope = searching.Scope.SET
    limit: int = Field(25, ge=1, le=searching.MOST_HITS)


def viewer_of(request: Request, set_id: UUID) -> Viewer:
    return Viewer(request.user, access.document_set(request.user, set_id))


def group_of(request: Request, pair_id: UUID) -> tuple[Viewer, queue.Group]:
    pair = access.pair(request.user, pair_id, to_review=True)
    if group := queue.place_of(pair).group:
        return Viewer(request.user, pair.document_set), group
    raise Http404


@router.get("/sets/{uuid:set_id}/summary", response=summary.Summary)
def get_summary(request: Request, set_id: UUID) -> summary.Summary:
    """The counts, and the histogram of each submission's highest score in 20 steps."""
    document_set = access.document_set(request.user, set_id)
    return summary.summarise(document_set, queue.groups(document_set))


@router.get("/sets/{uuid:set_id}/queue", response=list[listing.GroupSummary])
@paginate
def list_queue(request: Request, set_id: UUID, wanted: Query[QueueFilter]) -> Described[Any]:
    """The groups of connected pairs, each with its first few members and pairs."""
    viewer = viewer_of(request, set_id)
    groups = queue.groups(viewer.document_set)
    return listing.groups(viewer, groups, state=wanted.state or "", name=wanted.name, order=wanted.order)


@router.get("/pairs/{uuid:pair_id}/group", response=listing.GroupSummary)
def get_group(request: Request, pair_id: UUID) -> listing.GroupSummary:
    return listing.summarise_group(*group_of(request, pair_id))


@router.get("/pairs/{uuid:pair_id}/group/pairs", response=list[listing.PairSummary])
@paginate
def list_group_pairs(request: Request, pair_id: UUID) -> Described[Any]:
    viewer, group = group_of(request, pair_id)
    return listing.pairs(viewer, group.links)


@router.post("/pairs/{uuid:pair_id}/group/reviews", response={201: Reviewed})
def review_group(request: Request, pair_id: UUID, body: GroupVerdict) -> Status[Reviewed]:
    pair = access.pair(request.user, pair_id, to_review=True)
    return Status(201, Reviewed(reviewed=deciding.decide_group(request.user, pair, **body.dict())))


@router.get("/sets/{uuid:set_id}/own-work", response=list[listing.PairSummary])
@paginate
def list_own_work(request: Request, set_id: UUID) -> Described[Any]:
    return listing.own_work(viewer_of(request, set_id))


@router.get("/sets/{uuid:set_id}/warnings", response=list[attention.Warned])
@paginate
def list_warnings(request: Request, set_id: UUID) -> Described[Any]:
    return attention.warned(viewer_of(request, set_id))


@router.get("/sets/{uuid:set_id}/not-checked", response=list[attention.NotChecked])
@paginate
def list_not_checked(request: Request, set_id: UUID) -> Described[Any]:
    return attention.not_checked(viewer_of(request, set_id))


@router.get("/sets/{uuid:set_id}/common-passages", response=list[passages.SharedPassage])
@paginate
def list_common_passages(request: Request, set_id: UUID) -> Described[Any]:
    """Those not yet ruled on."""
    return passages.unruled(viewer_of(request, set_id))


@router.get("/common-passages/{uuid:passage_id}/holders", response=list[names.Author])
@paginate
def list_holders(request: Request, passage_id: UUID) -> list[names.Author]:
    passage = access.common_passage(request.user, passage_id)
    return passages.holders(Viewer(request.user, passage.document_set), passage)


@router.post("/common-passages/{uuid:passage_id}/rulings", response={201: Created})
def add_ruling(request: Request, passage_id: UUID, body: NewRuling) -> Status[Ruling]:
    """A scan follows by itself."""
    return Status(
        201, passages.rule(request.user, access.common_passage(request.user, passage_id), body.kind)
    )


@router.get("/sets/{uuid:set_id}/rulings", response=list[passages.RuledPassage])
@paginate
def list_rulings(request: Request, set_id: UUID) -> Described[Any]:
    return passages.ruled(viewer_of(request, set_id))


@router.delete("/rulings/{uuid:ruling_id}", response={204: None})
def undo_ruling(request: Request, ruling_id: UUID) -> Status[None]:
    passages.undo(request.user, access.ruling(request.user, ruling_id))
    return Status(204, None)


@router.get("/sets/{uuid:set_id}/matrix", response=matrix.Window)
def get_matrix(request: Request, set_id: UUID, wanted: Query[WindowWanted]) -> matrix.Window:
    """A square window of cosines. Past 200 submissions a side, each cell is the highest of several."""
    return matrix.Matrix(viewer_of(request, set_id)).window(**wanted.dict())


@router.get("/sets/{uuid:set_id}/search", response=list[searching.Found])
def search(request: Request, set_id: UUID, wanted: Query[Search]) -> list[searching.Found]:
    """The closest sentences, closest first."""
    return searching.search(viewer_of(request, set_id), wanted.q, wanted.scope, wanted.limit)


@router.get("/sets/{uuid:set_id}/pairs.csv", openapi_extra=CSV)
def export_pairs(request: Request, set_id: UUID) -> StreamingHttpResponse:
    return exports.pairs(viewer_of(request, set_id))


@router.get("/sets/{uuid:set_id}/matrix.csv", openapi_extra=CSV)
def export_matrix(request: Request, set_id: UUID) -> StreamingHttpResponse:
    return exports.matrix(viewer_of(request, set_id))
