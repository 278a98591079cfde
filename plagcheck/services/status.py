"""How far a set's work has come."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from django.db.models import Exists, F, FloatField, Max, OuterRef, Sum
from django.utils.translation import gettext as _

from plagcheck import disk
from plagcheck.models import Document, DocumentSet, Job

# Where on the progress bar each step ends.
UNPACKED, READ = 0.1, 0.6


@dataclass(frozen=True)
class Status:
    state: Literal["empty", "working", "ready", "failed"]
    progress: float = 1.0
    message: str = ""  # the step under way, or why the work stopped


def of(document_set: DocumentSet) -> Status:
    """Ready means that every stored file is in the report, since each step queues the next as it ends.

    Call it before reading the report, which may arrive at any moment. It updates the set's `scan`.
    """
    # One query, so that it cannot fall between one job's end and the next one's start.
    groups = list(
        document_set.jobs.values("state", "kind").annotate(
            unread=Sum(F("batch_size") * (1.0 - F("progress")), output_field=FloatField()),
            furthest=Max("progress"),
            reason=Max("error"),
        )
    )
    if active := [group for group in groups if group["state"] in (Job.State.QUEUED, Job.State.RUNNING)]:
        return under_way(document_set, active)
    has_files = Exists(Document.objects.filter(document_set=OuterRef("id")))
    row = DocumentSet.objects.filter(id=document_set.id).values_list("scan", has_files).first()
    document_set.scan_id, is_filled = row or (None, False)
    if groups:
        return Status("failed", 0, max(groups, key=lambda g: g["state"] == Job.State.FAILED)["reason"])
    return Status("ready") if is_filled else Status("empty", 0)


def under_way(document_set: DocumentSet, active: Sequence[Mapping[str, Any]]) -> Status:
    kinds = {group["kind"] for group in active}
    running = {group["kind"]: group["furthest"] for group in active if group["state"] == Job.State.RUNNING}
    if Job.Kind.UNPACK in kinds:
        step, progress = _("Unpacking the upload"), UNPACKED * running.get(Job.Kind.UNPACK, 0)
    elif Job.Kind.READ in kinds:
        total = max(document_set.documents.count(), 1)
        done = max(0, round(total - sum(group["unread"] for group in active)))
        step = _("Reading files: %(done)d of %(total)d") % {"done": done, "total": total}
        progress = UNPACKED + (READ - UNPACKED) * done / total
    else:
        step, progress = _("Comparing every pair"), READ + (1 - READ) * running.get(Job.Kind.SCAN, 0)
    if not disk.has_room():  # the database may be unable to record that a job has failed
        step = _("The server's disk is full. Waiting for an administrator to free some space")
    elif not running:
        step = _("Waiting for a worker")
    return Status("working", progress, step)
