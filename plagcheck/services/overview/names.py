"""Names as one viewer may see them, and finding them by what a teacher types."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q

from plagcheck.models import DocumentSet, Submission
from plagcheck.services.viewing import Viewer


@dataclass(frozen=True)
class Author:
    id: UUID | None  # none for work in a course that the viewer cannot reach
    name: str


def author(viewer: Viewer, submission: Submission) -> Author:
    return Author(submission.id if viewer.may_see(submission) else None, viewer.name(submission))


def authors(viewer: Viewer, ids: Iterable[str]) -> dict[str, Author]:
    """By id in hex; one that was deleted meanwhile is left out."""
    return _authors(viewer, Q(id__in=set(ids)))


def authors_in_queue(viewer: Viewer) -> dict[str, Author]:
    listed = viewer.document_set.pairs.listed(viewer.document_set.options).order_by()
    return _authors(viewer, Q(id__in=listed.values("a")) | Q(id__in=listed.values("b")))


def authors_in_set(viewer: Viewer) -> dict[str, Author]:
    return _authors(viewer, Q(document_set=viewer.document_set))


def _authors(viewer: Viewer, wanted: Q) -> dict[str, Author]:
    submissions = list(Submission.objects.filter(wanted).defer("created_at"))
    # Fetched apart, since a join would build a set and a course for each of thousands of rows.
    sets = DocumentSet.objects.select_related("course").in_bulk({s.document_set_id for s in submissions})
    for submission in submissions:
        submission.document_set = sets[submission.document_set_id]
    return {submission.id.hex: author(viewer, submission) for submission in submissions}


def folded(name: str) -> str:
    """Without case or accents."""
    return "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))


def matching(typed: str, among: dict[str, Author]) -> set[str]:
    """Those whose name holds every typed word. It reads names as shown, so a hidden one finds nothing."""
    words = folded(typed).replace(",", " ").split()
    shown = ((key, folded(one.name)) for key, one in among.items())
    return {key for key, name in shown if all(word in name for word in words)}
