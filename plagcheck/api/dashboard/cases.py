"""Cases, and the students in them. For reviewers and administrators."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from ninja import Field, Query, Router, Schema, Status
from ninja.pagination import paginate

from plagcheck import access
from plagcheck.api.common import Created, Note, Request
from plagcheck.api.people import Colleague
from plagcheck.models import Case, Comment, User
from plagcheck.services import case_history, cases

router = Router(tags=["cases"])


class CaseFilter(Schema):
    status: cases.Status = cases.Status.OPEN
    course: UUID | None = None
    teacher: UUID | None = None
    assigned: cases.Assigned | None = None
    min_days: int = Field(0, ge=0, le=36_500)


class ListedCase(Schema):
    id: UUID
    pair_id: UUID
    a: str
    b: str
    set_id: UUID = Field(alias="pair.document_set_id")
    set_name: str = Field(alias="pair.document_set.name")
    course_id: UUID = Field(alias="pair.document_set.course_id")
    course_name: str = Field(alias="pair.document_set.course.name")
    verdict: str = Field(alias="pair.verdict")
    evidence_is_erased: bool
    assignee: Colleague | None
    created_at: datetime
    closed_at: datetime | None
    outcome: Case.Outcome | None

    @staticmethod
    def resolve_a(case: Case, context: dict[str, Any]) -> str:
        return cases.names(context["request"].user, case)[0]

    @staticmethod
    def resolve_b(case: Case, context: dict[str, Any]) -> str:
        return cases.names(context["request"].user, case)[1]

    @staticmethod
    def resolve_outcome(case: Case) -> str | None:
        return case.outcome or None


class WholeCase(ListedCase):
    outcome_note: str

    @staticmethod
    def resolve_outcome_note(case: Case, context: dict[str, Any]) -> str:
        return cases.viewer_of(context["request"].user, case).note(case.outcome_note, case.pair)


class Assignment(Schema):
    assignee_id: UUID | None


class NewComment(Schema):
    text: Note


class Decision(Schema):
    outcome: Case.Outcome
    note: Note = ""


@router.get("/cases", response=list[ListedCase])
@paginate
def list_cases(request: Request, filters: Query[CaseFilter]) -> QuerySet[Case]:
    access.require_reviewer(request.user)
    return cases.queue(request.user, **filters.dict())


@router.get("/cases/{uuid:case_id}", response=WholeCase)
def get_case(request: Request, case_id: UUID) -> Case:
    return cases.get(request.user, case_id)


@router.get("/cases/{uuid:case_id}/history", response=list[case_history.Entry])
@paginate
def list_case_history(request: Request, case_id: UUID) -> list[case_history.Entry]:
    """Verdicts, comments, assignments and outcomes, oldest first."""
    return case_history.of(request.user, cases.get(request.user, case_id))


@router.get("/reviewers", response=list[Colleague])
@paginate
def list_reviewers(request: Request) -> QuerySet[User]:
    """Those to whom a case can be assigned."""
    access.require_reviewer(request.user)
    return cases.handlers()


@router.put("/cases/{uuid:case_id}/assignee", response=WholeCase)
def assign_case(request: Request, case_id: UUID, body: Assignment) -> Case:
    case = cases.get(request.user, case_id)
    cases.assign(request.user, case, body.assignee_id)
    return case


@router.post("/cases/{uuid:case_id}/comments", response={201: Created})
def comment_on_case(request: Request, case_id: UUID, body: NewComment) -> Status[Comment]:
    return Status(201, cases.comment(request.user, cases.get(request.user, case_id), body.text))


@router.post("/cases/{uuid:case_id}/close", response=WholeCase)
def close_case(request: Request, case_id: UUID, body: Decision) -> Case:
    """The teacher sees the outcome and the note."""
    case = cases.get(request.user, case_id)
    cases.close(request.user, case, body.outcome, body.note)
    return case


@router.post("/cases/{uuid:case_id}/reopen", response=WholeCase)
def reopen_case(request: Request, case_id: UUID) -> Case:
    case = cases.get(request.user, case_id)
    cases.reopen(request.user, case)
    return case
