import shutil
import tempfile
from contextlib import ExitStack
from typing import IO

import click

from plagcheck import scratch
from plagcheck.cli.startup import load_django, migrate
from plagcheck.errors import Refused


@click.command()
@click.argument("file", type=click.File("rb"))
def command(file: IO[bytes]) -> None:
    """Load the backup FILE (- for stdin) into an empty database, of either kind."""
    load_django()
    migrate()
    from plagcheck.services import backups

    try:
        with scratch.for_this_process(), ExitStack() as stack:
            if not file.seekable():  # a zip is read from its end
                piped, file = file, stack.enter_context(tempfile.TemporaryFile())
                shutil.copyfileobj(piped, file)
            manifest = backups.restore(file)
    except (Refused, OSError) as error:
        raise click.ClickException(str(error)) from error
    click.echo(f"Restored {manifest.summary}, as of {manifest.made_at}. Now run `plagcheck doctor`.")
