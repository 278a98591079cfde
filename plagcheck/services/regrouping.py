"""Correcting who wrote what. Verdicts follow their evidence, and a re-scan follows every change."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from plagcheck import intake
from plagcheck.errors import Refused
from plagcheck.intake.names import name_key, unique, words_in_common
from plagcheck.models import Authorship, Document, DocumentSet, Pair, Submission, Text, User
from plagcheck.services import audit, dependents, evidence, jobs, students


@contextmanager
def editing(document_set: DocumentSet) -> Iterator[None]:
    with transaction.atomic():
        affected = dependents.lock_sets([document_set])
        yield
        dependents.drop_empty(document_set)
        students.forget_unlinked()
        for other in affected:
            jobs.restart_scan(other)


def rename(user: User, submission: Submission, name: str) -> None:
    with editing(submission.document_set):
        require_unused(submission.document_set, name, but=submission)
        dependents.drop_notes(submission.document_set, [f"“{submission.name}”"])
        submission.name = name
        submission.save(update_fields=["name"])
        if not submission.authorships.filter(is_provisional=False).exists():
            submission.authorships.all().delete()
            link_by_name(submission)
        audit.record(user, "submission.renamed", submission)


def merge(user: User, kept: Submission, others: Sequence[Submission]) -> None:
    """Make these one student's work, under the name of `kept`."""
    others = [other for other in others if other != kept]
    if not others or any((o.document_set_id, o.role) != (kept.document_set_id, kept.role) for o in others):
        raise Refused(_("Choose two or more submissions of the same set to merge."))
    with editing(kept.document_set):
        Document.objects.filter(submission__in=others).update(submission=kept)
        Authorship.objects.bulk_create(
            (
                Authorship(submission=kept, student_id=link.student_id, is_provisional=link.is_provisional)
                for link in Authorship.objects.filter(submission__in=others)
            ),
            ignore_conflicts=True,
        )
        dependents.drop_notes(kept.document_set, [f"“{other.name}”" for other in others])
        carry_verdicts([kept, *others], {other.id: kept.id for other in others})
        audit.record(user, "submissions.merged", kept, merged=len(others))


def split(user: User, submission: Submission, document_ids: Sequence[UUID], name: str) -> Submission:
    """Give some of a submission's files to another student."""
    with editing(submission.document_set):
        moving = submission.documents.filter(id__in=document_ids)
        if not 0 < moving.count() == len(set(document_ids)) < submission.documents.count():
            raise Refused(_("Choose some, but not all, of this submission's files."))
        require_unused(submission.document_set, name)
        other = Submission.objects.create(
            document_set=submission.document_set, role=submission.role, name=name
        )
        moving.update(submission=other)
        part_students(submission, other)
        carry_verdicts([submission], {})
        audit.record(user, "submission.split", submission, into=str(other.id))
    return other


def change_role(user: User, document: Document, role: Submission.Role) -> None:
    """Mark a file as a handout, a source, or student work again."""
    submission = document.submission
    if submission is None:
        raise Refused(_("This file could not be opened, so it can only be removed."))
    with editing(document.document_set):
        if submission.documents.count() == 1:
            submission.role = role
            submission.save(update_fields=["role"])
        elif role != submission.role:
            taken = set(document.document_set.submissions.values_list("name", flat=True))
            name = unique(document.name.rpartition("/")[2], taken)
            document.submission = Submission.objects.create(
                document_set=document.document_set, role=role, name=name
            )
            document.save(update_fields=["submission"])
        audit.record(user, "document.role_changed", document, role=role)


def named(document_set: DocumentSet, name: str) -> Submission:
    bearers = document_set.submissions.filter(documents__isnull=False)
    found = bearers.filter(name=name).first()
    if found is None:  # the database knows the case of too few letters
        key = name_key(name)
        alike = {row_id for row_id, other in bearers.values_list("id", "name") if name_key(other) == key}
        found = bearers.filter(id__in=alike).first() if len(alike) == 1 else None
    if found is None or document_set.hides_names:
        raise Refused(_("No other submission has that name. Type it as it stands on the Files page."))
    return found


def require_unused(document_set: DocumentSet, name: str, but: Submission | None = None) -> None:
    bearers = document_set.submissions.filter(name=name, documents__isnull=False)
    if (bearers.exclude(id=but.id) if but else bearers).exists():
        raise Refused(
            _("Another submission has this name. Merge the two, or add something that tells them apart.")
        )


def link_by_name(submission: Submission) -> None:
    if submission.role == Submission.Role.SUBMISSION:
        students.link(submission.document_set, [(submission, [intake.Student(submission.name)])])


def part_students(submission: Submission, other: Submission) -> None:
    """A student who was merged in leaves with the files that are split off under their name."""
    leaving = [
        link.id
        for link in submission.authorships.select_related("student")
        if words_in_common(link.student.name, other.name)
        > words_in_common(link.student.name, submission.name)
    ]
    if not Authorship.objects.filter(id__in=leaving).update(submission=other):
        link_by_name(other)


def carry_verdicts(changed: list[Submission], successors: dict[UUID, UUID]) -> None:
    """Move each reviewed pair to the submissions that now hold its evidence.

    A pair that cannot move, because its sides are now one or are already reviewed, stays as it is.
    """
    for pair in dependents.pairs(changed).exclude(verdict=""):
        a, b = (
            sole_holder(texts) or successors.get(side, side)
            for side, texts in zip((pair.a_id, pair.b_id), evidence.text_ids(pair.finding), strict=True)
        )
        in_the_way = Pair.objects.filter(document_set=pair.document_set_id, a__in=(a, b), b__in=(a, b))
        if a != b and not in_the_way.exclude(verdict="").exists():
            in_the_way.delete()
            Pair.objects.filter(id=pair.id).update(a=a, b=b)


def sole_holder(text_ids: set[int]) -> UUID | None:
    holders = set(Text.objects.filter(id__in=text_ids).values_list("document__submission", flat=True))
    return holders.pop() if len(holders) == 1 else None
