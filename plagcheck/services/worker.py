"""What a worker does when it is woken."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path
from uuid import uuid4

from django.conf import settings
from django.db import connection
from django.utils.translation import gettext as _
from filelock import FileLock, Timeout

from plagcheck import disk, scratch
from plagcheck.models import Job
from plagcheck.services import heartbeats, jobs, reading, scans, strays, unpacking
from plagcheck.services.lease import Lease

STEPS = {Job.Kind.UNPACK: unpacking.run, Job.Kind.READ: reading.run, Job.Kind.SCAN: scans.run}
RETRY_PAUSE = timedelta(seconds=settings.LEASE_SECONDS / 10)

logger = logging.getLogger(__name__)


@dataclass
class Worker:
    """What the threads or child processes of one worker share."""

    name: str = field(default_factory=lambda: uuid4().hex)
    # A lock file for each large job that may run at once. There are fewer of them than there are
    # threads or processes, so that one is always left for a small class.
    permits: list[Path] | None = None
    is_stopping: threading.Event = field(default_factory=threading.Event)


this = Worker()


@contextmanager
def permit_for_large_job() -> Iterator[bool]:
    for path in this.permits or ():
        lock = FileLock(path)
        with suppress(Timeout):
            lock.acquire(blocking=False)
        if lock.is_locked:
            try:
                yield True
            finally:
                lock.release()
            return
    yield this.permits is None


def wake_up() -> None:
    heartbeats.note_alive("worker")
    scratch.sweep()
    if run_next_job():
        jobs.wake_if_any_wait()


def run_next_job() -> bool:
    """Run one job, if any is waiting, and say whether there was one."""
    with ExitStack() as permit:
        may_be_large = permit.enter_context(permit_for_large_job())
        job = None if this.is_stopping.is_set() else jobs.claim_next(this.name, may_be_large)
        if job is None:
            return False
        if job.size < settings.LARGE_SET:
            permit.close()
        jobs.wake_if_any_wait()  # each worker wakes the next, until all are busy
        run(job)
    return True


def run(job: Job) -> None:
    fields = {"job": job.id, "kind": job.kind, "set": job.document_set_id, "attempt": job.attempt}
    logger.info("Job started.", extra={"fields": fields})
    started = time.monotonic()
    try:
        with Lease(job, this.is_stopping) as lease, ExitStack() as stack:
            disk.require_room()
            folder = stack.enter_context(scratch.folder())
            if job.kind != Job.Kind.READ:  # which stores no files
                stack.enter_context(strays.writing(job.document_set_id))
            STEPS[Job.Kind(job.kind)](job, folder, lease.report)
    except jobs.Superseded:
        logger.info("Job was cancelled or taken over.", extra={"fields": fields})
    except Exception as error:
        if this.is_stopping.is_set():  # which is what broke it, and it is being handed back
            return
        logger.exception("Job failed.", extra={"fields": fields})
        if connection.connection and not connection.is_usable():
            connection.close()
        jobs.fail(jobs.owned(job), job, reason_for(error), RETRY_PAUSE)
    else:
        logger.info("Job done.", extra={"fields": fields | {"seconds": round(time.monotonic() - started, 2)}})


def reason_for(error: Exception) -> str:
    """Words for the teacher. An error's own message could quote a student, so it is not used."""
    if disk.ran_out(error):
        return str(disk.IS_FULL)
    if isinstance(error, MemoryError):
        return _("The server ran out of memory.")
    if isinstance(error, FileNotFoundError):
        return _("A stored file is missing. An administrator can find it with “plagcheck doctor”.")
    return _("Something went wrong (%(kind)s). The server's log has details.") % {
        "kind": type(error).__name__
    }
