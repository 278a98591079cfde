"""The rows behind the lists of sets, files and scans, for both the pages and the API."""

from typing import Any

from django.db.models import Count, Exists, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce, Lower

from plagcheck.intake import name_key
from plagcheck.models import Authorship, Change, Course, Document, DocumentSet, Job, Pair, Scan, Submission


def count_of(rows: QuerySet[Any], field: str) -> Coalesce:
    """How many of the rows have the outer row in this field."""
    own = rows.filter(**{field: OuterRef("pk")}).order_by().values(field)
    return Coalesce(Subquery(own.annotate(count=Count("*")).values("count")), 0)


def sets(course: Course) -> QuerySet[DocumentSet]:
    jobs = Job.objects.all().filter(document_set=OuterRef("pk"))
    return (
        course.sets.select_related("scan")
        .annotate(
            to_review=count_of(Pair.objects.all().flagged_in_their_sets().undecided(), "document_set"),
            is_working=Exists(jobs.active()),
            has_failed=Exists(jobs.stopped()),
        )
        .order_by("-created_at", "id")
    )


def submissions(
    document_set: DocumentSet, search: str = "", *, not_checked: bool = False
) -> QuerySet[Submission]:
    """Submissions with their files. Neither the order nor a search gives hidden names away."""
    documents = Document.objects.filter(submission=OuterRef("pk"))
    rows = document_set.submissions.filter(Exists(documents.filter(text=None) if not_checked else documents))
    if document_set.hides_names:
        rows = rows.order_by("role", "id")
    else:
        rows = rows.order_by("role", Lower("name"), "id")
        if search := search.replace("\0", "").strip():
            # SQLite knows the case of ASCII letters only; a student's key has no case or accents.
            authors = Authorship.objects.filter(
                submission=OuterRef("pk"), student__name_key__contains=name_key(search) or search
            )
            in_files = Exists(documents.filter(name__icontains=search))
            rows = rows.filter(Q(name__icontains=search) | in_files | Exists(authors))
    files = Prefetch("documents", Document.objects.order_by("created_at", "name"))
    return rows.select_related("standing").prefetch_related(files)


def unopened(document_set: DocumentSet) -> QuerySet[Document]:
    """Files that were refused before their author was known."""
    return document_set.documents.filter(submission=None).order_by("created_at", "id")


def scans(document_set: DocumentSet) -> QuerySet[Scan]:
    counts = {kind: count_of(Change.objects.filter(kind=kind), "scan") for kind in Change.Kind.values}
    return document_set.scans.annotate(**counts).order_by("-created_at", "id")


def changes(scan: Scan) -> QuerySet[Change]:
    rows = scan.changes.select_related("pair__a", "pair__b__document_set__course")
    return rows.defer("pair__evidence").order_by("kind", "-pair__score", "id")
