"""What one user may see of a set's findings. Every page, API answer and export goes through this.

Two things are withheld: all about work in a course that the user cannot reach, and names while
the set is under blind review.
"""

from functools import cached_property
from pathlib import PurePosixPath
from uuid import UUID

from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from plagcheck import access
from plagcheck.models import Case, Document, DocumentSet, Pair, Submission, User


class Viewer:
    def __init__(self, user: User, document_set: DocumentSet, *, handles_case: bool = False) -> None:
        self.user = user
        self.document_set = document_set
        self.handles_case = handles_case

    @classmethod
    def of_pair(cls, user: User, pair: Pair) -> "Viewer":
        """For one pair only: whoever handles a case sees both its sides."""
        handles_case = user.handles_cases and Case.objects.filter(pair=pair).exists()
        return cls(user, pair.document_set, handles_case=handles_case)

    @cached_property
    def course_ids(self) -> set[UUID]:
        return set(access.courses(self.user).values_list("id", flat=True))

    def is_in_set(self, submission: Submission) -> bool:
        return submission.document_set_id == self.document_set.id

    def may_see(self, submission: Submission) -> bool:
        """If not, show nothing of its name, text, files, times, id or share."""
        return (
            self.is_in_set(submission)
            or self.handles_case
            or submission.document_set.course_id in self.course_ids
        )

    def hides_name(self, submission: Submission) -> bool:
        is_blind = self.document_set.hides_names or (
            not self.is_in_set(submission) and submission.document_set.hides_names
        )
        return is_blind and submission.role == Submission.Role.SUBMISSION

    def code(self, row_id: UUID) -> str:
        """Tells rows apart and says nothing else, not even their order."""
        return salted_hmac("plagcheck.viewing", str(row_id)).hexdigest()[:6].upper()

    def name(self, submission: Submission) -> str:
        if not self.may_see(submission):
            values = {"code": self.code(submission.id), "course": submission.document_set.course.name}
            return _("Work %(code)s in %(course)s") % values
        name = submission.name
        if self.hides_name(submission):
            name = _("Student %(code)s") % {"code": self.code(submission.id)}
        return name if self.is_in_set(submission) else f"{name} ({submission.document_set.name})"

    def file_name(self, document: Document) -> str:
        submission = document.submission
        if not (self.hides_name(submission) if submission else self.document_set.hides_names):
            return document.name
        suffix = PurePosixPath(document.name).suffix
        return f"file-{self.code(document.id)}{suffix if len(suffix) <= 5 else ''}"
