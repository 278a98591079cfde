"""A scan as a person reads it in a terminal."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.table import Column, Table
from rich.text import Text

from plagcheck.cli.scanning import Scan
from plagcheck.cli.terminal import console, one_line
from similarity.results import Pair

_MOST_NAMES = 12


def print_scan(scan: Scan) -> None:
    report = scan.report
    console().print(
        f"{_count(len(report.submissions), 'submission')}, {_count(len(report.pairs), 'flagged pair')}, "
        f"{_count(len(scan.not_checked), 'file')} not checked.",
        style="bold",
    )
    if report.pairs:
        console().print(_pairs(scan))
        console().print("A flag shows shared text, not who copied or why: read the passages before judging.")
    _section("Groups", (_names(group) for group in report.groups if len(group) > 2))
    _section("Own earlier work, not flagged", (_own_work(scan, pair) for pair in report.own_work))
    _section(
        "Common passages",
        (
            f"“{one_line(common.text, 160)}”: {_names(common.submissions)}"
            for common in report.common_passages
        ),
    )
    _section(
        "Warnings",
        (
            f"{submission.name}, {alert.document}: {alert.message}"
            + (f" “{one_line(alert.excerpt, 160)}”" if alert.excerpt else "")
            for submission in report.submissions
            for alert in scan.warnings(submission)
        ),
    )
    _section("Not checked", (f"{refusal.file}: {refusal.reason}" for refusal in scan.not_checked))
    _section("Notes", scan.notes)


def _pairs(scan: Scan) -> Table:
    numbers = [Column(title, justify="right") for title in ("Score", "Cosine", "Words", "Of A", "Of B")]
    table = Table(Column("A", overflow="fold"), Column("B", overflow="fold"), *numbers, box=box.SIMPLE_HEAD)
    for pair in scan.report.pairs:
        role = scan.works[pair.b].role
        other = pair.b if role == "submission" or f"({role})" in pair.b else f"{pair.b} ({role})"
        table.add_row(
            Text(pair.a),
            Text(other),
            f"{pair.score:.2f}",
            f"{pair.cosine:.2f}",
            f"{pair.words:,}",
            f"{pair.share_a:.0%}",
            f"{pair.share_b:.0%}",
        )
    return table


def _own_work(scan: Scan, pair: Pair) -> str:
    link = "Provisional: only the name says that" if scan.is_provisional(pair) else "Their ids show that"
    return (
        f"{pair.a} shares {_count(pair.words, 'word')} ({pair.share_a:.0%}) with {pair.b}. "
        f"{link} this is the same student."
    )


def _section(title: str, lines: Iterable[str]) -> None:
    if listed := [f"  {one_line(line)}" for line in lines]:
        console().print(f"\n{title}", style="bold")
        console().print("\n".join(listed), soft_wrap=True)


def _names(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMES
    return ", ".join(names[:_MOST_NAMES]) + (f" and {more:,} more" if more > 0 else "")


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
