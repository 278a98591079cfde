"""Signs of life from the workers and the scheduler."""

import logging
from datetime import timedelta
from typing import Literal

from django.db import Error as DatabaseError
from django.utils import timezone

from plagcheck.models import Heartbeat, Job

Name = Literal["worker", "scheduler"]

NOTE_EVERY = timedelta(seconds=10)
SILENT_AFTER = timedelta(seconds=60)

logger = logging.getLogger(__name__)


def heard_from(name: Name, within: timedelta) -> bool:
    return Heartbeat.objects.filter(name=name, at__gt=timezone.now() - within).exists()


def note_alive(name: Name) -> None:
    if heard_from(name, NOTE_EVERY):
        return
    beat = Heartbeat(name=name, at=timezone.now())
    try:
        Heartbeat.objects.bulk_create(
            [beat], update_conflicts=True, update_fields=["at"], unique_fields=["name"]
        )
    except DatabaseError:  # no reason to leave the work undone
        logger.exception("Could not note that the %s is alive.", name)


def is_alive(name: Name) -> bool:
    """A worker that is too busy to answer the scheduler shows its life by renewing a lease."""
    leased = Job.objects.filter(state=Job.State.RUNNING, lease_until__gt=timezone.now())
    return heard_from(name, SILENT_AFTER) or (name == "worker" and leased.exists())
