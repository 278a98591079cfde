"""Names as one viewer may see them, and finding them by what a teacher types."""

from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q

from plagcheck.models import Submission
from plagcheck.services.querying import in_hex
from plagcheck.services.viewing import Viewer, folded


@dataclass(frozen=True)
class Author:
    id: UUID | None  # none for work in a course that the viewer cannot reach
    name: str


def author(viewer: Viewer, submission: Submission) -> Author:
    return Author(submission.id if viewer.may_see(submission) else None, viewer.name(submission))


def authors(viewer: Viewer, ids: Iterable[str]) -> dict[str, Author]:
    """By id in hex; one that was deleted meanwhile is left out."""
    own, others = _read(viewer, Q(id__in=set(ids)))
    return {key: Author(UUID(key), name) for key, name in own.items()} | others


def in_queue(viewer: Viewer) -> dict[str, str]:
    listed = viewer.document_set.pairs.listed(viewer.document_set.options).order_by()
    own, others = _read(viewer, Q(id__in=listed.values("a")) | Q(id__in=listed.values("b")))
    return own | {key: one.name for key, one in others.items()}


def in_set(viewer: Viewer) -> dict[str, str]:
    return _read(viewer, Q(document_set=viewer.document_set))[0]


def _read(viewer: Viewer, wanted: Q) -> tuple[dict[str, str], dict[str, Author]]:
    """The set's own, as plain names since there may be thousands, and those of other sets."""
    own, outside = {}, []
    own_set, is_blind = viewer.document_set.id.hex, viewer.document_set.hides_names
    rows = Submission.objects.filter(wanted).values_list(in_hex("id"), in_hex("document_set"), "role", "name")
    for key, set_key, role, name in rows:
        if set_key != own_set:
            outside.append(key)
        else:
            is_hidden = is_blind and role == Submission.Role.SUBMISSION
            own[key] = viewer.code_name(UUID(key)) if is_hidden else name
    others = Submission.objects.select_related("document_set__course").in_bulk(outside).values()
    return own, {submission.id.hex: author(viewer, submission) for submission in others}


def in_order(authors: Iterable[Author]) -> list[Author]:
    return sorted(authors, key=lambda one: folded(one.name))


def matching(typed: str, among: dict[str, str]) -> set[str]:
    """Those whose name holds every typed word. It reads names as shown, so a hidden one finds nothing."""
    shown = {key: folded(name) for key, name in among.items()}
    for word in folded(typed).replace(",", " ").split():
        shown = {key: name for key, name in shown.items() if word in name}
    return set(shown)
