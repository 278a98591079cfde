"""Passages that many submissions share, and what the teacher rules of them."""

from dataclasses import dataclass
from uuid import UUID

from django.db import transaction

from plagcheck.models import CommonPassage, Ruling, Scan, User
from plagcheck.services import audit, jobs
from plagcheck.services.overview import names
from plagcheck.services.paging import Described
from plagcheck.services.viewing import Viewer

PREVIEWED_HOLDERS = 12


@dataclass(frozen=True)
class SharedPassage:
    id: UUID
    text: str
    holder_count: int
    holders: list[names.Author]  # the first few

    @property
    def other_holders(self) -> int:
        return self.holder_count - len(self.holders)


@dataclass(frozen=True)
class RuledPassage:
    id: UUID
    kind: Ruling.Kind
    text: str


def unruled(viewer: Viewer) -> Described[SharedPassage]:
    document_set = viewer.document_set
    rows = document_set.common_passages.exclude(text__in=document_set.rulings.values("text"))
    return Described(rows.order_by("-holder_count", "id"), lambda some: describe(viewer, some))


def describe(viewer: Viewer, passages: list[CommonPassage]) -> list[SharedPassage]:
    previews = [passage.holder_ids[:PREVIEWED_HOLDERS] for passage in passages]
    authors = names.authors(viewer, (key for keys in previews for key in keys))
    return [
        SharedPassage(
            passage.id,
            viewer.text(passage.text),
            passage.holder_count,
            names.in_order(filter(None, map(authors.get, keys))),
        )
        for passage, keys in zip(passages, previews, strict=True)
    ]


def holders(viewer: Viewer, passage: CommonPassage) -> list[names.Author]:
    shown = names.in_set(viewer)
    return names.in_order(names.Author(UUID(key), shown[key]) for key in passage.holder_ids if key in shown)


def ruled(viewer: Viewer) -> Described[RuledPassage]:
    return Described.each(
        viewer.document_set.rulings.order_by("-created_at", "id"),
        lambda ruling: RuledPassage(ruling.id, Ruling.Kind(ruling.kind), viewer.text(ruling.text)),
    )


@transaction.atomic
def rule(user: User, passage: CommonPassage, kind: Ruling.Kind) -> Ruling:
    """It takes the place of an earlier ruling on the same text."""
    document_set = passage.document_set
    document_set.lock()
    ruling, _is_new = document_set.rulings.update_or_create(text=passage.text, defaults={"kind": kind})
    audit.record(user, "ruling.made", ruling, kind=kind, set=str(document_set.id))
    jobs.request_scan(document_set, Scan.Trigger.EDIT)
    return ruling


@transaction.atomic
def undo(user: User, ruling: Ruling) -> None:
    document_set = ruling.document_set
    document_set.lock()
    audit.record(user, "ruling.undone", ruling, kind=ruling.kind, set=str(document_set.id))
    ruling.delete()
    jobs.request_scan(document_set, Scan.Trigger.EDIT)
