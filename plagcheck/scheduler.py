"""Celery beat's scheduler."""

import logging
import threading
from typing import Any

from celery import beat
from django.db import connection

logger = logging.getLogger(__name__)


class Scheduler(beat.Scheduler):
    """Runs each periodic task here, on a thread of its own, at start and then whenever it is due.

    Sent to the workers, a tick would wait behind their scans. And this way a task that fails or
    hangs holds up only its own next turn.
    """

    producer: Any = None  # so that the schedule runs while the broker is down

    def setup_schedule(self) -> None:
        super().setup_schedule()
        self.threads: dict[str, threading.Thread] = {}
        for entry in self.schedule.values():
            self.apply_entry(entry)

    def apply_entry(self, entry: beat.ScheduleEntry, producer: Any = None) -> None:
        name = str(entry.task)
        if name not in self.threads or not self.threads[name].is_alive():
            self.threads[name] = threading.Thread(target=self.run, args=[name], name=name, daemon=True)
            self.threads[name].start()

    def run(self, name: str) -> None:
        try:
            self.app.tasks[name]()
        except Exception:
            logger.exception("%s failed, and will be tried again.", name)
        finally:
            connection.close()
