"""Picking out the files whose names follow a platform's pattern."""

import re

from plagcheck.intake.archives import Entry

Matched = tuple[Entry, re.Match[str]]


def partition(entries: list[Entry], hint: str, pattern: re.Pattern[str]) -> tuple[list[Matched], list[Entry]]:
    """The files that match, and the others. Every match holds `hint`, which is quicker to look for."""
    matched, others = [], []
    for entry in entries:
        if hint in entry.file.name and (found := pattern.search(entry.file.name)):
            matched.append((entry, found))
        else:
            others.append(entry)
    return matched, others


def folder_of(found: re.Match[str]) -> str:
    """The folder or zip that holds the export."""
    return found.string[: found.start()].rstrip("/")
