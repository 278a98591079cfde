"""What rests on some submissions, in their own set and in the sets that were compared with it."""

from collections.abc import Collection

from django.db.models import Q, QuerySet

from plagcheck.models import DocumentSet, Pair, Submission

Submissions = Collection[Submission] | QuerySet[Submission]


def pairs(submissions: Submissions) -> QuerySet[Pair]:
    return Pair.objects.filter(Q(a__in=submissions) | Q(b__in=submissions))


def lock_sets(sets: Collection[DocumentSet] | QuerySet[DocumentSet]) -> list[DocumentSet]:
    """Lock these sets and those whose reports name their work, in an order that cannot deadlock."""
    ids = [document_set.id for document_set in sets]
    citing = Pair.objects.filter(b__document_set__in=ids).values("document_set")
    rows = DocumentSet.objects.filter(Q(id__in=ids) | Q(id__in=citing))
    return list(rows.select_for_update(no_key=True).order_by("id"))


def drop_notes(document_set: DocumentSet, phrases: Collection[str]) -> None:
    """Drop the notes on who wrote what that hold any of these phrases."""
    row = DocumentSet.objects.filter(id=document_set.id)
    notes = row.values_list("layout_notes", flat=True).get()
    row.update(layout_notes=[note for note in notes if not any(phrase in note for phrase in phrases)])


def drop_empty(document_set: DocumentSet) -> None:
    """Delete submissions that have no files left, unless a verdict hangs on them."""
    reviewed = Pair.objects.exclude(verdict="")
    empty = document_set.submissions.filter(documents=None)
    empty.exclude(id__in=reviewed.values("a")).exclude(id__in=reviewed.values("b")).delete()
