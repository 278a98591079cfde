"""A running job's hold on its row."""

import logging
import threading
import time
from typing import Self

from django.db import Error as DatabaseError
from django.db import connection

from plagcheck.models import Job
from plagcheck.services import jobs

PROGRESS_SECONDS = 0.5
RENEW_SECONDS = jobs.LEASE.total_seconds() / 10

logger = logging.getLogger(__name__)


class Lease:
    """Renews a job's lease, and saves its progress, from a thread of its own."""

    def __init__(self, job: Job, is_stopping: threading.Event) -> None:
        self.job = job
        self.is_stopping = is_stopping
        self.progress = 0.0
        self.is_lost = False
        self.ended = threading.Event()

    def __enter__(self) -> Self:
        jobs.running_here.add(self.job.id)
        if not connection.in_atomic_block:  # inside one, no other connection can see the claim
            threading.Thread(target=self.keep, name="lease", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.ended.set()
        jobs.running_here.discard(self.job.id)

    def report(self, progress: float) -> None:
        """Note how far the work is, from 0 to 1. Raises if it should stop."""
        if self.is_lost or self.is_stopping.is_set():
            raise jobs.Superseded
        self.progress = progress

    def keep(self) -> None:
        saved, saved_at = self.progress, time.monotonic()
        while not self.is_lost and not self.ended.wait(PROGRESS_SECONDS):
            if self.progress == saved and time.monotonic() - saved_at < RENEW_SECONDS:
                continue
            saved, saved_at = self.progress, time.monotonic()
            try:
                self.is_lost = not jobs.renew(self.job, saved)
            except DatabaseError:
                logger.warning("Could not renew the lease of job %s; trying again.", self.job.id)
                connection.close()
        connection.close()
