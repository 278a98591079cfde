"""Web server, Celery worker and scheduler in one process."""

import threading

import click
from django.conf import settings
from filelock import FileLock, Timeout

from plagcheck.cli import running, web
from plagcheck.cli.beat import run_scheduler
from plagcheck.cli.startup import load_django, migrate
from plagcheck.cli.worker import concurrency_option


def start_celery(threads: int) -> None:
    from plagcheck.celery import app

    app.loader.import_default_modules()
    # Without prefetch the in-memory transport stalls for seconds between tasks.
    worker = app.WorkController(
        pool_cls="threads",
        concurrency=threads,
        prefetch_multiplier=1 if settings.REDIS_URL else 0,
        without_mingle=True,
        without_gossip=True,
        without_heartbeat=True,
    )

    def start() -> None:
        running.load_engine()  # before any job, since two threads cannot safely import it at once
        threading.Thread(target=run_scheduler, name="beat", daemon=True).start()
        worker.start()

    threading.Thread(target=start, name="worker", daemon=True).start()


@click.command()
@web.host_option
@web.port_option
@concurrency_option
def command(host: str, port: int, concurrency: int) -> None:
    """Run the web app, with its worker and scheduler, in one process."""
    load_django()
    from plagcheck.services import jobs, strays, worker

    def stop() -> None:
        worker.this.is_stopping.set()  # first: Ctrl-C also ends the readers, which is no file's fault
        running.interrupt()

    lock = FileLock(settings.DATA_DIR / "serve.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise click.ClickException(f"Another plagcheck is already serving {settings.DATA_DIR}.") from None
    migrate()
    if not settings.REDIS_URL:  # no other process can be at work, so whatever was running has died
        jobs.expire_leases()
        strays.expire_writes()
    with running.until_stopped() as folder:
        running.on_stop_signal(stop)
        server = web.listen(host, port)
        start_celery(running.prepare_worker(folder, concurrency))
        server.run()
        running.hand_back_jobs()
