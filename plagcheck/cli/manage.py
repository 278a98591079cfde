"""Django's management commands, as manage.py runs them."""

import click
from django.core.management import execute_from_command_line

from plagcheck.cli.startup import load_django, open_database

LEAVE_THE_SCHEMA_ALONE = {"check", "help", "makemessages", "makemigrations", "migrate", "showmigrations"}


@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": []})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
@click.pass_context
def command(context: click.Context, arguments: tuple[str, ...]) -> None:
    if context.info_name in LEAVE_THE_SCHEMA_ALONE:
        load_django()
    else:
        open_database()
    execute_from_command_line(["plagcheck", str(context.info_name), *arguments])
