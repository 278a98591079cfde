import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO

import click

from plagcheck import data_folder, scratch
from plagcheck.cli import running
from plagcheck.cli.startup import open_database


@contextmanager
def whole_or_absent(path: Path) -> Iterator[IO[bytes]]:
    """Write a file for its owner alone. It gets its name only once all of it is on disk."""
    descriptor, partial = tempfile.mkstemp(dir=path.parent, prefix=f"{path.name}.", suffix=".partial")
    try:
        with os.fdopen(descriptor, "wb") as stream:
            yield stream
            stream.flush()
            os.fsync(descriptor)
        Path(partial).replace(path)
        data_folder.sync_folder(path.parent)
    finally:
        Path(partial).unlink(missing_ok=True)


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
def command(file: Path) -> None:
    """Write everything to the zip FILE (- for stdout). The server may keep running."""
    if file.exists():
        raise click.ClickException(f"{file} exists. Choose a new name, so that no backup is lost.")
    open_database()
    from plagcheck.models import User
    from plagcheck.services import backups

    if not User.objects.exists():  # most likely a nightly job that lacks the server's environment
        raise click.ClickException("There is nothing to back up. Check PLAGCHECK_DATA_DIR and DATABASE_URL.")
    output = nullcontext(sys.stdout.buffer) if str(file) == "-" else whole_or_absent(file)
    running.on_stop_signal(running.interrupt)
    try:
        with scratch.for_this_process(), output as stream:
            manifest = backups.write(stream)
    except OSError as error:
        raise click.ClickException(f"The backup could not be made: {error.strerror or error}.") from error
    click.echo(f"Backed up {manifest.summary}.", err=True)
    if manifest.missing:
        lost = len(manifest.missing)
        raise click.ClickException(f"Missing from storage, and so from it: {lost}. Run `plagcheck doctor`.")
