"""What the scheduler sets going, besides the recovery of jobs."""

from django.db import transaction

import similarity
from plagcheck.models import DocumentSet, Scan
from plagcheck.services import jobs, notifications, reading, retention, schedules


def every_tick() -> None:
    schedules.start_due()
    notifications.send_waiting_mail()


def now_and_then() -> None:
    retention.delete_expired()
    reading.request_better_readings()
    rescan_after_upgrade()


def rescan_after_upgrade() -> None:
    """Vectors and indexes from another version of the engine cannot be read, so make them again."""
    outdated = DocumentSet.objects.filter(scan__isnull=False, jobs=None)
    for document_set in outdated.exclude(scan__engine_version=similarity.VERSION):
        with transaction.atomic():
            document_set.lock()
            jobs.request_scan(document_set, Scan.Trigger.EDIT)
