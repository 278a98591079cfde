import click

from plagcheck import scratch
from plagcheck.cli.startup import open_database
from plagcheck.errors import Refused

COLOURS = {"ok": "green", "warning": "yellow", "problem": "red"}


@click.command()
@click.option("--quick", is_flag=True, help="Leave out the checks that read every file and row.")
@click.option("--remove-orphans", is_flag=True, help="Delete stored files that no row refers to.")
def command(quick: bool, remove_orphans: bool) -> None:
    """Check the configuration, the database, every stored file, the worker and the scheduler."""
    open_database()
    from plagcheck.services import doctor

    problems = 0
    with scratch.for_this_process():
        if remove_orphans:
            try:
                click.echo(f"Orphans removed: {doctor.remove_orphans()}.")
            except Refused as error:
                raise click.ClickException(str(error)) from error
        for subject, finding in doctor.examine(quick):
            click.echo(
                f"{click.style(f'{finding.level:8}', COLOURS[finding.level])}{subject}: {finding.text}"
            )
            problems += finding.level == "problem"
    if problems:
        raise click.ClickException(f"Problems found: {problems}.")
