"""Gradescope: `assignment_12_export/submission_98765/essay.pdf`, with names in a YAML file."""

import re

from plagcheck.intake.archives import Entry
from plagcheck.intake.platforms.matching import partition
from plagcheck.intake.reasons import Unreadable
from plagcheck.intake.records import Author, Student
from plagcheck.intake.sorting import Sorting
from plagcheck.intake.times import parse_time

_ROSTER = "submission_metadata.yml"
_FOLDER = re.compile(r"(?:^|/)assignment_\d+_export(?:\.zip)?/(?P<submission>submission_\d+)/(?P<file>.+)")


def claim(entries: list[Entry], sorting: Sorting) -> list[Entry]:
    for roster in [entry for entry in entries if entry.file.name.endswith(_ROSTER)]:
        folder, others = roster.file.name.removesuffix(_ROSTER), []
        try:
            submitters = sorting.children.submit("roster", roster.file).result()
        except Unreadable as fault:
            sorting.gathered.refusals.append(fault.of(roster.file.name))
            submitters = {}
        for entry in entries:
            submission, _, file = entry.file.name.removeprefix(folder).partition("/")
            if entry.file.name.startswith(folder) and (people := submitters.get(submission)):
                sorting.add(
                    entry, file or submission, _author(submission, people), parse_time(people[0]["time"])
                )
            elif entry is not roster:
                others.append(entry)
        entries = others
    unnamed, entries = partition(entries, "/submission_", _FOLDER)
    for entry, found in unnamed:
        sorting.add(entry, found["file"], _author(found["submission"], []))
    if unnamed:
        sorting.gathered.notes.append(f"Some Gradescope submissions go by number: no {_ROSTER} names them.")
    return entries


def _author(submission: str, people: list[dict[str, str]]) -> Author:
    students = tuple(
        Student(person["name"], person["email"].lower() or (person["sid"] and f"gradescope:{person['sid']}"))
        for person in people
    )
    names = " & ".join(student.name for student in students if student.name)
    number = re.sub(r"\D", "", submission)
    if not (names and all(student.identifier for student in students)):
        return Author(f"gradescope:{submission}", names or f"Submission {number}", students, number)
    # Handing in again gives a new submission number, so the people are the key.
    key = ",".join(sorted(f"{student.identifier} {student.name}" for student in students))
    return Author(f"gradescope:{key}", names, students, people[0]["sid"] or people[0]["email"])
