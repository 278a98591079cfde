"""How far a set's work has come."""

from dataclasses import dataclass
from typing import Literal

from django.utils.translation import gettext as _

from plagcheck.models import DocumentSet, Job

# Where on the progress bar each step ends.
UNPACKED, READ = 0.1, 0.6


@dataclass(frozen=True)
class Status:
    state: Literal["empty", "working", "ready", "failed"]
    progress: float = 1.0
    message: str = ""  # the step under way, or why the work stopped


def of(document_set: DocumentSet) -> Status:
    """Ready means that every stored file is in the report, since each step queues the next as it ends."""
    jobs = list(document_set.jobs.defer("payload"))
    active = [job for job in jobs if job.state in (Job.State.QUEUED, Job.State.RUNNING)]
    if active:
        return under_way(document_set, active)
    if jobs:
        return Status("failed", 0, jobs[0].error)
    return Status("ready") if document_set.documents.exists() else Status("empty", 0)


def under_way(document_set: DocumentSet, active: list[Job]) -> Status:
    kinds = {job.kind for job in active}
    running = [job.progress for job in active if job.state == Job.State.RUNNING]
    if Job.Kind.UNPACK in kinds:
        step, progress = _("Unpacking the upload"), UNPACKED * min(running, default=0)
    elif Job.Kind.READ in kinds:
        batches = document_set.jobs.active().filter(kind=Job.Kind.READ)
        unread = sum(len(job.payload["documents"]) * (1 - job.progress) for job in batches)
        total = max(document_set.documents.count(), 1)
        done = max(0, round(total - unread))
        step = _("Reading files: %(done)d of %(total)d") % {"done": done, "total": total}
        progress = UNPACKED + (READ - UNPACKED) * done / total
    else:
        step, progress = _("Comparing every pair"), READ + (1 - READ) * max(running, default=0)
    return Status("working", progress, step if running else _("Waiting for a worker"))
