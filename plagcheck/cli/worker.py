import click
from django.conf import settings

from plagcheck.cli.startup import load_django


def require_broker() -> None:
    load_django()
    if not settings.REDIS_URL:
        raise click.ClickException("Set REDIS_URL, or use `plagcheck serve`, which needs no broker.")


@click.command()
@click.option("--concurrency", default=2, show_default=True, type=click.IntRange(1), help="Jobs at once.")
def command(concurrency: int) -> None:
    """Run a Celery worker (server mode)."""
    require_broker()
    from plagcheck.celery import app

    app.worker_main(["worker", f"--concurrency={concurrency}", "--without-mingle", "--without-gossip"])
