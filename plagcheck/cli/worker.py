import os
import signal
import socket
from contextlib import suppress
from typing import Any

import click
from django.conf import settings
from django.db import connection

from plagcheck.cli import running
from plagcheck.cli.startup import load_django, open_database

concurrency_option = click.option(
    "--concurrency",
    default=2,
    show_default=True,
    type=click.IntRange(1),
    envvar="PLAGCHECK_CONCURRENCY",
    help="Large jobs at once. There is always room for one smaller job beside them.",
)
check_option = click.option("--check", is_flag=True, help="Start nothing; exit 0 if one is running.")


def require_broker() -> None:
    load_django()
    if not settings.REDIS_URL:
        raise click.ClickException("Set REDIS_URL, or use `plagcheck serve`, which needs no broker.")
    open_database()


def answers_here() -> bool:
    from kombu.exceptions import OperationalError

    from plagcheck.celery import app

    try:
        return bool(app.control.ping([f"celery@{socket.gethostname()}"], timeout=10))
    except OperationalError:
        return False


@click.command()
@concurrency_option
@check_option
def command(concurrency: int, check: bool) -> None:
    """Run a Celery worker (server mode)."""
    require_broker()
    if check:
        if not answers_here():
            raise click.ClickException("No worker on this machine answers.")
        return
    from plagcheck import scratch
    from plagcheck.celery import app
    from plagcheck.services import jobs

    with running.until_stopped() as folder:
        app.loader.import_default_modules()
        running.load_engine()  # before forking, so that the children share it
        connection.close()
        worker: Any = app.WorkController(
            pool_cls="prefork",
            concurrency=running.prepare_worker(folder, concurrency),
            hostname=f"celery@{socket.gethostname()}",
            without_mingle=True,
            without_gossip=True,
            without_heartbeat=True,
        )

        def stop() -> None:
            """Celery would wait for the jobs under way, and a scan may take minutes."""
            for child in worker.pool.info.get("processes", []):
                with suppress(ProcessLookupError, ChildProcessError):
                    os.kill(child, signal.SIGKILL)
                    os.waitpid(child, 0)  # until it is gone, its lock keeps the sweep from its folder
            running.hand_back_jobs()
            scratch.sweep()
            os._exit(0)

        def ready(_consumer: object) -> None:
            running.on_stop_signal(stop)
            jobs.wake_worker()

        worker.consumer.init_callback = ready
        worker.start()
        raise click.ClickException("The worker has stopped. Its log says why.")
