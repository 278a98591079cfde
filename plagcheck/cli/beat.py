import click

from plagcheck.cli import running
from plagcheck.cli.worker import check_option, require_broker


def run_scheduler() -> None:
    from celery.beat import Service

    from plagcheck.celery import app
    from plagcheck.scheduler import Scheduler

    Service(app, scheduler_cls=Scheduler).start()


@click.command()
@check_option
def command(check: bool) -> None:
    """Run the Celery scheduler (server mode)."""
    require_broker()
    from plagcheck.celery import app
    from plagcheck.services import heartbeats

    if check:
        if not heartbeats.is_alive("scheduler"):
            raise click.ClickException("No scheduler has ticked in the last minute.")
        return
    with running.until_stopped():
        app.loader.import_default_modules()
        run_scheduler()
