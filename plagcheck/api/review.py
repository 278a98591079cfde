"""Pairs, their evidence and verdicts, and single submissions."""

from datetime import datetime
from typing import Annotated, Any, Literal
from uuid import UUID

from django.http import FileResponse
from ninja import Field, Router, Schema, Status
from ninja.pagination import paginate

from plagcheck import access
from plagcheck.api.common import Created, Note, Request
from plagcheck.display.papers import Paper
from plagcheck.models import Case, Pair, Review, Verdict
from plagcheck.services import case_reports, comparisons, on_demand, pair_facts, reports, reviews, viewing
from plagcheck.services.overlaps import Overlaps
from plagcheck.services.viewing import Viewer

router = Router(tags=["review"])
Json = dict[str, Any]
PDF = {"responses": {200: {"description": "A PDF", "content": {"application/pdf": {}}}}}


class NewReview(Schema):
    verdict: Verdict
    note: Note = ""
    fingerprint: Annotated[
        str | None, Field(description="The pair's, as you read it: refuse if the evidence has changed since.")
    ] = None


class SavedReview(Created):
    pair_id: UUID


class PastReview(Schema):
    id: UUID
    created_at: datetime
    author: str
    verdict: str
    note: str


class SetAside(Schema):
    set_aside: bool


class Blind(Schema):
    hides_names: bool


def describe_text(paper: Paper) -> Json:
    return {
        "id": int(paper.key),
        "file": paper.file_name,
        "question": paper.question,
        "submitted_at": paper.submitted_at,
        "checksum": paper.checksum,
        "page_starts": paper.page_starts,
        "left_out": [{"start": r.start, "end": r.end, "kind": r.kind} for r in paper.regions],
        "content": paper.content,
    }


def describe(request: Request, pair: Pair) -> Json:
    if pair.since_review == Pair.Since.ERASED:
        return {"id": pair.id, "verdict": pair.verdict or None, "since_review": pair.since_review}
    viewer = Viewer.of_pair(request.user, pair)
    comparison = comparisons.of(viewer, on_demand.fill(viewer, pair))
    case = Case.objects.filter(pair=pair.id).first()
    return reports.describe_pairs(viewer, [pair])[0] | {
        "fingerprint": pair_facts.fingerprint(pair),
        "terms": comparison.finding.terms,
        "term_weights": comparison.finding.term_weights,
        "texts_a": [describe_text(paper) for paper in comparison.a.papers],
        "texts_b": [describe_text(paper) for paper in comparison.b.papers],
        "case": case
        and {
            "closed_at": case.closed_at,
            "outcome": case.outcome or None,
            "outcome_note": viewer.note(case.outcome_note, pair),
        },
    }


@router.get("/pairs/{uuid:pair_id}")
def get_pair(request: Request, pair_id: UUID) -> Json:
    """A pair as the report gives it, with the texts that its passages point into."""
    return describe(request, access.pair(request.user, pair_id))


@router.get("/pairs/{uuid:pair_id}/reviews", response=list[PastReview])
@paginate
def list_reviews(request: Request, pair_id: UUID) -> list[Json]:
    """Oldest first."""
    pair = access.pair(request.user, pair_id)
    return [
        {"id": r.id, "created_at": r.created_at, "author": str(r.author), "verdict": r.verdict, "note": note}
        for r, note in reviews.history(Viewer.of_pair(request.user, pair), pair)
    ]


@router.post("/pairs/{uuid:pair_id}/reviews", response={201: SavedReview})
def add_review(request: Request, pair_id: UUID, body: NewReview) -> Status[Review]:
    pair = access.pair(request.user, pair_id, to_review=True)
    return Status(201, reviews.add(request.user, pair, body.verdict, body.note, seen=body.fingerprint))


@router.put("/pairs/{uuid:pair_id}/passages/{key}", response=SetAside)
def set_passage_aside(request: Request, pair_id: UUID, key: str, body: SetAside) -> SetAside:
    """Leave a passage out of the pair's words, shares and PDFs, or bring it back."""
    reviews.set_aside(request.user, access.pair(request.user, pair_id, to_review=True), key, body.set_aside)
    return body


@router.get("/pairs/{uuid:pair_id}/report.pdf", openapi_extra=PDF)
def get_case_report(
    request: Request, pair_id: UUID, student: Literal["a", "b"] | None = None
) -> FileResponse:
    """The case report or, with `student`, the copy for the student on that side."""
    return case_reports.download(request.user, access.pair(request.user, pair_id), student)


@router.get("/sets/{uuid:set_id}/between/{uuid:a_id}/{uuid:b_id}")
def get_any_pair(request: Request, set_id: UUID, a_id: UUID, b_id: UUID) -> Json:
    """Any two submissions of a set. `id` is null unless their pair is stored, which keeps its sides."""
    return describe(request, on_demand.between(access.document_set(request.user, set_id), a_id, b_id))


@router.post("/sets/{uuid:set_id}/between/{uuid:a_id}/{uuid:b_id}/reviews", response={201: SavedReview})
def review_any_pair(
    request: Request, set_id: UUID, a_id: UUID, b_id: UUID, body: NewReview
) -> Status[Review]:
    """A verdict on any two submissions, which stores their pair."""
    pair = on_demand.between(access.document_set(request.user, set_id), a_id, b_id)
    return Status(201, reviews.add(request.user, pair, body.verdict, body.note, seen=body.fingerprint))


@router.put("/sets/{uuid:set_id}/blind", response=Blind)
def set_blind(request: Request, set_id: UUID, body: Blind) -> Blind:
    viewing.set_blind(request.user, access.document_set(request.user, set_id, manage=True), body.hides_names)
    return body


@router.get("/submissions/{uuid:submission_id}/matches")
def get_matches(request: Request, submission_id: UUID) -> Json:
    """A submission's texts, its overall share, and its strongest sources; `source_count` counts them all."""
    submission = access.submission(request.user, submission_id)
    viewer = Viewer(request.user, submission.document_set)
    overlaps = Overlaps(viewer, submission)
    return {
        "id": submission.id,
        "name": viewer.name(submission),
        "share": overlaps.share,
        "texts": [describe_text(paper) for paper in overlaps.texts()],
        "source_count": len(overlaps.sources),
        "sources": [
            {
                "pair_id": source.pair.id,
                "name": source.name,
                "share": source.share,
                "left_out": source.left_out or None,
                "passages": [
                    {"key": key, "text_id": int(side.document), "start": side.start, "end": side.end}
                    for key, side in source.sides.items()
                ],
            }
            for source in overlaps.shown
        ],
    }
