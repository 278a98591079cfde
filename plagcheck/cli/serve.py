"""Web server, Celery worker and scheduler in one process."""

import os
import shutil
import signal
import threading

import click
from django.conf import settings
from filelock import FileLock, Timeout

from plagcheck.cli.startup import load_django, migrate
from plagcheck.cli.web import host_option, port_option, run_web_server

WORKER_THREADS = 3


def start_celery() -> None:
    from celery.beat import Service

    from plagcheck.celery import app

    app.loader.import_default_modules()
    # Without prefetch the in-memory transport stalls for seconds between tasks.
    worker = app.WorkController(
        pool_cls="threads",
        concurrency=WORKER_THREADS,
        prefetch_multiplier=0,
        without_mingle=True,
        without_gossip=True,
        without_heartbeat=True,
    )
    threading.Thread(target=worker.start, name="worker", daemon=True).start()
    threading.Thread(target=Service(app).start, name="beat", daemon=True).start()


@click.command()
@host_option
@port_option
def command(host: str, port: int) -> None:
    """Run the web app, with its worker and scheduler, in one process."""
    load_django()
    from plagcheck.services import jobs

    lock = FileLock(settings.DATA_DIR / "serve.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise click.ClickException(f"Another plagcheck is already serving {settings.DATA_DIR}.") from None
    migrate()
    if not settings.REDIS_URL:  # no other worker can exist, so whatever was running has died
        for leftover in settings.SCRATCH_DIR.iterdir():
            shutil.rmtree(leftover, ignore_errors=True)
        jobs.expire_leases()
    start_celery()
    jobs.recover()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    run_web_server(host, port)
    os._exit(0)  # do not wait for a long scan: the next start takes it up again
