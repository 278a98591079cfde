"""The other sets that a set is compared with, searched through each one's stored index."""

from collections.abc import Iterator
from contextlib import suppress

from django.db.models import Q, QuerySet

import similarity
from plagcheck.models import Document, DocumentSet, School, Submission
from plagcheck.services import files, works


def sets_for(document_set: DocumentSet) -> QuerySet[DocumentSet]:
    others = DocumentSet.objects.exclude(id=document_set.id).filter(is_sample=False)
    if document_set.is_sample:
        return others.none()
    if not School.load().shares_archive:
        chosen = Q(id__in=document_set.compared_sets.values("id"))
        others = others.filter(
            chosen | Q(course=document_set.course_id) if document_set.compares_with_course else chosen
        )
    elif not document_set.compares_with_course:
        others = others.filter(
            Q(id__in=document_set.compared_sets.values("id")) | ~Q(course=document_set.course_id)
        )
    return others.select_related("scan").order_by("id")


def stored_index(document_set: DocumentSet) -> similarity.Index | None:
    scan = document_set.scan
    if scan and scan.index_stored_as and scan.engine_version == similarity.VERSION:
        with suppress(FileNotFoundError, ValueError):  # a newer scan has just replaced it, or it is damaged
            return similarity.Index.from_bytes(files.read_bytes(scan.index_stored_as))
    return None


def index_of(document_set: DocumentSet) -> similarity.Index:
    stored = stored_index(document_set)
    return stored or similarity.Index.build(works.texts_of(works.submissions(document_set).values()))


def candidates(
    sets: list[DocumentSet], texts: dict[str, str], handouts: list[str]
) -> dict[str, similarity.Work]:
    """The archived works that may share text with these."""
    if not sets or not texts:
        return {}
    indexes: Iterator[similarity.Index] = map(index_of, sets)
    text_ids = [
        int(name) for name in similarity.archive_candidates(texts.values(), indexes, handouts=handouts)
    ]
    found: dict[str, similarity.Work] = {}
    for start in range(0, len(text_ids), 5000):  # databases cap the values in one query
        owners = Document.objects.filter(readings__in=text_ids[start : start + 5000]).values("submission_id")
        documents = works.readable(Document.objects.filter(submission__in=owners), Submission.Role.SUBMISSION)
        found |= works.load(documents, "archive")
    return found
