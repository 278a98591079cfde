"""Celery's tasks. They carry no arguments: the database says what there is to do."""

from typing import Any

from celery.signals import before_task_publish
from django.db import close_old_connections

from plagcheck.celery import app
from plagcheck.services import jobs, worker


@app.task(name="plagcheck.work")
def work() -> None:
    if worker.run_next_job():
        jobs.recover()  # the job may have freed a scan that waited for it


@app.task(name="plagcheck.tick")
def tick() -> None:
    worker.tick()


@before_task_publish.connect(sender="plagcheck.tick")
def note_scheduler_alive(**_: Any) -> None:
    close_old_connections()
    worker.note_alive("scheduler")
