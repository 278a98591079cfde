"""Deleting for good: the rows, the stored files, the indexes, and the traces in other reports."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import connection, transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from plagcheck.errors import Refused
from plagcheck.models import Case, Course, Document, DocumentSet, Pair, Sheet, Submission, Text, User
from plagcheck.services import audit, dependents, evidence, files, jobs, scans, students

CLEARED = (Case.Outcome.NOT_UPHELD, Case.Outcome.WITHDRAWN)


def pairs_with_sets(sets: Iterable[DocumentSet]) -> QuerySet[Pair]:
    return Pair.objects.filter(Q(document_set__in=sets) | Q(b__document_set__in=sets))


def cases_in_the_way(pairs: Iterable[Pair]) -> QuerySet[Case]:
    """Cases that are open or were upheld."""
    return Case.objects.filter(pair__in=pairs).exclude(outcome__in=CLEARED)


def require_no_case(pairs: Iterable[Pair]) -> None:
    if cases_in_the_way(pairs).exists():
        raise Refused(
            _(
                "This work is part of an open or confirmed case, in this course or another, so it cannot be "
                "deleted. An administrator can still erase a student's data."
            )
        )


def reviewed_pairs_resting_on(document_set: DocumentSet, documents: QuerySet[Document]) -> list[Pair]:
    """By their submissions, or by passages in these files, which a merge or split may have moved."""
    holders = set(documents.values_list("submission", flat=True))
    texts = set(Text.objects.filter(document__in=documents).values_list("id", flat=True))
    return [
        pair
        for pair in pairs_with_sets([document_set]).exclude(verdict="").prefetch_related("reviews")
        if holders & {pair.a_id, pair.b_id}
        or texts & evidence.cited(pair.finding, *(review.finding for review in pair.reviews.all()))
    ]


@contextmanager
def deleting(sets: list[DocumentSet]) -> Iterator[None]:
    """One transaction, after which every report that could have held the deleted work is made again."""
    with transaction.atomic():
        affected = dependents.lock_sets(sets)
        yield
        students.forget_unlinked()
        for document_set in DocumentSet.objects.filter(id__in=[row.id for row in affected]):
            scans.forget_caches(document_set)
            jobs.restart_scan(document_set)
        transaction.on_commit(flush_journal, robust=True)


def flush_journal() -> None:
    """SQLite zeroes deleted rows, but its write-ahead log would keep their older pages."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def remove_documents(document_set: DocumentSet, documents: QuerySet[Document]) -> None:
    """Call within `deleting`. Verdicts stay; evidence that lay in these files goes."""
    texts = dict(Text.objects.filter(document__in=documents).values_list("id", "content"))
    reviewed = reviewed_pairs_resting_on(document_set, documents)
    dependents.pairs(Submission.objects.filter(documents__in=documents)).filter(verdict="").delete()
    for pair in reviewed:
        drop_evidence(pair, set(texts))
    document_set.standings.filter(submission__documents__in=documents).update(warnings=[], has_warnings=False)
    document_set.common_passages.all().delete()  # one may be in this student's words
    files.discard(documents.values_list("stored_as", flat=True))
    documents.delete()
    for ruling in document_set.rulings.all():
        elsewhere = Text.objects.filter(document__document_set=document_set, content__contains=ruling.text)
        if any(ruling.text in content for content in texts.values()) and not elsewhere.exists():
            ruling.delete()


def remove_sheets(document_set: DocumentSet, documents: QuerySet[Document]) -> None:
    """Any export of a spreadsheet may hold these answers too. Each is stored once for each worksheet."""
    sheets = document_set.sheets.all()
    if not documents.exclude(question="").exists():
        sheets = sheets.filter(checksum__in=list(documents.values_list("sheet__checksum", flat=True)))
    discard_sheets(sheets)


def discard_sheets(sheets: QuerySet[Sheet]) -> None:
    files.discard(sheets.values_list("stored_as", flat=True))
    sheets.delete()


def remove_work(submission: Submission) -> None:
    """Call within `deleting`. Its files go, and so do the notes and refused files that name its students."""
    document_set, documents = submission.document_set, submission.documents.all()
    remove_sheets(document_set, documents)
    remove_documents(document_set, documents)
    students = list(submission.students.all())
    names = {student.name for student in students} - {""}
    dependents.drop_notes(document_set, [f"“{submission.name}”", *names])
    # A refused file that could be a namesake's stays listed.
    others = document_set.submissions.exclude(id=submission.id).exclude(documents=None)
    names -= set(others.filter(students__name__in=names).values_list("students__name", flat=True))
    names |= {student.identifier.rpartition(":")[2] for student in students} - {""}
    if names:
        in_path = re.compile(rf"(?:^|[/_]| - )(?:{'|'.join(map(re.escape, names))})(?:$|[/_.]| - )")
        unopened = document_set.documents.filter(submission=None)
        named = [row_id for row_id, name in unopened.values_list("id", "name") if in_path.search(name)]
        unopened.filter(id__in=named).delete()


def drop_evidence(pair: Pair, text_ids: set[int]) -> None:
    """Fall back on what was reviewed, if that lay in other files."""
    reviews = list(pair.reviews.all())
    for review in reviews:
        cited = evidence.cited(review.finding)
        if not cited or cited & text_ids:
            review.evidence = {}
            review.save(update_fields=["evidence"])
    pair.is_current = False
    evidence.restore_reviewed(pair, reviews[-1])
    pair.save()


def delete_document(user: User, document: Document) -> None:
    if document.submission and document.submission.documents.count() == 1:
        delete_submission(user, document.submission)
        return
    documents = Document.objects.filter(id=document.id)
    with deleting([document.document_set]):
        require_no_case(reviewed_pairs_resting_on(document.document_set, documents))
        audit.record(user, "document.deleted", document)
        remove_sheets(document.document_set, documents)
        remove_documents(document.document_set, documents)


def delete_submission(user: User, submission: Submission) -> None:
    document_set, documents = submission.document_set, submission.documents.all()
    with deleting([document_set]):
        require_no_case(
            [
                *dependents.pairs([submission]).exclude(verdict=""),
                *reviewed_pairs_resting_on(document_set, documents),
            ]
        )
        audit.record(user, "submission.deleted", submission)
        remove_work(submission)
        Submission.objects.filter(id=submission.id).delete()
        dependents.drop_empty(document_set)


def remove_sets(user: User | None, sets: list[DocumentSet]) -> None:
    require_no_case(pairs_with_sets(sets))
    for document_set in sets:
        audit.record(user, "set.deleted", document_set)
        files.discard(files.names_in(files.folder(document_set.id)))
        DocumentSet.objects.filter(id=document_set.id).delete()


def delete_set(user: User | None, document_set: DocumentSet) -> None:
    with deleting([document_set]):
        remove_sets(user, [document_set])


def delete_course(user: User, course: Course) -> None:
    with deleting(list(course.sets.all())):
        remove_sets(user, list(course.sets.all()))
        audit.record(user, "course.deleted", course)
        Course.objects.filter(id=course.id).delete()
