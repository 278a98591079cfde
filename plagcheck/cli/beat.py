import click

from plagcheck.cli.worker import require_broker


@click.command()
def command() -> None:
    """Run the Celery scheduler (server mode)."""
    require_broker()
    from plagcheck.celery import app

    app.start(["beat"])
