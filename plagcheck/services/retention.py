"""Deleting sets that are older than the school's retention period."""

from contextlib import suppress
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from plagcheck.errors import Refused
from plagcheck.models import Document, DocumentSet, Job, School
from plagcheck.services import deletion


def expired(days: int | None) -> QuerySet[DocumentSet]:
    """Sets that have gained no file for so long."""
    if days is None:
        return DocumentSet.objects.none()
    cutoff = timezone.now() - timedelta(days=days)
    old = DocumentSet.objects.filter(created_at__lt=cutoff).exclude(deadline__gte=cutoff)
    recent_files = Document.objects.filter(created_at__gte=cutoff).values("document_set")
    recent_uploads = Job.objects.filter(kind=Job.Kind.UNPACK, created_at__gte=cutoff).values("document_set")
    return old.exclude(id__in=recent_files).exclude(id__in=recent_uploads)


def delete_expired() -> None:
    for document_set in expired(School.load().retention_days):
        with suppress(Refused):  # a case keeps its whole set
            deletion.delete_set(None, document_set)
