"""The queue of work, which lives in the database.

A Celery message only wakes a worker, which then claims the most urgent job. So a message that is
lost costs one tick, and one that comes twice costs nothing.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Now
from django.utils import timezone
from django.utils.translation import gettext as _
from kombu.exceptions import OperationalError as BrokerUnreachable

from plagcheck.celery import app
from plagcheck.models import DocumentSet, Job, Scan, User
from plagcheck.services import audit

LEASE = timedelta(seconds=settings.LEASE_SECONDS)
MAX_FAILURES = 4

# The jobs that this process is running. They need no lease to show that their worker lives.
running_here: set[UUID] = set()

logger = logging.getLogger(__name__)


class Superseded(Exception):
    """This run no longer owns its job: it was cancelled, deleted, or given to another worker."""


def enqueue(document_set: DocumentSet, kind: Job.Kind, size: int, **payload: Any) -> None:
    Job.objects.create(
        document_set=document_set,
        kind=kind,
        # A thousand uploads of one file each are not more urgent than one class of thirty.
        size=max(size, document_set.jobs.count()),
        batch_size=len(payload.get("documents", ())),
        payload=payload,
    )
    transaction.on_commit(wake_worker, robust=True)


def request_scan(document_set: DocumentSet, trigger: Scan.Trigger) -> None:
    """Have the set scanned once its files are read. Call with the set locked."""
    scans = document_set.jobs.filter(kind=Job.Kind.SCAN)
    scans.stopped().delete()
    requeue(document_set.jobs.filter(state=Job.State.CANCELLED))  # a scan leaves out no stored file
    size = document_set.documents.count()
    if not scans.filter(state=Job.State.QUEUED).update(size=size):
        enqueue(document_set, Job.Kind.SCAN, size, trigger=trigger)


def requeue(stopped: QuerySet[Job]) -> bool:
    if count := stopped.update(state=Job.State.QUEUED, failures=0, error="", not_before=timezone.now()):
        transaction.on_commit(wake_worker, robust=True)
    return bool(count)


def restart_scan(document_set: DocumentSet) -> None:
    """After documents moved or went: a scan that is under way must not publish what it saw."""
    document_set.jobs.filter(kind=Job.Kind.SCAN, state=Job.State.RUNNING).delete()
    request_scan(document_set, Scan.Trigger.EDIT)


def wake_worker() -> bool:
    try:
        app.send_task("plagcheck.work", retry=False, ignore_result=True)
    except BrokerUnreachable:
        logger.warning("The broker cannot be reached. Jobs are safe, and start when it is back.")
        return False
    return True


def wake_if_any_wait() -> None:
    if claimable().exists():
        wake_worker()


def claimable() -> QuerySet[Job]:
    """Queued jobs that may start. A scan waits for its set's files, and for a scan under way."""
    others = Job.objects.active().filter(document_set=OuterRef("document_set"))
    blocking = others.exclude(kind=Job.Kind.SCAN, state=Job.State.QUEUED)
    ready = Job.objects.filter(state=Job.State.QUEUED, not_before__lte=timezone.now())
    return ready.filter(~Q(kind=Job.Kind.SCAN) | ~Exists(blocking))


def claim_next(worker: str = "", may_be_large: bool = True) -> Job | None:
    barred = Q() if may_be_large else Q(size__gte=settings.LARGE_SET)
    while job := claimable().exclude(barred).order_by("size", "created_at").first():
        with transaction.atomic():
            if job.kind == Job.Kind.SCAN:  # or two workers could start two scans of one set
                DocumentSet.objects.select_for_update(no_key=True).filter(id=job.document_set_id).exists()
            if (
                claimable()
                .filter(id=job.id, attempt=job.attempt)
                .update(
                    state=Job.State.RUNNING,
                    attempt=F("attempt") + 1,
                    worker=worker,
                    lease_until=Now() + LEASE,  # by the database's clock, which all workers share
                    progress=0,
                )
            ):
                job.attempt += 1
                return job
    return None


def owned(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(id=job.id, attempt=job.attempt, state=Job.State.RUNNING)


def renew(job: Job, progress: float) -> bool:
    return bool(owned(job).update(lease_until=Now() + LEASE, progress=progress))


@contextmanager
def finishing(job: Job) -> Iterator[DocumentSet]:
    """The transaction that stores a job's result, with its set locked. Only one run ever gets it."""
    with transaction.atomic():
        try:
            job.document_set.lock()
        except DocumentSet.DoesNotExist:
            raise Superseded from None
        deleted, _rows = owned(job).delete()
        if not deleted:
            raise Superseded
        yield job.document_set


def fail(run: QuerySet[Job], job: Job, reason: str, pause: timedelta) -> None:
    """Queue the job again after a pause or, once it has failed too often, leave it for a person."""
    failures = job.failures + 1
    state = Job.State.QUEUED if failures < MAX_FAILURES else Job.State.FAILED
    run.update(state=state, failures=failures, error=reason, not_before=timezone.now() + pause)


def hand_back(worker: str) -> None:
    """A worker that is told to stop gives up its jobs, which does not count against them."""
    if Job.objects.filter(state=Job.State.RUNNING, worker=worker).update(state=Job.State.QUEUED):
        wake_worker()


def expire_leases() -> None:
    Job.objects.filter(state=Job.State.RUNNING).update(lease_until=Now())


def recover() -> None:
    """Take back the jobs of dead workers, and wake the living."""
    running = Job.objects.filter(state=Job.State.RUNNING)
    lapsed = running.filter(lease_until__lte=Now()).exclude(id__in=running_here.copy())
    if lapsed.exists():
        reason = _("The worker stopped in the middle of this job. It may have run out of memory.")
        with transaction.atomic():
            # A locked row belongs to a job that is storing its result.
            for job in lapsed.select_for_update(skip_locked=True).defer("payload"):
                logger.warning("The worker of job %s has gone silent.", job.id)
                fail(owned(job), job, reason, timedelta())
    # One message shows whether any worker lives. While jobs wait, each worker that is busy with
    # large scans may use one up, so send enough to reach the others too.
    for _message in range(1 + (running.count() if claimable().exists() else 0)):
        if not wake_worker():
            break


@transaction.atomic
def retry(user: User, document_set: DocumentSet) -> None:
    """Run again what failed or was cancelled."""
    document_set.lock()
    if requeue(document_set.jobs.stopped()):
        audit.record(user, "jobs.retried", document_set)


@transaction.atomic
def cancel_scan(user: User, document_set: DocumentSet) -> None:
    """Stop the scan, or the unpacking and reading that lead to it. The files stay."""
    document_set.lock()
    if document_set.jobs.active().update(state=Job.State.CANCELLED, error=_("The scan was cancelled.")):
        audit.record(user, "scan.cancelled", document_set)


@transaction.atomic
def scan_now(user: User, document_set: DocumentSet) -> None:
    document_set.lock()
    audit.record(user, "scan.requested", document_set)
    request_scan(document_set, Scan.Trigger.MANUAL)
