"""Finding a student's submissions, for the administrator who must export or erase them."""

from dataclasses import dataclass, field
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from plagcheck.errors import Refused
from plagcheck.intake import name_key
from plagcheck.models import Authorship, Student, Submission, User
from plagcheck.services import audit, matching
from plagcheck.services.viewing import Viewer


@dataclass(frozen=True)
class Author:
    id: UUID
    name: str


@dataclass(frozen=True)
class Work:
    """A submission found by its author. Under blind review it says only which set it is in."""

    set_id: UUID
    set_name: str
    course_name: str
    id: UUID | None = None
    name: str | None = None
    students: list[Author] = field(default_factory=list)


def named(q: str = "") -> QuerySet[Submission]:
    rows = Submission.objects.filter(matching.has_words(q, "name"), role=Submission.Role.SUBMISSION)
    return by_set(rows if q else rows.none())


def of(student: Student) -> QuerySet[Submission]:
    return by_set(student.submissions.all())


def by_set(rows: QuerySet[Submission]) -> QuerySet[Submission]:
    rows = rows.select_related("document_set__course").prefetch_related("students")
    return rows.order_by("-document_set__created_at", "name", "id")


def shown(user: User, submission: Submission) -> Work:
    document_set, viewer = submission.document_set, Viewer(user, submission.document_set)
    place = (document_set.id, document_set.name, document_set.course.name)
    if viewer.hides_name(submission):
        return Work(*place)
    authors = [Author(student.id, student.name) for student in submission.students.all()]
    return Work(*place, submission.id, viewer.name(submission), authors)


@transaction.atomic
def student_for(user: User, submission: Submission) -> Student:
    """The submission's student. Where its file named nobody, a new one who has only this submission."""
    document_set = submission.document_set
    document_set.lock()
    if submission.role != Submission.Role.SUBMISSION:
        raise Refused(_("This is not a student's work."))
    if Viewer(user, document_set).hides_name(submission):
        raise Refused(_("Names are hidden in this set. Show names first."))
    if linked := submission.students.order_by("name_key").first():
        return linked
    student = Student.objects.create(
        name=submission.name, name_key=name_key(submission.name), course_id=document_set.course_id
    )
    Authorship.objects.create(submission=submission, student=student, is_provisional=True)
    audit.record(user, "student.linked", submission)
    return student
