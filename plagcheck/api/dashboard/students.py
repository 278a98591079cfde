"""Students across sets, and the school's counts over time. For reviewers and administrators."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from ninja import Query, Router, Schema
from ninja.pagination import paginate

from plagcheck import access
from plagcheck.api.common import Page, Pages, Request, page_of
from plagcheck.api.dashboard.cases import ListedCase
from plagcheck.api.people import Words
from plagcheck.models import Case, Student, User
from plagcheck.services import student_cases, student_work, trends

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


@router.get("/students", response=Page[TalliedStudent])
def list_students(request: Request, pages: Query[Pages.Input], q: Words = "") -> dict[str, Any]:
    """Those who have cases. With `q`, an administrator finds any student."""
    access.require_reviewer(request.user)
    page = page_of(student_cases.search(request.user, q), pages, lambda student: student)
    return page | {"items": tallied(request.user, page["items"])}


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


@router.get("/students/{uuid:student_id}/submissions", response=Page[student_work.Work])
def list_student_work(request: Request, student_id: UUID, pages: Query[Pages.Input]) -> dict[str, Any]:
    """Administrators only."""
    access.require_administrator(request.user)
    work = student_work.of(student_cases.get(request.user, student_id))
    return page_of(work, pages, partial(student_work.shown, request.user))


@router.get("/submissions", response=Page[student_work.Work])
def find_submissions(request: Request, pages: Query[Pages.Input], q: Words = "") -> dict[str, Any]:
    """Administrators only: submissions by name. One in a set that hides names has no `id` or `name`."""
    access.require_administrator(request.user)
    return page_of(student_work.named(q), pages, partial(student_work.shown, request.user))


@router.post("/submissions/{uuid:submission_id}/student", response=KnownStudent)
def link_student(request: Request, submission_id: UUID) -> Student:
    """Administrators only: the submission's student, made if it has none, so as to export or erase it."""
    access.require_administrator(request.user)
    return student_work.student_for(request.user, access.submission(request.user, submission_id))


@router.get("/recurring-pairs", response=Page[RecurringPair])
def list_recurring_pairs(request: Request, pages: Query[Pages.Input]) -> dict[str, Any]:
    access.require_reviewer(request.user)
    rows = student_cases.recurring(request.user)
    shown = rows[pages.offset : pages.offset + pages.limit]
    return {"items": student_cases.describe(shown), "count": len(rows)}


@router.get("/trends", response=trends.Trends)
def get_trends(request: Request, step: trends.Step = trends.Step.WEEK) -> trends.Trends:
    """The numbers behind the dashboard's charts: the last 12 periods."""
    access.require_reviewer(request.user)
    return trends.over(step)
