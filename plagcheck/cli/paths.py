"""From the paths on a command line to files and texts."""

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click

from plagcheck import intake
from plagcheck.intake import File, Limits, Reading, Refusal, reasons
from plagcheck.intake.archives import is_litter
from plagcheck.intake.text import clean_name

EXISTING = click.Path(exists=True, path_type=Path)
DOCUMENT = click.Path(exists=True, dir_okay=False, path_type=Path)


def limits() -> Limits:
    try:
        return Limits.from_environment()
    except ValueError as error:
        raise click.ClickException(str(error)) from error


def find_files(paths: Sequence[Path], skip: Sequence[Path] = ()) -> tuple[list[File], list[Refusal]]:
    """Every file under the paths, once, leaving out what lies under `skip`.

    Names are relative to a lone folder, and begin with their folder's name when there are several paths.
    """
    files: list[File] = []
    refusals: list[Refusal] = []
    seen = {str(path.resolve()) for path in skip} - {str(path.resolve()) for path in paths}

    def visit(path: Path, real: str, name: str, is_folder: bool, is_file: bool) -> None:
        if real in seen:
            return
        seen.add(real)
        if is_file:
            files.append(File(name, path))
        elif not is_folder:  # a pipe would block for ever
            refusals.append(reasons.unsupported("a broken link or a device").of(clean_name(name)))
        elif not is_litter(name + "/"):
            walk(path, real, name)

    def walk(folder: Path, real: str, name: str) -> None:
        try:
            entries = sorted(os.scandir(real), key=lambda entry: entry.name)
        except OSError as error:
            refusals.append(reasons.inaccessible(error).of(clean_name(name or str(folder))))
            return
        if name and all(is_litter(entry.name) for entry in entries):
            refusals.append(reasons.empty_folder().of(clean_name(name)))
        for entry in entries:
            target = os.path.realpath(entry.path) if entry.is_symlink() else entry.path
            # Two students' links to one file are two submissions; only folders can lead in circles.
            is_folder = entry.is_dir()
            inner = f"{name}/{entry.name}" if name else entry.name
            visit(folder / entry.name, target if is_folder else entry.path, inner, is_folder, entry.is_file())

    repeats = Counter(path.name for path in paths)
    for path in paths:
        real = path.resolve()
        if path.is_dir():
            visit(path, str(real), real.name if len(paths) > 1 else "", True, False)
        else:
            name = "/".join(path.parts[-2:]) if repeats[path.name] > 1 else path.name
            visit(path, str(path.parent.resolve() / path.name), name, False, path.is_file())
    return files, refusals


def read_one(path: Path) -> Reading:
    """The text of one document, with its cautions on stderr; or an error that gives the reason."""
    (result,) = intake.read([File(path.name, path)], limits=limits())
    if isinstance(result, Refusal):
        raise click.ClickException(f"{result.file}: {result.reason}")
    for caution in result.cautions:
        excerpt = f" “{caution.excerpt}”" if caution.excerpt else ""
        click.echo(f"Warning: {clean_name(path.name)}: {caution.message}{excerpt}", err=True)
    return result
