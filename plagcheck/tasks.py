"""Celery's tasks. They carry no arguments: the database says what there is to do.

Workers run `work`. The scheduler runs the others, as CELERY_BEAT_SCHEDULE says.
"""

import logging

from django.contrib.sessions.backends.db import SessionStore
from django.db import close_old_connections

from plagcheck import scratch
from plagcheck.celery import app
from plagcheck.services import files, heartbeats, housekeeping, jobs, strays, worker

logger = logging.getLogger(__name__)


@app.task(name="plagcheck.work")
def work() -> None:
    close_old_connections()
    try:
        worker.wake_up()
    except Exception:
        logger.exception("The worker could not reach its jobs. The next tick tries again.")


@app.task(name="plagcheck.recover")
def recover() -> None:
    heartbeats.note_alive("scheduler")
    jobs.recover()


@app.task(name="plagcheck.tidy")
def tidy() -> None:
    scratch.sweep()
    files.empty_trash()
    strays.sweep()


@app.task(name="plagcheck.every_tick")
def every_tick() -> None:
    housekeeping.every_tick()


@app.task(name="plagcheck.now_and_then")
def now_and_then() -> None:
    housekeeping.now_and_then()
    SessionStore.clear_expired()
