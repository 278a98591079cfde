"""Every lookup that depends on who is asking. What is not yours does not exist: it is a 404.

Members reach their courses, and administrators reach all. A reviewer reaches a pair, and the files
on both its sides, only once it is a case. `manage=True` leaves out assistants.
"""

from collections.abc import Iterable
from typing import TypeVar
from uuid import UUID

from django.db.models import Model, Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from plagcheck.models import (
    Case,
    CommonPassage,
    Course,
    Document,
    DocumentSet,
    Membership,
    Notification,
    Pair,
    Ruling,
    Scan,
    Sheet,
    Student,
    Submission,
    User,
)

Row = TypeVar("Row", bound=Model)


def among(allowed: QuerySet[Row], ids: Iterable[UUID | str]) -> list[Row]:
    """The rows that a request's body names, all of which must be allowed."""
    try:
        wanted = {UUID(str(row_id)) for row_id in ids}
    except ValueError:
        raise Http404 from None
    rows = list(allowed.filter(pk__in=wanted))
    if len(rows) != len(wanted):
        raise Http404
    return rows


def own_courses(user: User, *, manage: bool = False) -> QuerySet[Course]:
    memberships = Membership.objects.filter(user=user)
    if manage:
        memberships = memberships.filter(role=Membership.Role.TEACHER)
    return Course.objects.filter(id__in=memberships.values("course_id"))


def courses(user: User, *, manage: bool = False) -> QuerySet[Course]:
    return Course.objects.all() if user.is_superuser else own_courses(user, manage=manage)


def course(user: User, course_id: UUID, *, manage: bool = False) -> Course:
    return get_object_or_404(courses(user, manage=manage), id=course_id)


def may_manage(user: User, course_id: UUID) -> bool:
    return courses(user, manage=True).filter(id=course_id).exists()


def sets(user: User, *, manage: bool = False) -> QuerySet[DocumentSet]:
    return DocumentSet.objects.filter(course__in=courses(user, manage=manage))


def document_set(user: User, set_id: UUID, *, manage: bool = False) -> DocumentSet:
    return get_object_or_404(sets(user, manage=manage).select_related("course", "scan"), id=set_id)


def comparable_sets(user: User, document_set: DocumentSet) -> QuerySet[DocumentSet]:
    """The sets that the user may pick to compare this one with: those of their own courses."""
    own = DocumentSet.objects.filter(course__in=own_courses(user), is_sample=False)
    return own.exclude(id=document_set.id)


def in_courses_of(user: User, *, manage: bool = False) -> Q:
    """A filter for any row that belongs to a set."""
    return Q(document_set__course__in=courses(user, manage=manage))


def submission(user: User, submission_id: UUID, *, manage: bool = False) -> Submission:
    rows = Submission.objects.filter(in_courses_of(user, manage=manage))
    return get_object_or_404(rows.select_related("document_set__course"), id=submission_id)


def document(user: User, document_id: UUID, *, manage: bool = False) -> Document:
    rows = Document.objects.filter(in_courses_of(user, manage=manage))
    return get_object_or_404(rows.select_related("document_set", "submission"), id=document_id)


def original(user: User, document_id: UUID) -> Document:
    """A document that the user may download."""
    allowed = in_courses_of(user)
    if user.handles_cases:
        allowed |= Q(submission__in=Case.objects.values("pair__a"))
        allowed |= Q(submission__in=Case.objects.values("pair__b"))
    rows = Document.objects.filter(allowed).exclude(stored_as="")
    return get_object_or_404(rows.select_related("document_set", "submission"), id=document_id)


def sheet(user: User, sheet_id: UUID) -> Sheet:
    return get_object_or_404(Sheet.objects.filter(in_courses_of(user)), id=sheet_id)


def scan(user: User, scan_id: UUID) -> Scan:
    rows = Scan.objects.filter(in_courses_of(user))
    return get_object_or_404(rows.select_related("document_set__course"), id=scan_id)


def notifications(user: User) -> QuerySet[Notification]:
    rows = user.notifications.filter(in_courses_of(user))
    return rows.select_related("document_set__course").order_by("-created_at", "id")


def common_passage(user: User, passage_id: UUID) -> CommonPassage:
    return get_object_or_404(CommonPassage.objects.filter(in_courses_of(user)), id=passage_id)


def ruling(user: User, ruling_id: UUID) -> Ruling:
    return get_object_or_404(Ruling.objects.filter(in_courses_of(user)), id=ruling_id)


def pair(user: User, pair_id: UUID, *, to_review: bool = False) -> Pair:
    """A pair to look at, through a Viewer; or, with `to_review`, one to give a verdict on."""
    allowed = in_courses_of(user)
    if user.handles_cases and not to_review:
        allowed |= Q(case__isnull=False)
    rows = Pair.objects.filter(allowed).with_sides()
    return get_object_or_404(rows.select_related("document_set__course", "document_set__scan"), id=pair_id)


def cases(user: User) -> QuerySet[Case]:
    """The cases that the user handles. A teacher sees a case's outcome on its pair."""
    return Case.objects.all() if user.handles_cases else Case.objects.none()


def student_to_administer(user: User, student_id: UUID) -> Student:
    require_administrator(user)
    return get_object_or_404(Student, id=student_id)


def require_reviewer(user: User) -> None:
    if not user.handles_cases:
        raise Http404


def require_administrator(user: User) -> None:
    if not user.is_superuser:
        raise Http404
