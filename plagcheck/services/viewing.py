"""What one user may see of a set's findings. Every page, API answer and export goes through this.

Two things are withheld: all about work in a course that the user cannot reach, and names while
the set is under blind review.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from pathlib import PurePosixPath
from uuid import UUID

from django.db import transaction
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from plagcheck import access
from plagcheck.models import Case, Document, DocumentSet, Pair, Submission, User
from plagcheck.services import audit
from plagcheck.services.masking import Roster, mask
from plagcheck.services.querying import in_hex

# What follows the last dot of "ana.ruiz" is no file type.
FILE_TYPE = re.compile(r"\.(?:csv|docx?|epub|html?|jpe?g|md|od[pt]|pages|pdf|png|pptx|rtf|tex|tiff?|txt|zip)")

Person = tuple[str, str | None, str, str | None]  # submission id, student name, submission name, identifier


@transaction.atomic
def set_blind(user: User, document_set: DocumentSet, hides_names: bool) -> None:
    document_set.lock()
    if document_set.hides_names != hides_names:
        document_set.hides_names = hides_names
        document_set.save(update_fields=["hides_names"])
        audit.record(user, "set.names_hidden" if hides_names else "set.names_shown", document_set)


def folded(name: str) -> str:
    """Without case or accents."""
    if name.isascii():
        return name.lower()
    return "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))


class ClassList:
    """Who wrote what in one set, read in one query."""

    def __init__(self, set_id: UUID) -> None:
        rows = Submission.objects.filter(document_set=set_id, role=Submission.Role.SUBMISSION)
        self._people = list(rows.values_list(in_hex("id"), "students__name", "name", "students__identifier"))

    @cached_property
    def everyone(self) -> Roster:
        return class_roster(tuple(self._people), in_part=False)

    @cached_property
    def everyone_in_part(self) -> Roster:
        return class_roster(tuple(self._people), in_part=True)

    def everyone_but(self, submission: Submission) -> Roster:
        own = submission.id.hex
        return roster([row for row in self._people if row[0] != own], in_part=False)

    def authors(self, *submissions: Submission) -> Roster:
        """Of those of the submissions that are in this set."""
        wanted = {submission.id.hex for submission in submissions}
        return roster([row for row in self._people if row[0] in wanted] if wanted else [], in_part=True)


def roster(people: Sequence[Person], *, in_part: bool) -> Roster:
    names, labels, identifiers = ([row[column] or "" for row in people] for column in (1, 2, 3))
    return Roster(names, labels, identifiers, in_part=in_part)


# Spelling out a whole class is slow, and every page under blind review needs it.
class_roster = lru_cache(maxsize=8)(roster)


class Viewer:
    def __init__(self, user: User, document_set: DocumentSet, *, handles_case: bool = False) -> None:
        self.user = user
        self.document_set = document_set
        self.handles_case = handles_case
        self._class_lists: dict[UUID, ClassList] = {}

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
        name = self.code_name(submission.id) if self.hides_name(submission) else submission.name
        return name if self.is_in_set(submission) else f"{name} ({submission.document_set.name})"

    def code_name(self, submission_id: UUID) -> str:
        return _("Student %(code)s") % {"code": self.code(submission_id)}

    def reads_b_first(self, pair: Pair) -> bool:
        """Two classmates are named in alphabetical order: that of their codes, if their names are hidden."""
        are_classmates = self.is_in_set(pair.b) and pair.b.role == Submission.Role.SUBMISSION
        return are_classmates and folded(self.name(pair.b)) < folded(self.name(pair.a))

    def file_name(self, document: Document) -> str:
        submission = document.submission
        if not (self.hides_name(submission) if submission else self.document_set.hides_names):
            return document.name
        suffix = PurePosixPath(document.name).suffix.lower()
        return f"file-{self.code(document.id)}{suffix if FILE_TYPE.fullmatch(suffix) else ''}"

    def text(self, content: str, *submissions: Submission) -> str:
        """Under blind review, the text with names masked and its length kept.

        Give the submissions that it is from or about: any part of their authors' names goes. Of their
        classmates, only whole names go, or "Will" and "May" would vanish from every essay.
        """
        hidden, set_ids = self._hidden(submissions)
        if not (set_ids and content):
            return content
        return mask(
            content,
            *(self._class_list(set_id).everyone for set_id in set_ids),
            *(self._class_list(set_id).authors(*hidden) for set_id in set_ids),
        )

    def note(self, content: str, pair: Pair) -> str:
        """What staff wrote about a pair. A reviewer may have named a student whom this user cannot see."""
        if content and not self.may_see(pair.b):
            content = mask(content, self._class_list(pair.b.document_set_id).authors(pair.b))
        return self.text(content, pair.a, pair.b)

    def for_student(self, content: str, own: Submission, *others: Submission) -> str:
        """The text with no student's name in it but those of the authors of `own`."""
        seen = [other for other in others if self.may_see(other)]
        set_ids = {submission.document_set_id for submission in (own, *seen)}
        return mask(
            content,
            *(self._class_list(set_id).everyone_but(own) for set_id in set_ids),
            *(self._class_list(other.document_set_id).authors(other) for other in seen),
        )

    def is_member(self, submission: Submission) -> bool:
        """Whether its own page opens for the user: a reviewer may see it only as part of a case."""
        course_id = (self.document_set if self.is_in_set(submission) else submission.document_set).course_id
        return course_id in self.course_ids

    def terms(self, terms: list[str], *submissions: Submission) -> list[str]:
        """The shared terms, less any that may be part of a hidden name."""
        rosters = [self._class_list(set_id).everyone_in_part for set_id in self._hidden(submissions)[1]]
        return [term for term in terms if not any(roster.gives_away(term) for roster in rosters)]

    def layout_notes(self) -> list[str]:
        """These quote file and folder names, which no list of students can mask."""
        notes: list[str] = self.document_set.layout_notes
        if notes and self.document_set.hides_names:
            return [_("There are doubts about who wrote which files. Show names to read them.")]
        return notes

    def _hidden(self, submissions: Iterable[Submission]) -> tuple[list[Submission], set[UUID]]:
        """Those whose names are hidden, and the sets whose names are."""
        # Masking the name of an unseen author would point it out to someone who has the original.
        hidden = [s for s in submissions if self.hides_name(s) and self.may_see(s)]
        set_ids = {submission.document_set_id for submission in hidden}
        return hidden, set_ids | {self.document_set.id} if self.document_set.hides_names else set_ids

    def _class_list(self, set_id: UUID) -> ClassList:
        if set_id not in self._class_lists:
            self._class_lists[set_id] = ClassList(set_id)
        return self._class_lists[set_id]
