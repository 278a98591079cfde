"""Students across sets, and the school's counts over time. For reviewers and administrators."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from ninja import Router, Schema
from ninja.pagination import paginate

from plagcheck import access
from plagcheck.api.common import Request
from plagcheck.api.dashboard.cases import ListedCase
from plagcheck.api.people import Words
from plagcheck.models import Case, Student, User
from plagcheck.services import student_cases, student_work, trends
from plagcheck.services.paging import Described

router = Router(tags=["cases"])


class KnownStudent(Schema):
    id: UUID
    name: str
    identifier: str
    course_id: UUID | None


class TalliedStudent(Schema):
    student: KnownStudent
    cases: dict[str, int]


class RecurringPair(Schema):
    students: list[KnownStudent]
    occasions: int
    latest: datetime


def tallied(user: User, students: Sequence[Student]) -> list[dict[str, Any]]:
    counts, kinds = student_cases.tallies(user, students), ["all", "open", *Case.Outcome.values]
    return [{"student": s, "cases": {kind: counts[s.id][kind] for kind in kinds}} for s in students]


@router.get("/students", response=list[TalliedStudent])
@paginate
def list_students(request: Request, q: Words = "") -> Described[Any]:
    """Those who have cases. With `q`, an administrator finds any student."""
    access.require_reviewer(request.user)
    return Described(student_cases.search(request.user, q), partial(tallied, request.user))


@router.get("/students/{uuid:student_id}", response=TalliedStudent)
def get_student(request: Request, student_id: UUID) -> dict[str, Any]:
    return tallied(request.user, [student_cases.get(request.user, student_id)])[0]


@router.get("/students/{uuid:student_id}/cases", response=list[ListedCase])
@paginate
def list_student_cases(request: Request, student_id: UUID, other: UUID | None = None) -> QuerySet[Case]:
    """With `other`, only the cases between these two students. Sets that hide names are left out."""
    student = student_cases.get(request.user, student_id)
    return student_cases.cases_of(
        request.user, student, student_cases.get(request.user, other) if other else None
    )


@router.get("/students/{uuid:student_id}/submissions", response=list[student_work.Work])
@paginate
def list_student_work(request: Request, student_id: UUID) -> Described[Any]:
    """Administrators only."""
    access.require_administrator(request.user)
    work = student_work.of(student_cases.get(request.user, student_id))
    return Described.each(work, partial(student_work.shown, request.user))


@router.get("/submissions", response=list[student_work.Work])
@paginate
def find_submissions(request: Request, q: Words = "") -> Described[Any]:
    """Administrators only: submissions by name. One in a set that hides names has no `id` or `name`."""
    access.require_administrator(request.user)
    return Described.each(student_work.named(q), partial(student_work.shown, request.user))


@router.post("/submissions/{uuid:submission_id}/student", response=KnownStudent)
def link_student(request: Request, submission_id: UUID) -> Student:
    """Administrators only: the submission's student, made if it has none, so as to export or erase it."""
    access.require_administrator(request.user)
    return student_work.student_for(request.user, access.submission(request.user, submission_id))


@router.get("/recurring-pairs", response=list[RecurringPair])
@paginate
def list_recurring_pairs(request: Request) -> Described[Any]:
    access.require_reviewer(request.user)
    return Described(student_cases.recurring(request.user), student_cases.describe)


@router.get("/trends", response=trends.Trends)
def get_trends(request: Request, step: trends.Step = trends.Step.WEEK) -> trends.Trends:
    """The numbers behind the dashboard's charts: the last 12 periods."""
    access.require_reviewer(request.user)
    return trends.over(step)
