"""`plagcheck scan`."""

import tempfile
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import get_args

import click

from plagcheck.cli import scan_json
from plagcheck.cli.haste import haste
from plagcheck.cli.loading import Loader
from plagcheck.cli.paths import EXISTING, limits
from plagcheck.cli.scanning import run_scan
from plagcheck.cli.second_process import second_process
from plagcheck.cli.terminal import one_line, progress_bar
from plagcheck.intake import Columns, GroupBy, Sheet
from plagcheck.spreadsheet import csv_lines
from similarity import Options, Report

_DEFAULTS = Options()
_FRACTION = click.FloatRange(0, 1, min_open=True)
_MATRIX_ROWS = 256  # computed at a time, so that memory does not grow with the square of the class

_paths_option = partial(click.option, type=EXISTING, multiple=True)
_output_option = partial(click.option, type=click.Path(dir_okay=False, writable=True, path_type=Path))
_column_option = partial(click.option, metavar="COLUMN", multiple=True)


@click.command("scan", context_settings={"show_default": True})
@click.argument("paths", metavar="PATH...", type=EXISTING, nargs=-1, required=True)
@_paths_option("--handout", "handouts", help="Text that everyone was given, which counts for nothing.")
@_paths_option("--archive", "archives", help="Earlier work to compare the submissions with.")
@_paths_option("--source", "sources", help="Articles or books to compare the submissions with.")
@click.option("--json", "as_json", is_flag=True, help="Print the whole report as JSON.")
@_output_option("--html", help="Write a report with highlights to this file, to open in a browser.")
@_output_option("--matrix", help="Write the cosine of every pair of submissions to this CSV file.")
@click.option(
    "--group-by", type=click.Choice(get_args(GroupBy)), default="auto", help="What makes one submission."
)
@_column_option("--name-column", "names", help="Header or number of a spreadsheet's column of names.")
@_column_option("--answer-column", "answers", help="Header or number of a spreadsheet's column of answers.")
@click.option(
    "--score-threshold", type=_FRACTION, default=_DEFAULTS.score_threshold, help="Flag from this score."
)
@click.option(
    "--cosine-threshold", type=_FRACTION, default=_DEFAULTS.cosine_threshold, help="Flag from this cosine."
)
@click.option(
    "--ignore-quotations/--count-quotations",
    default=_DEFAULTS.ignore_quotations,
    help="Whether matches inside quotation marks are left out of the score.",
)
@click.option(
    "--ignore-references/--count-references",
    default=_DEFAULTS.ignore_references,
    help="Whether matches in a reference list are left out of the score.",
)
@haste()
def command(
    *,
    paths: tuple[Path, ...],
    handouts: tuple[Path, ...],
    archives: tuple[Path, ...],
    sources: tuple[Path, ...],
    as_json: bool,
    html: Path | None,
    matrix: Path | None,
    group_by: GroupBy,
    names: tuple[str, ...],
    answers: tuple[str, ...],
    score_threshold: float,
    cosine_threshold: float,
    ignore_quotations: bool,
    ignore_references: bool,
) -> None:
    """Find who shares text with whom, with no server or database.

    A PATH is a file, a folder, a zip or a learning platform's download. Options that take a path or a
    column can be given more than once.
    """
    options = Options(
        score_threshold=score_threshold,
        cosine_threshold=cosine_threshold,
        ignore_quotations=ignore_quotations,
        ignore_references=ignore_references,
    )
    choose_columns = partial(_columns, names, answers) if names or answers else None
    skip = [*paths, *handouts, *archives, *sources, *filter(None, (html, matrix))]
    with (
        second_process() as offload,
        tempfile.TemporaryDirectory(prefix="plagcheck-") as scratch,
        progress_bar() as progress,
    ):
        loader = Loader(Path(scratch), limits(), progress, skip)
        submissions = loader.works("Reading submissions", paths, group_by, choose_columns)
        earlier = [loader.works("Reading the archive", [path], group_by) for path in archives]
        source_texts = loader.texts("Reading sources", sources)
        handout_texts = loader.texts("Reading handouts", handouts)
        progress("Comparing", 0)
        scan = run_scan(loader, submissions, earlier, source_texts, handout_texts, options, offload)
    if matrix:
        _save(matrix, csv_lines(_matrix_rows(scan.report)), "utf-8-sig")  # Excel needs the byte order mark
    if html:
        from plagcheck.cli.scan_html import as_html  # this loads Django

        _save(html, [as_html(scan)], "utf-8")
    if as_json:
        click.echo(scan_json.as_json(scan))
    else:
        from plagcheck.cli.scan_table import print_scan  # Rich is slow to load

        print_scan(scan)


def _columns(names: tuple[str, ...], answers: tuple[str, ...], sheet: Sheet) -> Columns:
    """The columns that were asked for, and the guess for any that were not."""
    headers = [header.casefold() for header in sheet.headers]

    def find(wanted: str) -> int:
        if (header := one_line(wanted).casefold()) in headers:
            return headers.index(header)
        if wanted.isdecimal() and 1 <= int(wanted) <= len(headers):
            return int(wanted) - 1
        listed = ", ".join(f"{number} “{title}”" for number, title in enumerate(sheet.headers, 1))
        raise click.UsageError(f"{sheet.file.name} has no column “{wanted}”. Its columns are {listed}.")

    chosen_names, chosen_answers = tuple(map(find, names)), tuple(map(find, answers))
    return Columns(
        chosen_names or tuple(column for column in sheet.columns.names if column not in chosen_answers),
        chosen_answers or tuple(column for column in sheet.columns.answers if column not in chosen_names),
    )


def _matrix_rows(report: Report) -> Iterator[list[object]]:
    names = [submission.name for submission in report.submissions]
    yield ["", *names]
    for start in range(0, len(names), _MATRIX_ROWS):
        block = names[start : start + _MATRIX_ROWS]
        cosines = report.vectors.matrix(block, names).astype(float).round(5)
        for name, row in zip(block, cosines, strict=True):
            yield [name, *row.tolist()]


def _save(path: Path, lines: Iterable[str], encoding: str) -> None:
    try:
        with path.open("w", encoding=encoding, newline="") as target:
            target.writelines(lines)
    except OSError as error:
        raise click.FileError(str(path), error.strerror) from error
