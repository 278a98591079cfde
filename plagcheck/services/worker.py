"""What a worker does when it is woken, and on each tick of the scheduler."""

import errno
import logging
import shutil
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.db import close_old_connections
from django.utils import timezone
from django.utils.translation import gettext as _

from plagcheck.models import Heartbeat, Job
from plagcheck.services import files, jobs, reading, scans, unpacking
from plagcheck.services.lease import Lease

STEPS = {Job.Kind.UNPACK: unpacking.run, Job.Kind.READ: reading.run, Job.Kind.SCAN: scans.run}
RETRY_PAUSE = timedelta(seconds=3)

logger = logging.getLogger(__name__)


def run_next_job() -> bool:
    """Run one job, if any is waiting, and say whether there was one."""
    job = jobs.claim_next()
    if job is None:
        return False
    folder = settings.SCRATCH_DIR / f"job-{job.id}"
    scratch = folder / str(job.attempt)
    try:
        shutil.rmtree(folder, ignore_errors=True)  # what a killed attempt left
        scratch.mkdir(parents=True)
        with Lease(job) as lease:
            STEPS[Job.Kind(job.kind)](job, scratch, lease.report)
    except jobs.Superseded:
        logger.info("Job %s was cancelled or taken over.", job.id)
    except Exception as error:
        logger.exception("Job %s failed.", job.id)
        close_old_connections()  # a dropped connection may be what failed
        jobs.fail(jobs.owned(job), job, reason_for(error), RETRY_PAUSE)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
        with suppress(OSError):  # a later attempt may be using it
            folder.rmdir()
    return True


def reason_for(error: Exception) -> str:
    """Words for the teacher. An error's own message could quote a student, so it is not used."""
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return _("The server's disk is full. Free some space, then try again.")
    if isinstance(error, MemoryError):
        return _("The server ran out of memory.")
    return _("Something went wrong (%(kind)s). The server's log has details.") % {
        "kind": type(error).__name__
    }


def note_alive(name: str) -> None:
    beat = Heartbeat(name=name, at=timezone.now())
    Heartbeat.objects.bulk_create([beat], update_conflicts=True, update_fields=["at"], unique_fields=["name"])


def tick() -> None:
    note_alive("worker")
    jobs.recover()
    files.empty_trash()
