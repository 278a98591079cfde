"""The queue of work, which lives in the database.

A Celery message only wakes a worker, which then claims the most urgent job. So a message that is
lost costs one tick, and one that comes twice costs nothing.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from kombu.exceptions import OperationalError as BrokerUnreachable

from plagcheck.celery import app
from plagcheck.models import DocumentSet, Job, Scan, User
from plagcheck.services import audit

LEASE = timedelta(seconds=30)
MAX_FAILURES = 4
MOST_WAKE_UPS = 64

logger = logging.getLogger(__name__)


class Superseded(Exception):
    """This run no longer owns its job: it was cancelled, deleted, or given to another worker."""


def enqueue(document_set: DocumentSet, kind: Job.Kind, size: int, **payload: Any) -> None:
    Job.objects.create(document_set=document_set, kind=kind, size=size, payload=payload)
    transaction.on_commit(wake_worker)


def request_scan(document_set: DocumentSet, trigger: Scan.Trigger) -> None:
    """Have the set scanned once its files are read. Call with the set locked."""
    scans = document_set.jobs.filter(kind=Job.Kind.SCAN)
    scans.stopped().delete()
    if not scans.filter(state=Job.State.QUEUED).exists():
        enqueue(document_set, Job.Kind.SCAN, document_set.documents.count(), trigger=trigger)


def restart_scan(document_set: DocumentSet) -> None:
    """After documents moved or went: a scan that is under way must not publish what it saw."""
    document_set.jobs.filter(kind=Job.Kind.SCAN, state=Job.State.RUNNING).delete()
    request_scan(document_set, Scan.Trigger.EDIT)


def wake_worker() -> None:
    try:
        app.send_task("plagcheck.work", retry=False, ignore_result=True)
    except BrokerUnreachable:
        logger.warning("The broker cannot be reached. The job is safe, and starts when it is back.")


def claimable() -> QuerySet[Job]:
    """Queued jobs that may start. A scan waits for its set's files, and for a scan under way."""
    others = Job.objects.active().filter(document_set=OuterRef("document_set"))
    blocking = others.exclude(kind=Job.Kind.SCAN, state=Job.State.QUEUED)
    ready = Job.objects.filter(state=Job.State.QUEUED, not_before__lte=timezone.now())
    return ready.filter(~Q(kind=Job.Kind.SCAN) | ~Exists(blocking))


def claim_next() -> Job | None:
    while job := claimable().order_by("size", "created_at").first():
        unclaimed = claimable().filter(id=job.id, attempt=job.attempt)
        with transaction.atomic():
            # The lock keeps two workers from starting two scans of one set.
            if not DocumentSet.objects.select_for_update(no_key=True).filter(id=job.document_set_id).first():
                continue
            if unclaimed.update(
                state=Job.State.RUNNING,
                attempt=F("attempt") + 1,
                lease_until=timezone.now() + LEASE,
                progress=0,
            ):
                job.attempt += 1
                return job
    return None


def owned(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(id=job.id, attempt=job.attempt, state=Job.State.RUNNING)


def renew(job: Job, progress: float) -> bool:
    return bool(owned(job).update(lease_until=timezone.now() + LEASE, progress=progress))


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


def expire_leases() -> None:
    Job.objects.filter(state=Job.State.RUNNING).update(lease_until=timezone.now())


def recover() -> None:
    """Take back the jobs of dead workers, and wake workers for all that waits."""
    lapsed = Q(state=Job.State.RUNNING, lease_until__lte=timezone.now())
    for job in Job.objects.filter(lapsed):
        reason = _("The worker stopped in the middle of this job. It may have run out of memory.")
        fail(owned(job).filter(lapsed), job, reason, timedelta())
    for _job in range(claimable()[:MOST_WAKE_UPS].count()):
        wake_worker()


@transaction.atomic
def retry(user: User, document_set: DocumentSet) -> None:
    """Run again what failed or was cancelled."""
    document_set.lock()
    stopped = document_set.jobs.stopped()
    if stopped.update(state=Job.State.QUEUED, failures=0, error="", not_before=timezone.now()):
        audit.record(user, "jobs.retried", document_set)
        transaction.on_commit(wake_worker)


@transaction.atomic
def cancel_scan(user: User, document_set: DocumentSet) -> None:
    document_set.lock()
    scans = document_set.jobs.active().filter(kind=Job.Kind.SCAN)
    if scans.update(state=Job.State.CANCELLED, error=_("The scan was cancelled.")):
        audit.record(user, "scan.cancelled", document_set)


@transaction.atomic
def scan_now(user: User, document_set: DocumentSet) -> None:
    document_set.lock()
    audit.record(user, "scan.requested", document_set)
    request_scan(document_set, Scan.Trigger.MANUAL)
