"""Stored texts in the form that the engine takes: works named by submission id, documents by text id."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import QuerySet

import similarity
from plagcheck.models import Authorship, Document, DocumentSet, Ruling, Submission
from plagcheck.services.querying import in_hex


def readable(documents: QuerySet[Document], role: Submission.Role) -> QuerySet[Document]:
    return documents.filter(text__isnull=False, submission__role=role)


def few(document_set: DocumentSet, role: Submission.Role) -> QuerySet[Document]:
    """The readable handouts or sources. Asked this way round, an index leads straight to them."""
    return readable(Document.objects.filter(submission__document_set=document_set), role)


def load(documents: QuerySet[Document], role: similarity.Role) -> dict[str, similarity.Work]:
    """By submission id, in hex."""
    texts = defaultdict(list)
    rows = documents.order_by("text_id").values_list(
        in_hex("submission"), "text", "text__content", "question"
    )
    for submission_id, text_id, content, question in rows:
        texts[submission_id].append(similarity.Document(str(text_id), content, question))
    students = defaultdict(set)
    authorships = Authorship.objects.filter(submission__in=documents.values("submission_id"))
    for submission_id, student_id in authorships.values_list(in_hex("submission"), in_hex("student")):
        students[submission_id].add(student_id)
    return {
        submission_id: similarity.Work(tuple(own), role, frozenset(students.get(submission_id, ())))
        for submission_id, own in texts.items()
    }


def texts_of(works: Iterable[similarity.Work]) -> dict[str, str]:
    return {document.name: document.text for work in works for document in work.documents}


def submissions(document_set: DocumentSet) -> dict[str, similarity.Work]:
    return load(readable(document_set.documents.all(), Submission.Role.SUBMISSION), "submission")


def sources(document_set: DocumentSet) -> dict[str, similarity.Work]:
    return load(few(document_set, Submission.Role.SOURCE), "source")


def rulings(document_set: DocumentSet, kind: Ruling.Kind) -> list[str]:
    return list(document_set.rulings.filter(kind=kind).order_by("created_at").values_list("text", flat=True))


def handouts(document_set: DocumentSet) -> list[str]:
    """The handouts, and the common passages that the teacher said are from the assignment."""
    documents = few(document_set, Submission.Role.HANDOUT).order_by("text_id")
    return [
        *documents.values_list("text__content", flat=True),
        *rulings(document_set, Ruling.Kind.ASSIGNMENT),
    ]
