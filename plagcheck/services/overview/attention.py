"""What keeps a report from being taken at face value: warnings, and files that were not checked."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from plagcheck.models import Document, DocumentSet, Standing
from plagcheck.services.overview import names
from plagcheck.services.paging import Described
from plagcheck.services.viewing import Viewer

TITLES = {
    "disguise": _("Disguised letters"),
    "hidden_text": _("Hidden text"),
    "mostly_handout": _("Mostly handout text"),
    "mostly_quoted": _("Mostly quoted"),
    "too_short": _("Too short to judge"),
    "unread_pages": _("Pages not read"),
}


@dataclass(frozen=True)
class Caveat:
    kind: str
    title: str
    message: str
    excerpt: str


@dataclass(frozen=True)
class Warned:
    submission: names.Author
    warnings: list[Caveat]

    @property
    def titles(self) -> list[str]:
        return list(dict.fromkeys(warning.title for warning in self.warnings))


@dataclass(frozen=True)
class NotChecked:
    id: UUID
    file: str
    submission: names.Author | None
    reason: str


def warned(viewer: Viewer) -> Described[Warned]:
    def describe(standing: Standing) -> Warned:
        submission = standing.submission
        caveats = [
            Caveat(
                warning["kind"],
                str(TITLES.get(warning["kind"], _("Warning"))),
                viewer.text(warning["message"], submission),
                viewer.text(warning.get("excerpt", ""), submission),
            )
            for warning in standing.warnings
        ]
        return Warned(names.author(viewer, submission), caveats)

    rows = viewer.document_set.standings.filter(has_warnings=True).select_related("submission")
    return Described.each(rows.order_by(*order(viewer, "submission__name")), describe)


def not_checked_rows(document_set: DocumentSet) -> QuerySet[Document]:
    return document_set.documents.filter(text=None)


def not_checked(viewer: Viewer) -> Described[NotChecked]:
    def describe(document: Document) -> NotChecked:
        owners = [document.submission] if document.submission else []
        return NotChecked(
            document.id,
            viewer.file_name(document),
            names.author(viewer, owners[0]) if owners else None,
            viewer.text(document.reason, *owners) or str(_("It has not been read yet.")),
        )

    rows = not_checked_rows(viewer.document_set).select_related("submission")
    return Described.each(rows.order_by(*order(viewer, "name")), describe)


def order(viewer: Viewer, name_field: str) -> list[str]:
    """A place in the alphabet would give a hidden name away."""
    return ["pk"] if viewer.document_set.hides_names else [name_field, "pk"]
