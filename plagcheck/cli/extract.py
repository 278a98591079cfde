"""`plagcheck extract`."""

from pathlib import Path

import click

from plagcheck.cli.paths import DOCUMENT, read_one


@click.command("extract")
@click.argument("file", type=DOCUMENT)
def command(file: Path) -> None:
    """Print the text that a scan would read from FILE, in UTF-8."""
    text = read_one(file).text
    click.echo(text.encode(), nl=not text.endswith("\n"))
